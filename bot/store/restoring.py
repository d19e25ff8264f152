"""Putting a backup in the database's place. The last step is one rename, so a kill leaves the old file or the new."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import Failure
from bot.store import presence
from bot.store.files import DURABLE, UNFINISHED, back_up, inspect, unused_name
from bot.store.ids import highest_id, skip_used_ids

_SIDE_FILES = ("-wal", "-shm", "-journal")
_SQLITE_MARK = b"SQLite format 3"
_JOURNAL_MODE = slice(18, 19)  # in a file's header
_WRITE_AHEAD = b"\x02"


def restore(backup: Path, database: Path, now: float) -> Path | None:
    """Restore a backup, and give the file in which the present database was kept, if there was one."""
    database = database.resolve()
    _check(backup, database)
    owner = database if database.exists() else database.parent
    with presence.stopped(database):
        _give(presence.lock_file(database), owner)
        staged = database.with_name(database.name + UNFINISHED)
        try:
            back_up(backup, staged)
            _allow_for_lost_play(staged, now, highest_id(database))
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
    if not backup.is_file():
        raise Failure(f"{backup} is a folder, so nothing was changed. Name one of the backups in it.")
    if database.exists() and backup.samefile(database):
        raise Failure(f"{backup} is the database itself. Name a backup of it.")
    if not _header_of(backup).startswith(_SQLITE_MARK):
        raise Failure(
            f"{backup} is not an SQLite file, so nothing was changed. "
            "If it is compressed or encrypted, unpack it first."
        )
    try:
        is_empty = inspect(backup, thorough=True) == 0
    except Failure:  # its advice is for the database in use
        problem = "is damaged, or is another program's, or is from a newer Knightbot"
        raise Failure(f"{backup} {problem}, so nothing was changed.") from None
    if is_empty:
        raise Failure(f"{backup} holds no Knightbot data, so nothing was changed.")


def lacks_its_log(backup: Path) -> bool:
    """Say whether a file is a plain copy of a live database, taken without the log that has its latest changes."""
    if not backup.is_file() or not os.access(backup, os.R_OK):
        return False
    return _header_of(backup)[_JOURNAL_MODE] == _WRITE_AHEAD and not Path(f"{backup}-wal").exists()


def _header_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def _allow_for_lost_play(staged: Path, now: float, highest_known: int) -> None:
    """Prepare a backup of any format for members who have played on since it was made."""
    with closing(sqlite3.connect(staged)) as db, db:
        db.executescript(DURABLE)
        skip_used_ids(db, now, highest_known)
        # Answers to each club's latest quiz may be lost, and missing an unannounced quiz breaks no streak.
        db.execute("UPDATE quizzes SET announced = FALSE WHERE id IN (SELECT max(id) FROM quizzes GROUP BY club_id)")
        if db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'shown_questions'").fetchall():
            db.execute("DELETE FROM shown_questions")
        db.execute("CREATE TABLE IF NOT EXISTS restores (restored_at INTEGER NOT NULL)")
        db.execute("DELETE FROM restores")
        db.execute("INSERT INTO restores (restored_at) VALUES (?)", (int(now),))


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
            partial = Path(shutil.copy(source, f"{aside}{UNFINISHED}"))
            _give(partial, database)
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            partial.replace(f"{aside}{suffix}")
    return aside


def _give(path: Path, owner: Path) -> None:
    """Give a file to the owner of another, since the bot could not open what root has made."""
    if os.name == "posix" and os.geteuid() == 0:
        os.chown(path, owner.stat().st_uid, owner.stat().st_gid)
