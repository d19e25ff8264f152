"""Practice: each player's open question, and their record by shape."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.quiz.questions import Question
from bot.store.database import Connection, rows
from bot.store.retention import ABANDONED_AFTER


@dataclass(frozen=True)
class Drill:
    id: int
    mode: str
    blindfold: bool
    hinted: bool
    asked_at: int
    question: Question


class ShapeRecord(NamedTuple):
    asked: int = 0
    correct: int = 0
    trouble: int = 0


async def current(db: Connection, user_id: int, club_id: int, now: int) -> Drill | None:
    sql = """SELECT id, mode, blindfold, hinted, touched_at, start, target, pieces, moves FROM drills
             WHERE user_id = ? AND club_id = ? AND touched_at > ?"""
    for drill_id, mode, blindfold, hinted, asked_at, *question in await rows(
        db, sql, user_id, club_id, now - ABANDONED_AFTER
    ):
        return Drill(drill_id, mode, bool(blindfold), bool(hinted), asked_at, Question(*question))
    return None


async def ask(
    db: Connection, user_id: int, club_id: int, question: Question, mode: str, blindfold: bool, now: int
) -> Drill:
    sql = "INSERT OR REPLACE INTO drills VALUES (NULL, ?, ?, ?, ?, FALSE, ?, ?, ?, ?, ?) RETURNING id"
    asked = question.start, question.target, question.pieces, question.moves
    [(drill_id,)] = await rows(db, sql, user_id, club_id, mode, blindfold, now, *asked)
    return Drill(drill_id, mode, blindfold, False, now, question)


async def note_hint(db: Connection, drill_id: int) -> None:
    await db.execute("UPDATE drills SET hinted = TRUE WHERE id = ?", (drill_id,))


async def stop(db: Connection, user_id: int) -> None:
    await db.execute("DELETE FROM drills WHERE user_id = ?", (user_id,))


async def records(db: Connection, user_id: int) -> dict[str, ShapeRecord]:
    found = await rows(db, "SELECT shape, asked, correct, trouble FROM shape_records WHERE user_id = ?", user_id)
    return {shape: ShapeRecord(*counts) for shape, *counts in found}


async def put_record(db: Connection, user_id: int, shape: str, record: ShapeRecord) -> None:
    await db.execute("INSERT OR REPLACE INTO shape_records VALUES (?, ?, ?, ?, ?)", (user_id, shape, *record))
