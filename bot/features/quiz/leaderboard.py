"""`!leaderboard`."""

from dataclasses import replace
from datetime import timedelta
from typing import Literal, get_args

from bot.core.buttons import read_choice, read_ids
from bot.core.calendar import FOR_EVER, local_day, monday_of, start_of
from bot.core.context import Context
from bot.core.ranking import medal, ranked
from bot.core.replies import Button, Reply, in_rows
from bot.features.quiz import quizzes, scores, streaks
from bot.features.quiz.quizzes import Quiz
from bot.features.quiz.scores import Tallies
from bot.notation.words import Words
from bot.store.database import Connection
from bot.wording import counted, lines

Period = Literal["today", "week", "last week", "month", "last month", "all", "streaks", "climb"]
PERIODS: tuple[Period, ...] = get_args(Period)
HELD_BACK = "An answer typed in the channel counts here once its quiz closes."
_PAGE = 10


def read_period(text: str) -> Period:
    words = Words(text)
    words.skip("this", "time")
    period = "streaks" if words.flag("streak") else "all" if words.flag("season") else words.choice(PERIODS)
    words.finish()
    return period or "all"


async def leaderboard(ctx: Context, period: Period, page: int = 0) -> Reply:
    async with ctx.services.database.long_read(ctx.club_id, one_moment=True) as db:
        quiz = await quizzes.open_now(db, ctx.club_id, ctx.now())
        held = await scores.held_back(db, quiz)
        others = {name: table for feature in ctx.services.registry.features for name, table in feature.tables.items()}
        if period in others:
            table = await others[period](ctx)
        elif period == "streaks":
            table = await _streaks(ctx, db, quiz, held)
        else:
            table = await _points(ctx, db, period, quiz, held)
    places = await ranked(ctx.names, table, (page + 1) * _PAGE + 1, including=ctx.user_id)
    page = min(page, max(len(places) - 1, 0) // _PAGE)
    shown = [place for index, place in enumerate(places) if index // _PAGE == page or place.user_id == ctx.user_id]
    table_rows = [
        f"{medal(place) if place.score else place.label} {place.name}: {_score(period, place.score)}" for place in shown
    ]
    if ctx.user_id not in table:
        table_rows.append(f"You have no place yet. Try {ctx.spell('practice climb' if period == 'climb' else 'quiz')}.")
    all_time = "this season" if ctx.preferences.season_at else "all time"
    title = {"week": "this week", "month": "this month", "all": all_time}.get(period, period)
    turns = ("Previous", page - 1, page > 0), ("Next", page + 1, len(places) > (page + 1) * _PAGE)
    pages = [Button(label, f"table:{to}:{period}", primary=True) for label, to, exists in turns if exists]
    periods = [Button(other.capitalize(), f"table:0:{other}") for other in PERIODS if other != period]
    return Reply(
        lines(*table_rows),
        title=f"Leaderboard, {title}",
        small_print=HELD_BACK if held.answered and period not in ("last week", "last month") else "",
        buttons=[*in_rows(pages), *in_rows(periods, 3)],
    )


def _score(period: Period, score: int) -> str:
    return {"streaks": f"{score} in a row", "climb": f"height {score}"}.get(period, counted(score, "point"))


async def _points(ctx: Context, db: Connection, period: Period, quiz: Quiz | None, held: Tallies) -> dict[int, int]:
    if period == "all":
        return (await scores.this_season(db, ctx.club_id)).less(held).table()
    today = local_day(ctx.now(), ctx.zone)
    monday = monday_of(today)
    first = today.replace(day=1)
    since, until = {
        "today": (today, None),
        "week": (monday, None),
        "month": (first, None),
        "last week": (monday - timedelta(days=7), monday),
        "last month": ((first - timedelta(days=1)).replace(day=1), first),
    }[period]
    span = range(start_of(since, ctx.zone), start_of(until, ctx.zone) if until else FOR_EVER)
    if period == "today" and quiz:  # it may have opened yesterday evening
        span = range(quiz.opened_at, FOR_EVER)
    tallies = await scores.in_period(db, ctx.club_id, span)
    return (tallies.less(held) if quiz and quiz.opened_at in span else tallies).table()


async def _streaks(ctx: Context, db: Connection, quiz: Quiz | None, held: Tallies) -> dict[int, int]:
    table = await streaks.running(db, ctx.club_id, ctx.now(), before=quiz.number if quiz else None)
    today = await scores.of_quiz(db, quiz.id) if quiz else []
    return table | {day.user_id: day.streak for day in today if day.points > held.points[day.user_id]}


async def press_page(ctx: Context, arguments: str) -> Reply:
    [page], period = read_ids(arguments, 1)
    return replace(await leaderboard(ctx, read_choice(period, PERIODS), page), edits=True)
