"""Which servers the bot is in, and when the others removed it."""

from collections.abc import Collection

from bot.store.database import Connection, rows


async def note_joined(db: Connection, server_id: int, now: int) -> bool:
    """Note that the bot is in a server, and say whether that is news. Its time away counts as an outage there."""
    known = await rows(db, "SELECT 1 FROM servers WHERE club_id = ? AND removed_at IS NULL", server_id)
    sql = """INSERT INTO outages (began_at, ended_at, club_id)
             SELECT removed_at, ?, club_id FROM servers WHERE club_id = ? AND removed_at IS NOT NULL"""
    await db.execute(sql, (now, server_id))
    await db.execute("INSERT OR REPLACE INTO servers (club_id, removed_at) VALUES (?, NULL)", (server_id,))
    return not known


async def note_removed(db: Connection, server_ids: Collection[int], now: int) -> None:
    """Note that servers have removed the bot. One that had done so already keeps its date."""
    sql = """INSERT INTO servers (club_id, removed_at)
             VALUES (?, ?)
             ON CONFLICT (club_id) DO UPDATE SET removed_at = coalesce(removed_at, excluded.removed_at)"""
    await db.executemany(sql, [(server_id, now) for server_id in server_ids])


async def note_all(db: Connection, server_ids: set[int], now: int) -> None:
    """Catch up on the servers that added or removed the bot while it was offline."""
    known = {server_id for (server_id,) in await rows(db, "SELECT club_id FROM servers WHERE removed_at IS NULL")}
    for server_id in server_ids - known:
        await note_joined(db, server_id, now)
    await note_removed(db, known - server_ids, now)


async def is_removed(db: Connection, server_id: int) -> bool:
    return bool(await rows(db, "SELECT 1 FROM servers WHERE club_id = ? AND removed_at IS NOT NULL", server_id))


async def removed_by(db: Connection, instant: int) -> list[int]:
    """List the servers that had removed the bot by that instant."""
    return [server_id for (server_id,) in await rows(db, "SELECT club_id FROM servers WHERE removed_at <= ?", instant)]
