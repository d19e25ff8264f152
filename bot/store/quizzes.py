"""Quizzes, their questions and their answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.quiz.questions import Key, Question
from bot.quiz.scoring import Answer
from bot.store.database import Connection, rows, squares_to_text, text_to_squares

_NO_REPEAT_QUIZZES = 220  # a club has a quiz a day at most, so this spans 200 days with room for changes of zone


@dataclass(frozen=True)
class Quiz:
    id: int
    club_id: int
    number: int
    opened_at: int
    closes_at: int
    announced: bool
    questions: Sequence[Question]


async def by_id(db: Connection, quiz_id: int) -> Quiz | None:
    return await _load(db, "?", quiz_id)


async def latest(db: Connection, club_id: int, *, skip: int = 0) -> Quiz | None:
    """Only a club's latest quiz can be open."""
    return await _load(db, "(SELECT id FROM quizzes WHERE club_id = ? ORDER BY number DESC LIMIT ?, 1)", club_id, skip)


async def _load(db: Connection, id_sql: str, *values: int) -> Quiz | None:
    found = await rows(
        db,
        f"""SELECT id, club_id, z.number, opened_at, closes_at, announced, start, target, pieces, moves
            FROM quizzes AS z JOIN questions AS q ON quiz_id = id WHERE id = {id_sql} ORDER BY q.number""",
        *values,
    )
    if not found:
        return None
    quiz_id, club_id, number, opened_at, closes_at, announced = found[0][:6]
    return Quiz(quiz_id, club_id, number, opened_at, closes_at, announced, [Question(*row[6:]) for row in found])


async def recent_keys(db: Connection, club_id: int) -> set[Key]:
    sql = """SELECT start, target, pieces, moves FROM questions
             WHERE quiz_id IN (SELECT id FROM quizzes WHERE club_id = ? ORDER BY number DESC LIMIT ?)"""
    return {Question(*row).key for row in await rows(db, sql, club_id, _NO_REPEAT_QUIZZES)}


async def add(
    db: Connection, club_id: int, questions: Sequence[Question], opened_at: int, closes_at: int, *, announced: bool
) -> Quiz:
    sql = """INSERT INTO quizzes (club_id, number, opened_at, closes_at, announced)
             SELECT ?, coalesce(max(number), 0) + 1, ?, ?, ? FROM quizzes WHERE club_id = ? RETURNING id, number"""
    [(quiz_id, number)] = await rows(db, sql, club_id, opened_at, closes_at, announced, club_id)
    await db.executemany(
        "INSERT INTO questions VALUES (?, ?, ?, ?, ?, ?)",
        [(quiz_id, index, q.start, q.target, q.pieces, q.moves) for index, q in enumerate(questions, start=1)],
    )
    return Quiz(quiz_id, club_id, number, opened_at, closes_at, announced, questions)


async def set_closing(db: Connection, quiz_id: int, closes_at: int) -> None:
    await db.execute("UPDATE quizzes SET closes_at = ? WHERE id = ?", (closes_at, quiz_id))
    await db.execute("UPDATE posts SET due_at = ? WHERE quiz_id = ? AND kind = 'reveal'", (closes_at, quiz_id))


async def answers(db: Connection, quiz_id: int, user_id: int) -> dict[int, Answer]:
    """By question number."""
    sql = "SELECT question, moves, route FROM answers WHERE quiz_id = ? AND user_id = ? ORDER BY question"
    found = await rows(db, sql, quiz_id, user_id)
    return {number: Answer(moves, text_to_squares(route)) for number, moves, route in found}


async def guessed_since(db: Connection, quiz_id: int, user_id: int, moves: int | None, since: int) -> bool:
    sql = "SELECT 1 FROM answers WHERE quiz_id = ? AND user_id = ? AND moves = ? AND answered_at >= ?"
    return bool(await rows(db, sql, quiz_id, user_id, moves, since))


async def add_answer(
    db: Connection, quiz_id: int, user_id: int, number: int, answer: Answer, *, overheard: bool, now: int
) -> None:
    values = quiz_id, user_id, number, answer.moves, squares_to_text(answer.route), overheard, now
    await db.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?)", values)
