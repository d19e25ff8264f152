"""`!leaderboard`."""

from datetime import timedelta
from typing import Literal, NamedTuple, get_args

from bot.core.calendar import FOR_EVER, local_day, monday_of, start_of
from bot.core.context import Context
from bot.core.ranking import medal, ranked
from bot.core.replies import Button, Reply, in_rows
from bot.features.quiz import quizzes
from bot.features.quiz.divisions import CLUB, DIVISIONS, Division
from bot.features.quiz.standings import scorekeeper, streaks, tallies
from bot.features.quiz.standings.tallies import Tallies
from bot.notation.words import Words
from bot.wording import lines

Period = Literal["today", "week", "last week", "month", "last month", "all", "streaks", "climb"]
PERIODS: tuple[Period, ...] = get_args(Period)
HELD_BACK = "An answer typed in the channel counts here once its quiz closes."
_PAGE = 10


class TableRequest(NamedTuple):
    """Which table is wanted, and which page of it."""

    period: Period = "all"
    division: Division = CLUB
    page: int = 0


def read_table(text: str) -> TableRequest:
    words = Words(text)
    words.skip("this", "time")
    period = words.choice(PERIODS)
    words.flag("season")
    division = words.choice(DIVISIONS)
    words.finish()
    return TableRequest(period or "all", division or CLUB)


async def leaderboard(ctx: Context, request: TableRequest) -> Reply:
    if request.division == ctx.preferences.level:
        request = request._replace(division=CLUB)
    period, division, page = request
    top = (page + 1) * _PAGE + 1
    is_held_back = False
    if period in ("streaks", "climb"):
        counts, is_held_back = await _counts(ctx, period)
        places = await ranked(ctx.names, counts, top, including=ctx.user_id)
        figure = "{} in a row" if period == "streaks" else "height {}"
        figures = {place.user_id: figure.format(place.score) for place in places}
    else:
        table, is_held_back = await _points(ctx, period, division)
        places = await tallies.places(ctx.names, table, top, including=ctx.user_id)
        figures = {place.user_id: tallies.described(table[place.user_id]) for place in places}
    page = min(page, max(len(places) - 1, 0) // _PAGE)
    shown = [place for index, place in enumerate(places) if index // _PAGE == page or place.user_id == ctx.user_id]
    table_rows = [
        f"{medal(place) if place.score else place.label} {place.name}: {figures[place.user_id]}" for place in shown
    ]
    if ctx.user_id not in figures:
        table_rows.append(f"You have no place yet. Try {ctx.spell(_way_in(request))}.")
    turns = ("Previous", page - 1, page > 0), ("Next", page + 1, len(places) > (page + 1) * _PAGE)
    pages = [Button(label, f"table:{to}:{period} {division}", primary=True) for label, to, exists in turns if exists]
    periods = [Button(other.capitalize(), f"table:0:{other} {division}") for other in PERIODS if other != period]
    return Reply(
        lines(*table_rows),
        title=_title(ctx, request),
        small_print=HELD_BACK if is_held_back else "",
        buttons=[*in_rows(pages), *in_rows(periods, 3)],
    )


def _title(ctx: Context, request: TableRequest) -> str:
    all_time = "this season" if ctx.preferences.season_at else "all time"
    when = {"week": "this week", "month": "this month", "all": all_time}.get(request.period, request.period)
    if request.division == CLUB or request.period in ("streaks", "climb"):
        return f"Leaderboard, {when}"
    return f"{request.division.capitalize()} leaderboard, {when}"


def _way_in(request: TableRequest) -> str:
    if request.period == "climb":
        return "practice climb"
    return "quiz" if request.division == CLUB else f"quiz {request.division}"


async def _points(ctx: Context, period: Period, division: Division) -> tuple[Tallies, bool]:
    """Give a division's tallies over a period, and whether any answers are held back from them."""
    async with ctx.services.database.long_read(ctx.club_id, one_moment=True) as db:
        quiz = await quizzes.open_now(db, ctx.club_id, ctx.now())
        held = await tallies.held_back(db, quiz, division)
        if period == "all":
            return tallies.less(await tallies.this_season(db, ctx.club_id, division), held), bool(held)
        span = _span(ctx, period)
        if period == "today" and quiz:  # it may have opened yesterday evening
            span = range(quiz.opened_at, FOR_EVER)
        if quiz and quiz.opened_at not in span:
            held = {}
        return tallies.less(await tallies.in_period(db, ctx.club_id, division, span), held), bool(held)


def _span(ctx: Context, period: Period) -> range:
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
    return range(start_of(since, ctx.zone), start_of(until, ctx.zone) if until else FOR_EVER)


async def _counts(ctx: Context, period: Period) -> tuple[dict[int, int], bool]:
    """Give the members' streaks, or their scores in another feature's table; and whether any are held back."""
    for feature in ctx.services.registry.features:
        if period in feature.tables:
            return await feature.tables[period](ctx), False
    async with ctx.services.database.long_read(ctx.club_id, one_moment=True) as db:
        quiz = await quizzes.open_now(db, ctx.club_id, ctx.now())
        table = await streaks.running(db, ctx.club_id, ctx.now(), before=quiz.number if quiz else None)
        today = await scorekeeper.days_of(db, quiz.id) if quiz else []
    table |= {day.user_id: day.streak for day in today if day.streak and not day.streak_is_secret}
    return table, any(day.streak_is_secret for day in today)


async def press_page(ctx: Context, page: int, words: str) -> Reply:
    return await leaderboard(ctx, read_table(words)._replace(page=page))
