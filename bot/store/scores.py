"""Scores, always worked out from the answers.

Points for an answer typed in the channel would tell its readers that it was right. So what others may see leaves
those answers out while their quiz is open: pass the present as `shared_at`, or None for the member's own eyes.
"""

from typing import NamedTuple

from bot.store.database import Connection, rows

_VISIBLE = "NOT (overheard AND closes_at > coalesce(?, closes_at))"


class Standing(NamedTuple):
    place: int
    user_id: int
    points: int


class Accuracy(NamedTuple):
    distance: int
    right: int
    asked: int


async def standings(db: Connection, club_id: int, user_id: int, *, since: int, shared_at: int | None) -> list[Standing]:
    """The top ten, and the user's own row if it is further down."""
    sql = f"""
        SELECT place, user_id, total FROM (
            SELECT user_id, sum(points) AS total, rank() OVER (ORDER BY sum(points) DESC) AS place,
                   row_number() OVER (ORDER BY sum(points) DESC, user_id) AS line
            FROM scored_answers WHERE club_id = ? AND opened_at >= ? AND {_VISIBLE} GROUP BY user_id
        ) WHERE line <= 10 OR user_id = ? ORDER BY line"""
    return [Standing(*row) for row in await rows(db, sql, club_id, since, shared_at, user_id)]


async def totals(db: Connection, club_id: int, user_id: int, *, shared_at: int | None) -> tuple[int, int, int]:
    """(points, questions right, questions answered)"""
    sql = f"""SELECT total(points), total(points > 0), count(*) FROM scored_answers
              WHERE club_id = ? AND user_id = ? AND {_VISIBLE}"""
    [(points, right, answered)] = await rows(db, sql, club_id, user_id, shared_at)
    return int(points), int(right), answered


async def accuracy(db: Connection, club_id: int, user_id: int, *, shared_at: int | None) -> list[Accuracy]:
    """Others see nothing of an open quiz here, however it was answered: its distances are its answers."""
    sql = """SELECT distance, sum(points > 0), count(*) FROM scored_answers
             WHERE club_id = ? AND user_id = ? AND closes_at <= coalesce(?, closes_at) GROUP BY 1 ORDER BY 1"""
    return [Accuracy(*row) for row in await rows(db, sql, club_id, user_id, shared_at)]


async def solved_history(db: Connection, club_id: int, user_id: int, *, now: int, shared_at: int | None) -> list[bool]:
    """Whether the user got a question right, for each quiz that counts towards a streak, oldest first."""
    sql = f"""
        SELECT solved FROM (
            SELECT *, EXISTS (
                SELECT 1 FROM scored_answers WHERE quiz_id = quiz.id AND user_id = ? AND points AND {_VISIBLE}
            ) AS solved FROM quizzes AS quiz WHERE club_id = ?
        ) WHERE solved OR (announced AND closes_at <= ?) ORDER BY number"""
    return [bool(solved) for (solved,) in await rows(db, sql, user_id, shared_at, club_id, now)]


async def guesses(db: Connection, quiz_id: int) -> list[tuple[int, int | None, int]]:
    """(question, guess, how many made it)"""
    sql = "SELECT question, moves, count(*) FROM answers WHERE quiz_id = ? GROUP BY 1, 2 ORDER BY 1, 2 NULLS LAST"
    return [(question, guess, count) for question, guess, count in await rows(db, sql, quiz_id)]


async def players(db: Connection, quiz_id: int) -> list[tuple[int, int, int]]:
    """(user, questions right, points), best first."""
    sql = """SELECT user_id, sum(points > 0), sum(points) FROM scored_answers WHERE quiz_id = ?
             GROUP BY user_id ORDER BY 3 DESC, 1"""
    return [(user_id, right, points) for user_id, right, points in await rows(db, sql, quiz_id)]
