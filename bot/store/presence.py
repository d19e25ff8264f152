"""Whether a bot is running on a database.

Each bot holds a read lock on a small SQLite file beside it. The system drops that lock however the process ends, and
SQLite's locks work alike on every system.
"""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.errors import Failure
from bot.store.files import explained, make_private_file

log = logging.getLogger(__name__)

_PROBE_SECONDS = 0.3  # long enough for another probe to finish
_RESTORE_SECONDS = 60


class Start(NamedTuple):
    """How a bot was started."""

    version: str
    started_at: int
    backup_dir: str | None


def lock_file(database: Path) -> Path:
    resolved = database.resolve()
    return resolved.with_name(f"{resolved.name}.lock")


@contextmanager
def running(database: Path, start: Start) -> Iterator[None]:
    """Show others that a bot runs on this database, for as long as the block lasts."""
    with explained(lock_file(database)):
        make_private_file(lock_file(database))
        lock = _connect(database)
    with closing(lock):
        with explained(lock_file(database)):
            is_alone = _take_alone(lock)
            if is_alone:
                lock.execute("CREATE TABLE IF NOT EXISTS start (version TEXT, started_at INTEGER, backup_dir TEXT)")
                lock.execute("DELETE FROM start")
                lock.execute("INSERT INTO start (version, started_at, backup_dir) VALUES (?, ?, ?)", start)
                lock.commit()
            lock.execute(f"PRAGMA busy_timeout = {_RESTORE_SECONDS * 1000}")
            lock.execute("BEGIN")
            lock.execute("SELECT count(*) FROM sqlite_schema").fetchall()
        if not is_alone:
            log.warning(
                "Another Knightbot is using this database. Stop one of them: both answer every command, "
                "and SQLite before 3.51.3 can, rarely, corrupt a file that has two writers. This is SQLite %s.",
                sqlite3.sqlite_version,
            )
        yield


def is_running(database: Path) -> bool:
    if not lock_file(database).exists():
        return False
    with explained(lock_file(database)), closing(_connect(database)) as lock:
        return not _take_alone(lock)


def last_start(database: Path) -> Start | None:
    """Give how the latest bot on this database was started, if that is on record."""
    if not lock_file(database).exists():
        return None
    with explained(lock_file(database)), closing(_connect(database, timeout=_RESTORE_SECONDS)) as lock:
        if not lock.execute("SELECT name FROM sqlite_schema").fetchall():
            return None
        return Start._make(lock.execute("SELECT version, started_at, backup_dir FROM start").fetchone())


@contextmanager
def stopped(database: Path) -> Iterator[None]:
    """Keep any bot from starting on this database for as long as the block lasts. Raises Failure if one is running."""
    with explained(lock_file(database)):
        make_private_file(lock_file(database))
        with closing(_connect(database)) as lock:
            if not _take_alone(lock):
                raise Failure(f"The bot is running on {database}, so nothing was changed. Stop it first.")
            yield


def _connect(database: Path, timeout: float = _PROBE_SECONDS) -> sqlite3.Connection:
    """Open the lock file. It holds nothing that lasts, so a damaged one is emptied."""
    if _is_damaged(lock_file(database)):
        lock_file(database).write_bytes(b"")
    return sqlite3.connect(lock_file(database), timeout=timeout, isolation_level=None)


def _is_damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=0)) as lock:
            return bool(lock.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)  # the primary code


def _take_alone(lock: sqlite3.Connection) -> bool:
    """Take the lock against all others, and say whether that was possible."""
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
