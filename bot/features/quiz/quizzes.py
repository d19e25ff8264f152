"""Each club's quizzes. Their questions and answers are a set, with the same id."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.context import Context
from bot.puzzles import sets
from bot.puzzles.puzzle import Key, Puzzle
from bot.store.database import Connection, insert, rows, text_to_numbers

_NO_REPEAT_QUIZZES = 220  # a club has a quiz a day at most, so this spans 200 days with room for changes of zone


@dataclass(frozen=True)
class Quiz:
    id: int
    club_id: int
    number: int
    opened_at: int
    closes_at: int
    announced: bool
    closed: bool
    questions: Sequence[Puzzle]

    def is_open(self, now: int) -> bool:
        return not self.closed and now < self.closes_at


async def by_id(db: Connection, quiz_id: int) -> Quiz | None:
    return await _load(db, "?", quiz_id)


async def latest(db: Connection, club_id: int, *, skip: int = 0) -> Quiz | None:
    return await _load(db, "(SELECT id FROM quizzes WHERE club_id = ? ORDER BY number DESC LIMIT ?, 1)", club_id, skip)


async def open_now(db: Connection, club_id: int, now: int) -> Quiz | None:
    quiz = await latest(db, club_id)
    return quiz if quiz and quiz.is_open(now) else None


async def _load(db: Connection, id_sql: str, *values: int) -> Quiz | None:
    sql = f"""SELECT id, club_id, z.number, opened_at, closes_at, announced, closed, {sets.PUZZLE_COLUMNS}
              FROM quizzes AS z JOIN questions AS q ON set_id = id WHERE id = {id_sql} ORDER BY q.number"""
    if not (found := await rows(db, sql, *values)):
        return None
    quiz_id, club_id, number, opened_at, closes_at, announced, closed = found[0][:7]
    return Quiz(
        id=quiz_id,
        club_id=club_id,
        number=number,
        opened_at=opened_at,
        closes_at=closes_at,
        announced=announced,
        closed=closed,
        questions=[sets.puzzle_from(r[7:]) for r in found],
    )


async def last_used(db: Connection, club_id: int) -> dict[Key, int]:
    """The recent questions, each with the number of the last quiz that had it."""
    sql = """SELECT z.number, start || ' ' || goals, pieces
             FROM (SELECT id, number FROM quizzes WHERE club_id = ? ORDER BY number DESC LIMIT ?) AS z
             JOIN questions ON set_id = id ORDER BY z.number"""
    found = await rows(db, sql, club_id, _NO_REPEAT_QUIZZES)
    return {(frozenset(text_to_numbers(squares)), pieces): number for number, squares, pieces in found}


async def add(
    db: Connection, club_id: int, number: int, questions: Sequence[Puzzle], period: range, *, announced: bool
) -> Quiz:
    """Open a club's next quiz for that period, and close the one before."""
    await db.execute("UPDATE quizzes SET closed = TRUE WHERE club_id = ? AND number = ?", (club_id, number - 1))
    quiz_id = await sets.add(db, club_id, questions)
    row = {"id": quiz_id, "club_id": club_id, "number": number, "opened_at": period.start, "closes_at": period.stop}
    await insert(db, "quizzes", **row, announced=announced, closed=False)
    return Quiz(**row, announced=announced, closed=False, questions=questions)


async def closed_sets(ctx: Context) -> list[int]:
    sql = "SELECT id FROM quizzes WHERE club_id = ? AND (closed OR closes_at <= ?) ORDER BY number DESC LIMIT ?"
    return [quiz_id for (quiz_id,) in await rows(ctx.db, sql, ctx.club_id, ctx.now(), _NO_REPEAT_QUIZZES)]


async def move_closing(db: Connection, quiz: Quiz, closes_at: int, now: int) -> None:
    """Only of an open quiz: a closed one may have shown its answers."""
    if quiz.is_open(now):
        await db.execute("UPDATE quizzes SET closes_at = ? WHERE id = ?", (closes_at, quiz.id))
        await db.execute("UPDATE posts SET due_at = ? WHERE quiz_id = ? AND kind = 'reveal'", (closes_at, quiz.id))


async def close(db: Connection, quiz_id: int) -> None:
    await db.execute("UPDATE quizzes SET closed = TRUE WHERE id = ?", (quiz_id,))


async def opened_in(db: Connection, club_id: int, period: range) -> list[tuple[int, int, int, int, bool]]:
    """(id, number, opened_at, closes_at, closed), oldest first."""
    sql = """SELECT id, number, opened_at, closes_at, closed FROM quizzes
             WHERE club_id = ? AND opened_at >= ? AND opened_at < ? ORDER BY opened_at"""
    return [
        (row[0], row[1], row[2], row[3], bool(row[4]))
        for row in await rows(db, sql, club_id, period.start, period.stop)
    ]
