"""`!quiz`: today's post, a member's choice of level, and replays."""

from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from bot.core.buttons import check_same, read_choice
from bot.core.context import Context
from bot.core.replies import Button, Reply, command_button, in_rows
from bot.errors import UserError
from bot.features.quiz import divisions, levels, quizzes
from bot.features.quiz.divisions import DIVISIONS, Division
from bot.features.quiz.playing.sittings import QuizSitting
from bot.features.quiz.posting import daily_post, rollover, stored_schedules
from bot.features.quiz.posting.stored_schedules import StoredSchedule
from bot.features.quiz.questions import Prepared, with_questions
from bot.features.quiz.quizzes import Quiz
from bot.features.quiz.standings import scorekeeper
from bot.language import _
from bot.notation.words import Words
from bot.puzzles import replay, sets
from bot.store.database import Connection
from bot.wording import lines, timestamp

_SCREENS: tuple[Literal["level", "tour"], ...] = ("level", "tour")
_ABOUT_LEVELS = _("Each level has its own questions and its own table. Your streak goes on whichever you play.")


class QuizRequest(NamedTuple):
    """What is asked of `!quiz`."""

    level: Division | None = None
    replay: int | None = None  # a quiz's number, or 0 for the last that closed
    screen: Literal["level", "tour"] | None = None  # in place of the post


def read_quiz(text: str) -> QuizRequest:
    words = Words(text)
    words.skip("today", "replay", "to")
    screen = words.choice(_SCREENS)
    level = words.choice(DIVISIONS)
    number = 0 if words.flag("yesterday") else words.number()
    words.finish("results", "setup", "status", "off")
    return QuizRequest(level, number, screen)


async def quiz_command(ctx: Context, request: QuizRequest) -> Reply:
    """Show today's post, opening the quiz if need be; or choose a level, or begin a replay."""
    if request.level and request.replay is not None:
        raise UserError(_("Choose a level or a quiz to replay, not both."), "quiz yesterday")
    if request.replay is not None:
        return await _replay(ctx, request.replay)
    if request.screen == "level" and not request.level:
        return await _levels_screen(ctx)
    if request.level:
        async with ctx.transaction() as db:
            await scorekeeper.change_level(db, ctx.club_id, ctx.user_id, request.level)
    quiz = await with_questions(ctx.services, ctx.club_id, ctx.user_id, partial(_todays, ctx))
    if not isinstance(quiz, Quiz):
        saved = _("Your level is now {level}.", level=_named(ctx, request.level)) if request.level else ""
        text = lines(saved, _("No quiz is open. The next one opens {time}.", time=timestamp(quiz.next_at)))
        return Reply(
            text, buttons=[[command_button(_("Practise"), "practice mixed", primary=True)]], private=bool(saved)
        )
    if request.level:
        return await _at_new_level(ctx, quiz, request.level)
    sitting = await QuizSitting.enter(ctx, quiz.id)
    if request.screen == "tour":
        return await _way_to_the_tour(ctx, sitting)
    first = quiz.questions[0] if ctx.caller.server_id else sitting.puzzles[0]
    async with ctx.services.database.long_read(ctx.club_id, one_moment=True) as db:
        post = await daily_post.announcement(db, quiz, first, ctx.now(), ctx.zone)
    if quiz.unposted and not ctx.caller.expects_privacy:
        async with ctx.transaction() as db:
            await quizzes.note_posted(db, quiz.id)
    is_theirs = first == sitting.puzzles[0] and 1 in sitting.unanswered
    if is_theirs:
        return replace(post, answer_id=sitting.controls(1).answer)
    return replace(post, ends_questions=not sitting.attempts)


async def _todays(ctx: Context, db: Connection, prepared: Prepared | None) -> Quiz | StoredSchedule:
    """Give the quiz that is open, opening one on demand; or else the schedule that is yet to open one."""
    stored = await stored_schedules.get(db, ctx.club_id)
    if not stored:
        return await rollover.open_on_demand(db, prepared, club_id=ctx.club_id, zone=ctx.zone, now=ctx.now())
    return await quizzes.open_now(db, ctx.club_id, ctx.now()) or stored


async def _at_new_level(ctx: Context, quiz: Quiz, level: Division) -> Reply:
    play = Button(_("Play"), f"quiz:{quiz.id}", primary=True)
    if await divisions.played_in(ctx.db, quiz, ctx.user_id):
        text = _(
            "Your level is {level} from the next quiz on. Your first answer has fixed today's.",
            level=_named(ctx, level),
        )
        return Reply(text, buttons=[[play]], private=True)
    sitting = await QuizSitting.enter(ctx, quiz.id)
    if ctx.caller.heard_by_others:
        return Reply(
            _("Your level is now {level}.", level=_named(ctx, level)), small_print=_ABOUT_LEVELS, buttons=[[play]]
        )
    return await sitting.view(1)


async def press_levels(ctx: Context, arguments: str) -> Reply:
    """Offer the levels or, given one, choose it."""
    if arguments:
        return replace(await quiz_command(ctx, QuizRequest(read_choice(arguments, DIVISIONS))), edits=True)
    return await _levels_screen(ctx)


async def _way_to_the_tour(ctx: Context, sitting: QuizSitting) -> Reply:
    if sitting.unanswered:
        play = Button(_("Play"), f"quiz:{sitting.quiz.id}", primary=True)
        return Reply(_("The daily tour comes after today's three questions."), buttons=[[play]], private=True)
    if ctx.caller.heard_by_others:
        return Reply(
            _("The daily tour is played in private."),
            buttons=[[command_button(_("Go there"), "quiz tour", primary=True)]],
        )
    return replace(await sitting.last_screen(), private=True)


def _named(ctx: Context, choice: Division) -> str:
    servers_level = ctx.preferences.level
    return levels.label_of(ctx, levels.level_meant(choice, servers_level), servers_level)


async def _levels_screen(ctx: Context) -> Reply:
    servers_level = ctx.preferences.level
    choice = await divisions.choice_of(ctx.db, ctx.club_id, ctx.user_id)
    way = "peek:quiz " if ctx.caller.heard_by_others else "levels:"  # a public message must not turn into a question
    buttons = [
        Button(
            levels.label_of(ctx, level, servers_level),
            way + levels.word_for(level, servers_level),
            primary=level == levels.level_meant(choice, servers_level),
        )
        for level in levels.shown_levels(servers_level)
    ]
    return Reply(
        _ABOUT_LEVELS,
        title=_("Your level: {level}", level=_named(ctx, choice)),
        buttons=in_rows(buttons, 2),
        private=True,
    )


async def last_closed(ctx: Context, db: Connection) -> Quiz:
    """Give the club's latest quiz that has closed. Raises UserError if none has."""
    still_open = await quizzes.open_now(db, ctx.club_id, ctx.now())
    quiz = await quizzes.latest(db, ctx.club_id, skip=1 if still_open else 0)
    if not quiz:
        raise UserError(_("No quiz has closed here yet."), "quiz")
    return quiz


async def _replay(ctx: Context, number: int, id_in_button: str = "") -> Reply:
    async with ctx.transaction() as db:
        quiz = await quizzes.numbered(db, ctx.club_id, number) if number else await last_closed(ctx, db)
        if not quiz:
            raise UserError(_("There has been no quiz #{number} here.", number=number), "quiz yesterday")
        check_same(quiz.id, id_in_button)
        if quiz.is_open(ctx.now()):
            raise UserError(_("Quiz #{number} is still open.", number=number), "quiz")
        await quizzes.close(db, quiz.id)  # its answers are about to be shown, so no clock may reopen it
    if ctx.caller.heard_by_others:
        button = Button(_("Replay"), f"replay:{quiz.number}:{quiz.id}", primary=True)
        return Reply(_("Play quiz #{number} again, in private and unscored.", number=quiz.number), buttons=[[button]])
    division = await divisions.of_member(ctx.db, quiz, ctx.user_id)
    part = await divisions.find(ctx.db, quiz, division) or await divisions.part_with_id(ctx.db, quiz.id)
    puzzles = await sets.puzzles(ctx.db, part.set_id)
    if tour := await divisions.find(ctx.db, quiz, part.division, is_tour=True):
        puzzles += await sets.puzzles(ctx.db, tour.set_id)
    return await replay.begin(ctx, part.set_id, puzzles, f"quiz:{quiz.number}")


async def press_replay(ctx: Context, number: int, quiz_id: str) -> Reply:
    return await _replay(ctx, number, quiz_id)
