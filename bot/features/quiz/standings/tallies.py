"""Reading the running totals: each member's tally over a season or a period, and their order."""

from typing import NamedTuple

from bot.core.names import Lookup
from bot.core.ranking import Place, ranked
from bot.features.quiz import divisions
from bot.features.quiz.divisions import Division
from bot.features.quiz.quizzes import Quiz
from bot.store.database import Connection, rows
from bot.wording import counted, stopwatch


class Tally(NamedTuple):
    """What one member has done over some quizzes."""

    points: int = 0
    answered: int = 0
    tours: int = 0
    tour_ms: int = 0


Tallies = dict[int, Tally]
"""Tallies by member."""


async def _read(db: Connection, sql: str, *values: object) -> Tallies:
    return {user_id: Tally(*numbers) for user_id, *numbers in await rows(db, sql, *values)}


async def this_season(db: Connection, club_id: int, division: Division) -> Tallies:
    sql = "SELECT user_id, points, answered, tours, tour_ms FROM season_totals WHERE club_id = ? AND division = ?"
    return await _read(db, sql, club_id, division)


async def in_period(db: Connection, club_id: int, division: Division, period: range) -> Tallies:
    """Add up the quizzes that opened in a period."""
    sql = """SELECT user_id, sum(points), sum(answered), count(tour_ms), coalesce(sum(tour_ms), 0)
             FROM quizzes AS z CROSS JOIN quiz_days ON quiz_id = id
             WHERE z.club_id = ? AND opened_at >= ? AND opened_at < ? AND division = ? GROUP BY user_id"""
    return await _read(db, sql, club_id, period.start, period.stop, division)


async def held_back(db: Connection, open_quiz: Quiz | None, division: Division) -> Tallies:
    """Add up the answers typed in the channel. Their points would show that they were right, so they wait."""
    part = await divisions.find(db, open_quiz, division) if open_quiz else None
    sql = "SELECT user_id, sum(points), count(*) FROM answers WHERE set_id = ? AND overheard GROUP BY user_id"
    return await _read(db, sql, part.set_id) if part else {}


def less(whole: Tallies, held: Tallies) -> Tallies:
    """Take what is held back out of some tallies, and leave out whoever then has nothing to show."""
    shown = dict(whole)
    for user_id in held.keys() & whole.keys():
        tally = whole[user_id]
        shown[user_id] = tally._replace(
            points=tally.points - held[user_id].points, answered=tally.answered - held[user_id].answered
        )
    return {user_id: tally for user_id, tally in shown.items() if any(tally)}


async def places(names: Lookup, table: Tallies, top: int, including: int | None = None) -> list[Place]:
    """Rank members by points. Equal points are parted by more tours solved, and then by less time on them."""
    points = {user_id: tally.points for user_id, tally in table.items()}
    tiebreaks = {user_id: (-tally.tours, tally.tour_ms) for user_id, tally in table.items()}
    return await ranked(names, points, top, including, tiebreaks)


def described(tally: Tally) -> str:
    """Write a tally as a table shows it: the points, and any tours with their time."""
    points = counted(tally.points, "point")
    return f"{points} · {counted(tally.tours, 'tour')}, {stopwatch(tally.tour_ms)}" if tally.tours else points
