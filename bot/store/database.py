"""The open database."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import aiosqlite

from bot.store.files import BUSY_SECONDS, prepare

Connection = aiosqlite.Connection
StorageError = sqlite3.OperationalError
"""The database is locked, full or out of reach. The transaction in hand was rolled back."""

T = TypeVar("T")
_QUEUE_SECONDS = 20
_MEMO_SECONDS = 5


class Database:
    """Two connections, so that reads neither wait for a write nor see one before its commit."""

    def __init__(self, reader: Connection, writer: Connection) -> None:
        self.reader, self._writer = reader, writer
        self._turn = asyncio.Lock()
        self._memo: dict[Hashable, Any] = {}
        self._memo_expires = 0.0

    async def read_memoized(self, read: Callable[[Connection, int], Awaitable[T]], key: int) -> T:
        """For a hot path. It sees this process's commits at once, and another's within a few seconds."""
        if (now := asyncio.get_running_loop().time()) >= self._memo_expires:
            self._memo, self._memo_expires = {}, now + _MEMO_SECONDS
        memo = self._memo  # a commit during the read replaces it, so a stale result is dropped with it
        if (read, key) not in memo:
            memo[read, key] = await read(self.reader, key)
        return cast(T, memo[read, key])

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
                self._memo = {}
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
