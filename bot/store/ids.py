"""Keeping the ids in posted buttons from ever naming something else, even in a database that has lost their rows."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.files import read_only

_IDS_A_SECOND = 1000  # far more than the bot ever gives out, so ids never overtake the clock


def skip_used_ids(db: sqlite3.Connection, now: float, highest_known: int = 0) -> None:
    """Make new ids start above any that an earlier database could have given out by now."""
    floor = max(int(now * _IDS_A_SECOND), highest_known)
    db.execute(
        """INSERT INTO sqlite_sequence (name, seq) SELECT name, 0 FROM sqlite_schema
           WHERE sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)"""
    )
    db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (floor,))


def highest_id(path: Path) -> int:
    """Give the highest id that a database has given out, or 0 if it cannot be read."""
    try:
        with closing(read_only(path)) as db:
            [(highest,)] = db.execute("SELECT max(seq) FROM sqlite_sequence")
    except sqlite3.DatabaseError:
        return 0
    return highest or 0
