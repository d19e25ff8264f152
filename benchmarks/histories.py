"""Databases full of past quizzes. They are written in format 2, so each also goes through the upgrade."""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

from bot.core.calendar import DAY
from bot.store.files import migrations


def write_history(path: Path, members: Mapping[int, Sequence[int]], days: int) -> None:
    """Every member of every club has answered every question, 4 in 5 rightly. The last quiz is still open."""
    now, rng, ids = int(time.time()), Random(1), count(1)
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("".join(migrations()[:2]) + "PRAGMA user_version = 2;")
        sql = f"INSERT INTO schedules VALUES (?, ?, '00:00', 'UTC', 0, NULL, {now + DAY}, NULL, NULL)"
        db.executemany(sql, [(club, club) for club in members])
        for day in range(days):
            for club, users in members.items():
                quiz, opened = next(ids), now - (days - 1 - day) * DAY
                db.execute("INSERT INTO quizzes VALUES (?, ?, ?, ?, ?, 1)", (quiz, club, day + 1, opened, opened + DAY))
                db.execute("INSERT INTO posts VALUES (?, 'quiz', 1, 0, 0, 0, 1)", (quiz,))
                db.executemany("INSERT INTO questions VALUES (?, ?, 0, 9, '', 4)", [(quiz, n) for n in (1, 2, 3)])
                answers = [(quiz, user, n, 4 if rng.random() < 0.8 else 2) for user in users for n in (1, 2, 3)]
                db.executemany("INSERT INTO answers VALUES (?, ?, ?, ?, '', 0, 0)", answers)
