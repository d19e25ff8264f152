"""The climb: numbers only, from the easiest question upwards, until three are wrong."""

from collections.abc import Mapping, Sequence
from random import Random

from bot.core.context import Context
from bot.core.preferences import Level
from bot.core.registry import Secret
from bot.features.practice.sql import Plan
from bot.puzzles import sets
from bot.puzzles.generator import MIXED_KINDS, make
from bot.puzzles.kinds.distance import Distance
from bot.puzzles.puzzle import Puzzle
from bot.store.database import Connection, rows

MODE = "climb"
LIVES = 3
_GUARDED_SECONDS = 600  # a climb that was left must not keep the solver from everyone else
_WARM_UP = ((1,), (1, 2), (2, 3))  # the answers of the first distances
_LEVEL_FROM: dict[Level, int] = {"hard": 14, "normal": 7, "easy": 0}  # right answers so far


def next_puzzle(rng: Random, height: int, last: Puzzle | None) -> Puzzle:
    last_used = {last.key: 0} if last else {}
    if height < len(_WARM_UP):
        return make(Distance, rng, "easy", last_used, _WARM_UP[height])
    level = next(level for level, lowest in _LEVEL_FROM.items() if height >= lowest)
    return make(rng.choice([kind for kind in MIXED_KINDS if kind is not type(last)]), rng, level, last_used)


def lives_left(plan: Plan) -> int:
    return LIVES - (plan.asked - plan.correct)


def title(plan: Plan) -> str:
    return f"Climb: height {plan.correct}, {'❤️' * lives_left(plan)}"


async def keep_best(db: Connection, club_id: int, user_id: int, height: int) -> None:
    sql = """INSERT INTO best_climbs (club_id, user_id, height) VALUES (?, ?, ?)
             ON CONFLICT (club_id, user_id) DO UPDATE SET height = max(height, excluded.height)"""
    await db.execute(sql, (club_id, user_id, height))


async def personal_best(db: Connection, user_id: int) -> int:
    [(height,)] = await rows(db, "SELECT max(height) FROM best_climbs WHERE user_id = ?", user_id)
    return height or 0


async def table(ctx: Context) -> dict[int, int]:
    """Give each member's best climb in this club."""
    found = await rows(ctx.db, "SELECT user_id, height FROM best_climbs WHERE club_id = ? AND height", ctx.club_id)
    return {row[0]: row[1] for row in found}


async def secrets(ctx: Context) -> Mapping[str, Sequence[Secret]]:
    asked = await ctx.services.database.read_memoized(_being_asked, ctx.club_id)
    return {"a climb": [puzzle for asked_at, puzzle in asked if abs(ctx.now() - asked_at) < _GUARDED_SECONDS]}


async def _being_asked(db: Connection, club_id: int) -> list[tuple[int, Puzzle]]:
    """List a club's open climb questions with their times, less the warm-up, whose squares others may ask about."""
    sql = f"""SELECT touched_at, {sets.PUZZLE_COLUMNS} FROM questions JOIN (
                  SELECT set_id, touched_at FROM drills WHERE club_id = ? AND mode = 'climb' AND correct >= ?
                  AND NOT EXISTS (SELECT 1 FROM answers WHERE answers.set_id = drills.set_id)
              ) USING (set_id)"""
    return [(asked_at, sets.puzzle_from(row)) for asked_at, *row in await rows(db, sql, club_id, len(_WARM_UP))]
