"""Databases as each format wrote them."""

import sqlite3
from contextlib import closing
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"
PATH = Path("knightbot.db")


def load_format(version):
    with closing(sqlite3.connect(PATH)) as db:
        db.executescript((DATA / f"format-{version}.sql").read_text())
