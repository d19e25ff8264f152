"""The quiz's commands and buttons."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.core.buttons import read_ids
from bot.core.command_help import CommandHelp
from bot.core.context import Context
from bot.core.registry import Command, Feature, Secret
from bot.core.replies import Button, Reply
from bot.errors import UserError
from bot.features.quiz import admin, leaderboard, posts, quizzes, record, rounds, scores, timetable
from bot.features.quiz.answering import QuizSitting, answer, read_typed_answer
from bot.features.quiz.questions import Prepared, with_questions
from bot.features.quiz.quizzes import Quiz
from bot.features.quiz.scheduler import Scheduler
from bot.features.quiz.setup import read_setup
from bot.features.quiz.uptime import UptimeRecorder
from bot.notation.words import Words, no_words
from bot.puzzles import asking
from bot.store.database import Connection
from bot.wording import lines, timestamp


def _read_quiz(text: str) -> None:
    words = Words(text)
    words.flag("today")
    words.finish("results", "setup", "status", "off")


async def _today(ctx: Context, _: None) -> Reply:
    async def find(db: Connection, prepared: Prepared | None) -> Quiz | Reply:
        stored = await timetable.get(db, ctx.club_id)
        if not stored:
            return await rounds.open_on_demand(db, prepared, club_id=ctx.club_id, zone=ctx.zone, now=ctx.now())
        scheduled = await quizzes.open_now(db, ctx.club_id, ctx.now())
        return scheduled or Reply(f"No quiz is open. The next one opens {timestamp(stored.next_at)}.")

    quiz = await with_questions(ctx.services, ctx.club_id, ctx.user_id, find)
    if isinstance(quiz, Reply):
        return quiz
    post = posts.announcement(quiz, pictures=ctx.preferences.pictures)
    sitting = await QuizSitting.at(ctx, ctx.db, quiz)
    return replace(post, answer_id=sitting.controls(1).answer) if 1 in sitting.unanswered else post


async def _results(ctx: Context, _: None) -> Reply:
    async with ctx.transaction() as db:
        still_open = await quizzes.open_now(db, ctx.club_id, ctx.now())
        if not (quiz := await quizzes.latest(db, ctx.club_id, skip=bool(still_open))):
            raise UserError("No quiz has closed here yet.", "quiz")
        await quizzes.close(db, quiz.id)
    async with ctx.services.database.long_read(ctx.club_id) as db:
        return await posts.reveal(db, quiz, ctx.zone, ctx.names)


async def _press_diagram(ctx: Context, arguments: str) -> Reply:
    sitting, number, _ = await QuizSitting.named_by(ctx, ctx.db, arguments, even_closed=True)
    card = asking.question_card(sitting.puzzles[number - 1], sitting.title_of(number), "pictures")
    return replace(card, buttons=[[Button("Play", f"quiz:{sitting.set_id}", primary=True)]], private=True)


async def _press_verdict(ctx: Context, arguments: str) -> Reply:
    """Whoever presses it sees their own verdict, never the verdict of the member who typed the answer."""
    sitting, number, _ = await QuizSitting.named_by(ctx, ctx.db, arguments, even_closed=True)
    if number not in sitting.attempts:
        raise UserError(f"You have not answered question {number}.", "quiz")
    return await sitting.view(number)


async def _press_score(ctx: Context, arguments: str) -> Reply:
    [quiz_id], _ = read_ids(arguments, 1)
    sitting = await QuizSitting.load(ctx, ctx.db, quiz_id)
    return replace(await sitting.last_screen(), private=True)


async def _secrets(ctx: Context) -> Mapping[str, Sequence[Secret]]:
    quiz = await ctx.services.database.read_memoized(quizzes.latest, ctx.club_id)
    return {"today's quiz": quiz.questions} if quiz and quiz.is_open(ctx.now()) else {}


_RULES = lines(
    "Each question asks how few moves the knight needs.",
    "1. **Tap a number.** You get one try, and the right number scores 1.",
    "2. **Ride there**, hop by hop, for 1 more. You have one Undo.",
    "\nA streak counts the quizzes that you play in a row.",
)
QUIZ = Command(
    CommandHelp(
        "quiz",
        "Today's three questions",
        ("quiz",),
        note="The right number scores 1. Riding a shortest route, hop by hop, scores 1 more.",
        audience="Play",
    ),
    _read_quiz,
    _today,
)
ANSWER = Command(
    CommandHelp(
        "answer",
        "Answer the quiz by typing",
        ("answer 4", "answer q2 ||b3 c5 d7||"),
        options={
            "answer": "A number of moves, or a route such as b3 c5 d7",
            "question": "Which question, 1 to 3 (typed: q2); the one that you are on if left out",
        },
        note="One attempt a question. In a server, the Play button and `/answer` keep it private.",
        audience="Play",
    ),
    read_typed_answer,
    answer,
    private=True,
    secret=True,
)
RESULTS = Command(
    CommandHelp("quiz results", "The answers to the last quiz that closed", ("quiz results",)), no_words, _results
)
SETUP = Command(
    CommandHelp(
        "quiz setup",
        "Post the quiz daily",
        ("quiz setup 09:00 Berlin", "quiz setup #channel 9pm new york mon wed fri @role"),
        options={
            "channel": "Where to post",
            "time": "When to post, such as 09:00 or 9pm",
            "zone": "A city or an offset, such as Berlin or UTC+2",
            "weekdays": "Post from Monday to Friday only",
            "days": "Post on these days only, such as mon wed fri",
            "role": "A role to ping with each quiz",
        },
        note="It needs Manage Server.",
        audience="Run a club",
    ),
    read_setup,
    admin.set_up,
)
STATUS = Command(
    CommandHelp("quiz status", "The next post, the last post and the last error", ("quiz status",)),
    no_words,
    admin.status,
)
OFF = Command(CommandHelp("quiz off", "Stop the daily post", ("quiz off",)), no_words, admin.switch_off)
LEADERBOARD = Command(
    CommandHelp(
        "leaderboard",
        "The top ten, and your place",
        ("leaderboard week", "leaderboard last month", "leaderboard streaks"),
        options={"period": "today, week, last week, month, last month, all, streaks or climb"},
        audience="Play",
    ),
    leaderboard.read_period,
    leaderboard.leaderboard,
)
FEATURE = Feature(
    [QUIZ, ANSWER, RESULTS, SETUP, STATUS, OFF, LEADERBOARD],
    {
        **QuizSitting.buttons(),
        "quiz": QuizSitting.press_start,
        "post": QuizSitting.press_start,
        "onward": partial(QuizSitting.press_start, rides_first=False),
        "diagram": _press_diagram,
        "verdict": _press_verdict,
        "score": _press_score,
        "reveal": _press_score,
        "table": leaderboard.press_page,
    },
    explainers={"rules": _RULES},
    jobs=[UptimeRecorder, Scheduler],
    member_tables=["quiz_totals", "kind_totals", "quiz_days", "past_seasons"],
    club_tables=["quiz_totals", "kind_totals", "past_seasons", "schedules"],  # the rest goes with the club's sets
    stats=record.stats,
    secrets=_secrets,
    closed_sets=quizzes.closed_sets,
    new_season=scores.new_season,
    results=record.results,
)
