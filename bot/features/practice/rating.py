"""Finding a member's level in each kind, for practice in which they name none.

A right answer raises the rating by 1 and a wrong one lowers it by 3, so it rests where three answers in four are right.
"""

from bot.core.preferences import Level
from bot.puzzles.generator import LEVELS
from bot.store.database import Connection, put, rows

_STEPS_A_LEVEL = 6
_FIRST = _STEPS_A_LEVEL - 2  # easy, and normal after two right answers
_HIGHEST = 3 * _STEPS_A_LEVEL - 1


def level_of(rating: int | None) -> Level:
    return LEVELS[(_FIRST if rating is None else rating) // _STEPS_A_LEVEL]


async def by_kind(db: Connection, user_id: int) -> dict[str, int]:
    """Give a member's rating in each kind that they have practised."""
    found = await rows(db, "SELECT kind, rating FROM practice_ratings WHERE user_id = ?", user_id)
    return {row[0]: row[1] for row in found}


async def note_answer(db: Connection, user_id: int, kind: str, *, right: bool) -> None:
    rating = (await by_kind(db, user_id)).get(kind, _FIRST) + (1 if right else -3)
    await put(db, "practice_ratings", user_id=user_id, kind=kind, rating=min(max(rating, 0), _HIGHEST))
