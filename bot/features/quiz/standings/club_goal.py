"""The week's goal, towards which every point at any level counts."""

import math
from datetime import date, timedelta, tzinfo
from statistics import median
from typing import NamedTuple

from bot.core.calendar import local_day, monday_of, week_from
from bot.features.quiz.quizzes import Quiz
from bot.features.quiz.standings import tallies
from bot.store.database import Connection, rows

_WEEKS_BEFORE = 4
_PERCENT = 95


class Goal(NamedTuple):
    """A week's goal, and how far the club has got."""

    target: int
    points: int


async def of_week(db: Connection, club_id: int, monday: date, zone: tzinfo) -> Goal | None:
    """Give a week's goal. It has none unless somebody scored in one of the four weeks before."""
    weeks = [week_from(monday - timedelta(weeks=back), zone) for back in range(_WEEKS_BEFORE + 1)]
    sql = "SELECT opened_at, club_points FROM quizzes WHERE club_id = ? AND opened_at >= ? AND opened_at < ?"
    quizzes = await rows(db, sql, club_id, weeks[-1].start, weeks[0].stop)
    points, *before = (sum(points for opened_at, points in quizzes if opened_at in week) for week in weeks)
    played = [total for total in before if total]  # a holiday is no measure of the club
    return Goal(math.ceil(median(played) * _PERCENT / 100), points) if played else None


async def so_far(db: Connection, open_quiz: Quiz, zone: tzinfo) -> Goal | None:
    """Give the goal of an open quiz's week, less the points that are held back."""
    goal = await of_week(db, open_quiz.club_id, monday_of(local_day(open_quiz.opened_at, zone)), zone)
    if not goal:
        return None
    held = await tallies.held_back(db, open_quiz)
    return goal._replace(points=goal.points - sum(tally.points for tally in held.values()))
