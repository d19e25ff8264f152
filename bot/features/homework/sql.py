"""Each club's homework. Its questions and answers are a set, with the same id."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from bot.core.registry import Result
from bot.puzzles import sets
from bot.puzzles.puzzle import Puzzle
from bot.store.database import Connection, rows


class Homework(NamedTuple):
    """One set of homework, less its questions."""

    id: int
    club_id: int
    number: int
    title: str
    set_at: int
    due_at: int | None
    closed: bool

    def is_open(self, now: int) -> bool:
        return not self.closed and (self.due_at is None or now < self.due_at)


async def _select(db: Connection, condition: str, *values: int) -> list[Homework]:
    return [Homework(*row) for row in await rows(db, f"SELECT * FROM homework WHERE {condition}", *values)]


async def by_id(db: Connection, set_id: int) -> Homework | None:
    return next(iter(await _select(db, "id = ?", set_id)), None)


async def by_number(db: Connection, club_id: int, number: int) -> Homework | None:
    return next(iter(await _select(db, "club_id = ? AND number = ?", club_id, number)), None)


async def newest(db: Connection, club_id: int, limit: int) -> list[Homework]:
    return await _select(db, "club_id = ? ORDER BY number DESC LIMIT ?", club_id, limit)


async def still_open(db: Connection, club_id: int, now: int) -> list[Homework]:
    return await _select(
        db, "club_id = ? AND NOT closed AND coalesce(due_at > ?, TRUE) ORDER BY number DESC", club_id, now
    )


async def unclosed(db: Connection, club_id: int) -> list[tuple[Homework, list[Puzzle]]]:
    return [
        (work, await sets.puzzles(db, work.id)) for work in await _select(db, "club_id = ? AND NOT closed", club_id)
    ]


async def add(
    db: Connection, club_id: int, puzzles: Sequence[Puzzle], *, title: str, now: int, due_at: int | None
) -> Homework:
    await db.execute("UPDATE homework SET closed = TRUE WHERE club_id = ? AND due_at <= ?", (club_id, now))
    number = max((work.number for work in await newest(db, club_id, 1)), default=0) + 1
    work = Homework(
        id=await sets.add(db, club_id, puzzles),
        club_id=club_id,
        number=number,
        title=title,
        set_at=now,
        due_at=due_at,
        closed=False,
    )
    await db.execute(
        """INSERT INTO homework (id, club_id, number, title, set_at, due_at, closed)
             VALUES (?, ?, ?, ?, ?, ?, ?)""",
        work,
    )
    return work


async def close(db: Connection, set_id: int) -> None:
    await db.execute("UPDATE homework SET closed = TRUE WHERE id = ?", (set_id,))


async def results(db: Connection, club_id: int, period: range, now: int) -> AsyncIterator[list[Result]]:
    for work in await _select(
        db, "club_id = ? AND set_at >= ? AND set_at < ? ORDER BY number", club_id, period.start, period.stop
    ):
        points = await sets.points_by_member(db, work.id)
        yield [Result("homework", work.number, work.set_at, user_id, row) for user_id, row in points.items()]


async def record_of(db: Connection, club_id: int, user_id: int) -> tuple[int, int, int]:
    """Count the sets that a pupil has begun, their answers, and their right answers."""
    sql = """SELECT count(DISTINCT id), count(*), total(points > 0)
             FROM homework CROSS JOIN answers ON set_id = id AND user_id = ? WHERE club_id = ?"""
    [(begun, answered, correct)] = await rows(db, sql, user_id, club_id)
    return begun, answered, int(correct)
