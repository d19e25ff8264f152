"""Who wants a reminder in which club."""

from typing import NamedTuple

from bot.store.database import Connection, put, select, select_one

LONGEST_WAIT = 3600  # between looks at a reminder, so that a change of schedule is noticed


class Reminder(NamedTuple):
    """One member's reminder in one club."""

    user_id: int
    club_id: int
    channel_id: int
    played_at: int
    reminded_at: int
    ignored: int
    due_at: int


async def get(db: Connection, user_id: int, club_id: int) -> Reminder | None:
    return await select_one(db, Reminder, "FROM reminders WHERE user_id = ? AND club_id = ?", user_id, club_id)


async def save(db: Connection, reminder: Reminder) -> None:
    await put(db, "reminders", **reminder._asdict())


async def stop(db: Connection, user_id: int, club_id: int) -> None:
    await db.execute("DELETE FROM reminders WHERE user_id = ? AND club_id = ?", (user_id, club_id))


async def due(db: Connection, now: int, limit: int) -> list[Reminder]:
    """List the reminders to look at, with any that a clock which has gone back has left far off."""
    source = "FROM reminders WHERE due_at <= ? OR due_at > ? LIMIT ?"
    return await select(db, Reminder, source, now, now + LONGEST_WAIT, limit)


async def note_played(db: Connection, user_id: int, club_id: int, now: int) -> None:
    sql = "UPDATE reminders SET played_at = ?, ignored = 0 WHERE user_id = ? AND club_id = ?"
    await db.execute(sql, (now, user_id, club_id))
