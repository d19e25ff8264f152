"""Running totals. They are written in the same transaction as each answer, so no table needs a club's whole history."""

from collections import Counter
from typing import NamedTuple

from bot.features.quiz import quizzes, streaks
from bot.features.quiz.quizzes import Quiz
from bot.puzzles.attempts import Attempt
from bot.store.database import Connection, rows


class Tallies(NamedTuple):
    """By member."""

    points: Counter[int]
    answered: Counter[int]

    def less(self, other: "Tallies") -> "Tallies":
        return Tallies(self.points - other.points, self.answered - other.answered)

    def table(self) -> dict[int, int]:
        """The points of each member who has answered."""
        return {user_id: self.points[user_id] for user_id in self.answered + self.points}


class Day(NamedTuple):
    user_id: int
    points: int
    streak: int


async def add(
    db: Connection, quiz: Quiz, user_id: int, number: int, *, before: Attempt | None, after: Attempt, now: int
) -> None:
    points = after.points - (before.points if before else 0)
    is_new = before is None
    await db.execute(
        """INSERT INTO quiz_totals (club_id, user_id, moves, points, answered, correct)
             VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (club_id, user_id, moves) DO UPDATE
           SET points = points + excluded.points, answered = answered + excluded.answered,
               correct = correct + excluded.correct""",
        (quiz.club_id, user_id, quiz.questions[number - 1].moves, points, is_new, is_new and points > 0),
    )
    if is_new:
        await db.execute(
            """INSERT INTO kind_totals (club_id, user_id, kind, answered, correct) VALUES (?, ?, ?, 1, ?)
               ON CONFLICT (club_id, user_id, kind) DO UPDATE
               SET answered = answered + 1, correct = correct + excluded.correct""",
            (quiz.club_id, user_id, quiz.questions[number - 1].kind, points > 0),
        )
    streak = best = 0
    if is_new and points:
        streak, best = await streaks.of_member(db, quiz.club_id, user_id, now, before=quiz.number)
        streak, best = streak + 1, max(best, streak + 1)
    await db.execute(
        """INSERT INTO quiz_days (quiz_id, user_id, club_id, points, answered, streak, best)
             VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (quiz_id, user_id) DO UPDATE
           SET points = points + excluded.points, answered = answered + excluded.answered,
               streak = max(streak, excluded.streak), best = max(best, excluded.best)""",
        (quiz.id, user_id, quiz.club_id, points, is_new, streak, best),
    )


async def _tallies(db: Connection, sql: str, *values: object) -> Tallies:
    found = await rows(db, sql, *values)
    return Tallies(Counter({row[0]: row[1] for row in found}), Counter({row[0]: row[2] for row in found}))


async def all_time(db: Connection, club_id: int) -> Tallies:
    return await _tallies(
        db, "SELECT user_id, sum(points), sum(answered) FROM quiz_totals WHERE club_id = ? GROUP BY 1", club_id
    )


async def this_season(db: Connection, club_id: int) -> Tallies:
    past = await _tallies(db, "SELECT user_id, points, answered FROM past_seasons WHERE club_id = ?", club_id)
    return (await all_time(db, club_id)).less(past)


async def in_period(db: Connection, club_id: int, period: range) -> Tallies:
    """Of the quizzes that opened in it."""
    sql = """SELECT user_id, sum(points), sum(answered) FROM quizzes AS z CROSS JOIN quiz_days ON quiz_id = id
             WHERE z.club_id = ? AND opened_at >= ? AND opened_at < ? GROUP BY 1"""
    return await _tallies(db, sql, club_id, period.start, period.stop)


async def held_back(db: Connection, open_quiz: Quiz | None) -> Tallies:
    """Points for an answer typed in the channel would show that it was right, so they wait for the close."""
    sql = "SELECT user_id, sum(points), count(*) FROM answers WHERE set_id = ? AND overheard GROUP BY 1"
    return await _tallies(db, sql, open_quiz.id if open_quiz else None)


async def new_season(db: Connection, club_id: int, now: int) -> None:
    past = (await all_time(db, club_id)).less(await held_back(db, await quizzes.open_now(db, club_id, now)))
    await db.executemany(
        """INSERT OR REPLACE INTO past_seasons (club_id, user_id, points, answered)
             VALUES (?, ?, ?, ?)""",
        [(club_id, user_id, past.points[user_id], answered) for user_id, answered in past.answered.items()],
    )


async def points_of(db: Connection, club_id: int, user_id: int) -> int:
    """Add up a member's points of all time."""
    [(points,)] = await rows(
        db, "SELECT sum(points) FROM quiz_totals WHERE club_id = ? AND user_id = ?", club_id, user_id
    )
    return points or 0


async def by_kind(db: Connection, club_id: int, user_id: int) -> tuple[Counter[str], Counter[str]]:
    """Count a member's right answers and all their answers, by kind of puzzle."""
    sql = "SELECT kind, correct, answered FROM kind_totals WHERE club_id = ? AND user_id = ?"
    correct: Counter[str] = Counter()
    answered: Counter[str] = Counter()
    for kind, right, count in await rows(db, sql, club_id, user_id):
        correct[kind] = right
        answered[kind] = count
    return correct, answered


async def has_played(db: Connection, user_id: int) -> bool:
    return bool(await rows(db, "SELECT 1 FROM quiz_totals WHERE user_id = ? LIMIT 1", user_id))


async def recent_days(db: Connection, club_id: int, user_id: int, since: int) -> dict[int, int | None]:
    """One member's points by quiz id, oldest first; None where they did not play."""
    sql = """SELECT id, points FROM quizzes AS z LEFT JOIN quiz_days ON quiz_id = id AND user_id = ?
             WHERE z.club_id = ? AND opened_at >= ? AND (announced OR points IS NOT NULL) ORDER BY opened_at"""
    return {row[0]: row[1] for row in await rows(db, sql, user_id, club_id, since)}


async def of_quiz(db: Connection, quiz_id: int) -> list[Day]:
    """Best first."""
    sql = "SELECT user_id, points, streak FROM quiz_days WHERE quiz_id = ? ORDER BY points DESC, streak DESC, user_id"
    return [Day(*row) for row in await rows(db, sql, quiz_id)]


async def was_played(db: Connection, quiz_id: int) -> bool:
    return bool(await rows(db, "SELECT 1 FROM quiz_days WHERE quiz_id = ? LIMIT 1", quiz_id))


async def closing_of_last_played(db: Connection, club_id: int, before: int) -> int:
    """When the last quiz before that number that anyone played closed, or 0."""
    sql = """SELECT closes_at FROM quizzes WHERE club_id = ? AND number < ?
             AND EXISTS (SELECT 1 FROM quiz_days WHERE quiz_id = id) ORDER BY number DESC LIMIT 1"""
    return next((closes_at for (closes_at,) in await rows(db, sql, club_id, before)), 0)
