"""Each server's schedule as it is stored, with when it is next due and what last went wrong."""

from dataclasses import dataclass
from datetime import time

from bot.core.calendar import zone_named
from bot.features.quiz.schedule import SHORTEST_HORIZON, Schedule
from bot.store.database import Connection, numbers_to_text, rows, text_to_numbers


@dataclass(frozen=True)
class Booking:
    schedule: Schedule
    next_at: int
    last_error: str | None
    last_error_at: int | None


async def get(db: Connection, club_id: int) -> Booking | None:
    sql = """SELECT channel_id, time_of_day, zone, days, role_id, next_at, last_error, last_error_at
             FROM schedules WHERE club_id = ?"""
    for channel_id, time_of_day, zone, days, role_id, *state in await rows(db, sql, club_id):
        schedule = Schedule(
            channel_id, time.fromisoformat(time_of_day), zone_named(zone), tuple(text_to_numbers(days)), role_id
        )
        return Booking(schedule, *state)
    return None


async def put(db: Connection, club_id: int, schedule: Schedule, next_at: int) -> None:
    when = f"{schedule.time_of_day:%H:%M}", str(schedule.zone), numbers_to_text(schedule.days), schedule.horizon
    sql = "INSERT OR REPLACE INTO schedules VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)"
    await db.execute(sql, (club_id, schedule.channel_id, *when, schedule.role_id, next_at))


async def remove(db: Connection, club_id: int) -> None:
    await db.execute("DELETE FROM schedules WHERE club_id = ?", (club_id,))


async def outside(db: Connection, now: int, limit: int) -> list[int]:
    """The clubs whose next quiz is due, or lies beyond their horizon."""
    sql = """SELECT club_id FROM schedules WHERE next_at <= ?
             UNION ALL SELECT club_id FROM schedules WHERE next_at > ? AND next_at > ? + horizon LIMIT ?"""
    return [club_id for (club_id,) in await rows(db, sql, now, now + SHORTEST_HORIZON, now, limit)]


async def set_next(db: Connection, club_id: int, next_at: int) -> None:
    await db.execute("UPDATE schedules SET next_at = ? WHERE club_id = ?", (next_at, club_id))


async def note_error(db: Connection, club_id: int, error: str, now: int) -> None:
    await db.execute("UPDATE schedules SET last_error = ?, last_error_at = ? WHERE club_id = ?", (error, now, club_id))
