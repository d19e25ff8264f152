"""Putting a backup in the database's place. The last step is one rename, so a kill leaves the old file or the new."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import Failure
from bot.store import presence
from bot.store.files import DURABLE, back_up, inspect, unused_name

_SIDE_FILES = ("-wal", "-shm", "-journal")


def restore(backup: Path, database: Path) -> Path | None:
    """Restore a backup, and give the file in which the present database was kept, if there was one."""
    database = database.resolve()
    _check(backup, database)
    owner = database if database.exists() else database.parent
    with presence.stopped(database):
        _give(presence.lock_file(database), owner)
        staged = database.with_name(f"{database.name}.restoring")
        try:
            back_up(backup, staged)
            _give(staged, owner)
            aside = _keep_aside(database) if database.exists() else None
            for suffix in _SIDE_FILES:  # or SQLite would apply the old file's log to the new one
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            staged.replace(database)
        finally:
            staged.unlink(missing_ok=True)
    return aside


def _check(backup: Path, database: Path) -> None:
    if not os.access(backup, os.R_OK):
        raise Failure(f"There is no file at {backup} that this user can read, so nothing was changed.")
    if database.exists() and backup.samefile(database):
        raise Failure(f"{backup} is the database itself. Name a backup of it.")
    try:
        is_empty = inspect(backup, thorough=True) == 0
    except Failure:  # its advice is for the database in use
        problem = "is damaged, or is another program's, or is from a newer Knightbot"
        raise Failure(f"{backup} {problem}, so nothing was changed.") from None
    if is_empty:
        raise Failure(f"{backup} holds no Knightbot data, so nothing was changed.")


def _keep_aside(database: Path) -> Path:
    """Copy the database byte for byte, as it may be damaged. A sound one first takes in its log, to be whole alone."""
    try:
        with closing(sqlite3.connect(database, timeout=1, isolation_level=None)) as db:
            db.executescript(f"{DURABLE}; PRAGMA journal_mode = DELETE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Failure(f"Another program has {database} open, so nothing was changed. Close it first.") from None
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):  # the primary code
            raise
    aside = unused_name(database, "before-restore")
    for suffix in (*_SIDE_FILES, ""):
        source = Path(f"{database}{suffix}")
        if source.exists():
            partial = Path(shutil.copy(source, f"{aside}.partial"))
            _give(partial, database)
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            partial.replace(f"{aside}{suffix}")
    return aside


def _give(path: Path, owner: Path) -> None:
    """Give a file to the owner of another, since the bot could not open what root has made."""
    if os.name == "posix" and os.geteuid() == 0:
        os.chown(path, owner.stat().st_uid, owner.stat().st_gid)
