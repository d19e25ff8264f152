"""The open database."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.store.files import BUSY_SECONDS, prepare

Connection = aiosqlite.Connection
StorageError = sqlite3.OperationalError
"""The database is locked, full or out of reach. The transaction in hand was rolled back."""

_QUEUE_SECONDS = 20


class Database:
    """Two connections, so that reads neither wait for a write nor see one before its commit."""

    def __init__(self, reader: Connection, writer: Connection) -> None:
        self.reader, self._writer = reader, writer
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """On disk when the block ends, or else undone."""
        clock = asyncio.get_running_loop().time
        asked = clock()
        async with self._turn:
            if clock() - asked > _QUEUE_SECONDS:  # or a long queue would wait out a lock one by one
                raise StorageError("database is busy")
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    prepare(path)
    async with (
        aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None) as writer,
        aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None) as reader,
    ):
        # In WAL mode, anything less than FULL can lose a commit to a power cut.
        await writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        yield Database(reader, writer)


async def rows(db: Connection, sql: str, *values: object) -> list[sqlite3.Row]:
    return list(await db.execute_fetchall(sql, values))


def squares_to_text(squares: Iterable[int]) -> str:
    return " ".join(map(str, squares))


def text_to_squares(text: str) -> list[int]:
    return [int(square) for square in text.split()]
