"""The quiz's commands and buttons."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.core.buttons import dead_button
from bot.core.command_help import CommandHelp
from bot.core.context import Context
from bot.core.registry import Action, Command, Feature, Secret
from bot.core.replies import Button, Reply
from bot.errors import UserError
from bot.features.quiz import divisions, quizzes
from bot.features.quiz.playing import quiz_command
from bot.features.quiz.playing.sittings import (
    QuizSitting,
    TourSitting,
    own_quiz,
    press_share,
    press_tour,
    press_tour_solution,
)
from bot.features.quiz.playing.typed_answers import QuizForTyping, press_offer
from bot.features.quiz.posting import admin_commands, reveals
from bot.features.quiz.posting.post_job import Scheduler
from bot.features.quiz.posting.refresh_job import PostRefresher
from bot.features.quiz.posting.setup_words import read_setup
from bot.features.quiz.reminders.commands import REMIND, press_stop
from bot.features.quiz.reminders.reminder_job import ReminderSender
from bot.features.quiz.standings import export_rows, leaderboard, member_stats, scorekeeper
from bot.features.quiz.standings.uptime import UptimeRecorder
from bot.features.quiz.topics import EXPLAINERS
from bot.language import _
from bot.notation.words import no_words
from bot.puzzles.screens import question_card


async def _results(ctx: Context, _request: None) -> Reply:
    async with ctx.transaction() as db:
        quiz = await quiz_command.last_closed(ctx, db)
        await quizzes.close(db, quiz.id)
    return await reveals.reveal(ctx.services.database, quiz, ctx.zone, ctx.names)


async def _press_diagram(ctx: Context, quiz_id: int, number: int) -> Reply:
    """Show the post's question as a picture."""
    quiz = await own_quiz(ctx, ctx.db, quiz_id)
    if not 1 <= number <= len(quiz.questions):
        raise dead_button()
    card = question_card(quiz.questions[number - 1], _("Daily knight quiz #{number}", number=quiz.number), "pictures")
    return replace(card, buttons=[[Button(_("Play"), f"quiz:{quiz.id}", primary=True)]], private=True)


async def _press_verdict(ctx: Context, set_id: int, number: int) -> Reply:
    """Show whoever presses their own verdict, never that of the member who typed the answer."""
    sitting = await QuizSitting.load(ctx, ctx.db, set_id)
    if number not in sitting.attempts:
        raise UserError(_("You have not answered question {number}.", number=number), "quiz")
    return await sitting.view(number)


async def _press_score(ctx: Context, quiz_id: int) -> Reply:
    sitting = await QuizSitting.load(ctx, ctx.db, quiz_id)
    return replace(await sitting.last_screen(), private=True)


async def _secrets(ctx: Context) -> Mapping[str, Sequence[Secret]]:
    quiz, puzzles = await ctx.services.database.read_memoized(divisions.latest_puzzles, ctx.club_id)
    if quiz and quiz.is_open(ctx.now()):
        return {_("That one is in today's quiz, so I will keep it to myself until that closes."): puzzles}
    return {}


QUIZ = Command(
    CommandHelp(
        "quiz",
        _("Today's three questions"),
        ("quiz", "quiz easy", "quiz yesterday", "quiz 12"),
        options={
            "level": _("Your own level from now on: easy, normal, hard, or club to follow the server's"),
            "replay": _("A quiz that has closed, to play unscored: yesterday, or its number"),
        },
        note=_("The right number scores 1. Riding a shortest route, hop by hop, scores 1 more."),
        audience="Play",
    ),
    quiz_command.read_quiz,
    quiz_command.quiz_command,
)
RESULTS = Command(
    CommandHelp("quiz results", _("The answers to the last quiz that closed"), ("quiz results",)), no_words, _results
)
SETUP = Command(
    CommandHelp(
        "quiz setup",
        _("Post the quiz daily"),
        ("quiz setup 09:00 Berlin", "quiz setup #channel 9pm new york mon wed fri @role"),
        options={
            "channel": _("Where to post; this channel if left out"),
            "time": _("When to post, such as 09:00 or 9pm"),
            "zone": _("A city or an offset, such as Berlin or UTC+2"),
            "weekdays": _("Post from Monday to Friday only"),
            "days": _("Post on these days only, such as mon wed fri"),
            "role": _("A role to ping with each quiz"),
        },
        note=_("It needs Manage Server."),
        audience="Run a club",
    ),
    read_setup,
    admin_commands.set_up,
)
STATUS = Command(
    CommandHelp("quiz status", _("The next post, the last post and the last error"), ("quiz status",)),
    no_words,
    admin_commands.status,
)
OFF = Command(CommandHelp("quiz off", _("Stop the daily post"), ("quiz off",)), no_words, admin_commands.switch_off)
LEADERBOARD = Command(
    CommandHelp(
        "leaderboard",
        _("The top ten, and your place"),
        ("leaderboard week", "leaderboard last month", "leaderboard easy", "leaderboard streaks"),
        options={
            "period": _("today, week, last week, month, last month, all, streaks or climb"),
            "level": _("The table of another level than your own; club is the server's"),
        },
        audience="Play",
    ),
    leaderboard.read_table,
    leaderboard.leaderboard,
)
FEATURE = Feature(
    [QUIZ, RESULTS, SETUP, STATUS, OFF, LEADERBOARD, REMIND],
    {
        **QuizSitting.buttons(),
        "quiz": Action(QuizSitting.press_start, takes=(int,)),
        "post": Action(QuizSitting.press_start, takes=(int,)),
        "onward": Action(partial(QuizSitting.press_start, rides_first=False), takes=(int,)),
        **TourSitting.buttons(),
        "dailytour": Action(press_tour, takes=(int,), edits=True),
        "quizanswer": Action(press_offer, takes=(int, int, int, int, str)),
        "toursolution": Action(press_tour_solution, takes=(int,), edits=True),
        "remindstop": Action(press_stop, takes=(int,)),
        "share": Action(press_share, takes=(int,)),
        "levels": Action(quiz_command.press_levels, takes=(str,)),
        "replay": Action(quiz_command.press_replay, takes=(int, str)),
        "diagram": Action(_press_diagram, takes=(int, int)),
        "verdict": Action(_press_verdict, takes=(int, int)),
        "score": Action(_press_score, takes=(int,)),
        "reveal": Action(_press_score, takes=(int,)),
        "table": Action(leaderboard.press_page, takes=(int, str), edits=True),
    },
    explainers=EXPLAINERS,
    settings=admin_commands.schedule_lines,
    jobs=[UptimeRecorder, Scheduler, PostRefresher, ReminderSender],
    member_tables=["kind_totals", "season_totals", "member_levels", "quiz_days", "graduates", "reminders"],
    # The rest goes with the club's sets.
    club_tables=["kind_totals", "season_totals", "member_levels", "schedules", "graduates", "reminders"],
    todays_quiz=QuizForTyping.load,
    stats=member_stats.stats,
    secrets=_secrets,
    closed_sets=quizzes.closed_sets,
    new_season=scorekeeper.new_season,
    results={"quiz": export_rows.results},
)
