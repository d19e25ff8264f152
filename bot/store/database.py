"""The open database."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

import aiosqlite

from bot.store.files import BUSY_SECONDS, DURABLE, prepare

Connection = aiosqlite.Connection
StorageError = sqlite3.OperationalError
"""The database is locked, full or out of reach. The transaction in hand was rolled back."""

T = TypeVar("T")
_QUEUE_SECONDS = 20
_MEMO_SECONDS = 60
_LONG_READS = 8


class Database:
    """Two connections, so that reads neither wait for a write nor see one before its commit."""

    def __init__(self, path: Path, reader: Connection, writer: Connection) -> None:
        self._path = path
        self.reader = reader
        self._writer = writer
        self._turn = asyncio.Lock()
        self._idle: list[Connection] = []
        self._opened: list[Connection] = []
        self._long_reads = asyncio.Semaphore(_LONG_READS)
        self._long_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.holds_deleted_data = True  # until the log is first emptied, as the last run may have ended too soon
        self._memo: dict[Hashable, Any] = {}
        self._memo_expires = 0.0

    async def read_memoized(self, read: Callable[[Connection, int], Awaitable[T]], key: int) -> T:
        """For a hot path. It sees this process's commits at once, and another's within a minute."""
        if (now := asyncio.get_running_loop().time()) >= self._memo_expires:
            self._memo = {}
            self._memo_expires = now + _MEMO_SECONDS
        memo = self._memo  # a commit during the read replaces it, so a stale result is dropped with it
        if (read, key) not in memo:
            memo[read, key] = await read(self.reader, key)
        return cast(T, memo[read, key])

    @asynccontextmanager
    async def long_read(self, club_id: int, *, one_moment: bool = False) -> AsyncIterator[Connection]:
        """A connection and a thread of its own, one at a time for each club, so that no other club waits for it.

        With `one_moment`, its reads all see the same commit.
        """
        async with self._long_turns.setdefault(club_id, asyncio.Lock()), self._long_reads:
            if not self._idle:
                self._opened.append(await _connect(self._path))
                self._idle.append(self._opened[-1])
            db = self._idle.pop()
            try:
                if one_moment:
                    await db.execute("BEGIN")
                yield db
            finally:
                self._idle.append(db)  # its thread runs the rollback before anything that its next user sends
                await db.rollback()

    async def close_long_reads(self) -> None:
        """Close even those still in use, since each has a thread that would keep the process alive."""
        while self._opened:
            await self._opened.pop().close()

    async def empty_log(self) -> None:
        """Deleted rows stay in the write-ahead log until it is emptied. It does not wait for a reader in the way."""
        async with self._turn:
            self.holds_deleted_data = True
            await self._writer.execute_fetchall("PRAGMA busy_timeout = 100")
            try:
                [(busy, _, _)] = await rows(self._writer, "PRAGMA wal_checkpoint(TRUNCATE)")
                self.holds_deleted_data = bool(busy)
            finally:
                await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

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
    async with _connect(path) as writer, _connect(path) as reader:
        await writer.executescript(f"{DURABLE}; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        database = Database(path, reader, writer)
        try:
            yield database
        finally:
            await database.close_long_reads()


def _connect(path: Path) -> Connection:
    return aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)


async def insert(db: Connection, sql: str, *values: object) -> int:
    """The new row's id. RETURNING would need SQLite 3.35."""
    return (await db.execute(sql, values)).lastrowid or 0


async def rows(db: Connection, sql: str, *values: object) -> list[sqlite3.Row]:
    return list(await db.execute_fetchall(sql, values))


def numbers_to_text(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def text_to_numbers(text: str) -> list[int]:
    return [int(number) for number in text.split()]
