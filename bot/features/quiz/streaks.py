"""Streaks: runs of quizzes with a question right. Only a quiz that the member could really have played breaks one."""

from typing import NamedTuple

from bot.core.calendar import DAY
from bot.core.context import TERMINAL_USER
from bot.features.quiz.uptime import downtime_sql
from bot.store.database import Connection, rows

_NO_LIMIT = 1 << 62
# The second test covers a quiz that opened late because the bot was down.
_WAS_PLAYABLE = f"""announced AND (club_id = {TERMINAL_USER} OR (
    2 * {downtime_sql("opened_at", "closes_at", ":club")} <= closes_at - opened_at
    AND 2 * {downtime_sql(f"closes_at - {DAY}", "closes_at", ":club")} <= {DAY}))"""


class Streak(NamedTuple):
    current: int
    best: int


async def _last_binding(db: Connection, club_id: int, now: int, before: int) -> int:
    """The number of the latest quiz that breaks the streak of anyone who missed it, or 0."""
    sql = f"""SELECT number FROM quizzes WHERE club_id = :club AND number < :before
              AND (closed OR closes_at <= :now) AND {_WAS_PLAYABLE} ORDER BY number DESC LIMIT 1"""
    found = list(await db.execute_fetchall(sql, {"club": club_id, "before": before, "now": now}))
    return found[0][0] if found else 0


async def of_member(db: Connection, club_id: int, user_id: int, now: int, before: int | None = None) -> Streak:
    """As it stands, or as it stood before the quiz of that number."""
    sql = """SELECT number, streak, best FROM quiz_days AS d CROSS JOIN quizzes ON id = quiz_id
             WHERE user_id = ? AND d.club_id = ? AND streak AND number < ? ORDER BY quiz_id DESC LIMIT 1"""
    for number, streak, best in await rows(db, sql, user_id, club_id, before or _NO_LIMIT):
        return Streak(streak if number >= await _last_binding(db, club_id, now, before or _NO_LIMIT) else 0, best)
    return Streak(0, 0)


async def running(db: Connection, club_id: int, now: int, before: int | None = None) -> dict[int, int]:
    """Every streak that is still alive, by member."""
    sql = """SELECT user_id, streak, max(number) FROM quizzes AS z CROSS JOIN quiz_days ON quiz_id = id
             WHERE z.club_id = ? AND number >= ? AND number < ? AND streak GROUP BY user_id"""
    first = await _last_binding(db, club_id, now, before or _NO_LIMIT)
    return {user_id: streak for user_id, streak, _ in await rows(db, sql, club_id, first, before or _NO_LIMIT)}
