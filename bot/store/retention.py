"""Deleting what is no longer wanted."""

from collections.abc import Collection

from bot.quiz.schedule import DAY
from bot.store.database import Connection, rows

ABANDONED_AFTER = 7 * DAY
_KEEP_REMOVED_SERVERS = 30 * DAY
_TABLES_BY_USER = ("answers", "drills", "shape_records", "games", "best_tours")
_TABLES_BY_CLUB = ("quizzes", "schedules", "drills", "games")


async def forget_user(db: Connection, user_id: int) -> None:
    for table in _TABLES_BY_USER:
        await db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
    await _forget_club(db, user_id)  # the quizzes that they played in DMs


async def note_joined(db: Connection, server_ids: Collection[int]) -> None:
    await db.executemany("INSERT OR REPLACE INTO servers VALUES (?, NULL)", [(server_id,) for server_id in server_ids])


async def note_removed(db: Connection, server_ids: Collection[int], now: int) -> None:
    sql = """INSERT INTO servers VALUES (?, ?)
             ON CONFLICT (id) DO UPDATE SET removed_at = coalesce(removed_at, excluded.removed_at)"""
    await db.executemany(sql, [(server_id, now) for server_id in server_ids])


async def note_membership(db: Connection, server_ids: set[int], now: int) -> None:
    """Catch up on the servers that added or removed the bot while it was offline."""
    known = {server_id for (server_id,) in await rows(db, "SELECT id FROM servers WHERE removed_at IS NULL")}
    await note_joined(db, server_ids - known)
    await note_removed(db, known - server_ids, now)


async def is_removed(db: Connection, server_id: int) -> bool:
    return bool(await rows(db, "SELECT 1 FROM servers WHERE id = ? AND removed_at IS NOT NULL", server_id))


async def purge(db: Connection, now: int) -> None:
    for table in ("drills", "games"):
        await db.execute(f"DELETE FROM {table} WHERE touched_at <= ?", (now - ABANDONED_AFTER,))
    sql = "DELETE FROM servers WHERE removed_at <= ? RETURNING id"
    for (server_id,) in await rows(db, sql, now - _KEEP_REMOVED_SERVERS):
        await _forget_club(db, server_id)


async def _forget_club(db: Connection, club_id: int) -> None:
    for table in _TABLES_BY_CLUB:
        await db.execute(f"DELETE FROM {table} WHERE club_id = ?", (club_id,))
