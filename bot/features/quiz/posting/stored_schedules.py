"""Each server's schedule as it is stored, with when it is next due and what last went wrong."""

from dataclasses import dataclass
from datetime import time

from bot.core.calendar import zone_named
from bot.features.quiz.posting.due_times import SHORTEST_HORIZON, Schedule
from bot.store.database import Connection, numbers_to_text, put, rows, text_to_numbers


@dataclass(frozen=True)
class StoredSchedule:
    """A server's schedule, with when it is next due and what last went wrong."""

    schedule: Schedule
    next_at: int
    last_error: str | None
    last_error_at: int | None


async def get(db: Connection, club_id: int) -> StoredSchedule | None:
    sql = """SELECT channel_id, time_of_day, zone, days, role_id, next_at, last_error, last_error_at
             FROM schedules WHERE club_id = ?"""
    for channel_id, time_of_day, zone, days, role_id, *state in await rows(db, sql, club_id):
        schedule = Schedule(
            channel_id, time.fromisoformat(time_of_day), zone_named(zone), tuple(text_to_numbers(days)), role_id
        )
        return StoredSchedule(schedule, *state)
    return None


async def remove(db: Connection, club_id: int) -> None:
    await db.execute("DELETE FROM schedules WHERE club_id = ?", (club_id,))


async def due_clubs(db: Connection, now: int, limit: int) -> list[int]:
    """List the clubs whose next quiz is due, or lies beyond their horizon."""
    sql = """SELECT club_id FROM schedules WHERE next_at <= ?
             UNION ALL SELECT club_id FROM schedules WHERE next_at > ? AND next_at > ? + horizon LIMIT ?"""
    return [club_id for (club_id,) in await rows(db, sql, now, now + SHORTEST_HORIZON, now, limit)]


async def set_next(db: Connection, club_id: int, next_at: int) -> None:
    await db.execute("UPDATE schedules SET next_at = ? WHERE club_id = ?", (next_at, club_id))


async def note_error(db: Connection, club_id: int, error: str, now: int) -> None:
    await db.execute("UPDATE schedules SET last_error = ?, last_error_at = ? WHERE club_id = ?", (error, now, club_id))


async def save(db: Connection, club_id: int, schedule: Schedule, next_at: int) -> None:
    await put(
        db,
        "schedules",
        club_id=club_id,
        channel_id=schedule.channel_id,
        time_of_day=f"{schedule.time_of_day:%H:%M}",
        zone=str(schedule.zone),
        days=numbers_to_text(schedule.days),
        horizon=schedule.horizon,
        role_id=schedule.role_id,
        next_at=next_at,
    )
