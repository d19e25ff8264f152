"""`!practice missed`: the questions that a member got wrong in sets that have closed."""

from typing import NamedTuple

from bot.core.context import Context
from bot.puzzles import sets
from bot.puzzles.puzzle import Puzzle
from bot.store.database import Connection, select_one

MODE = "missed"


class Miss(NamedTuple):
    """A question of an earlier set."""

    set_id: int
    question: int


async def next_miss(ctx: Context) -> tuple[Miss, Puzzle] | None:
    """Find the miss to ask next: one that has been tried least, and of those the latest."""
    closed = [
        set_id
        for feature in ctx.services.registry.features
        if feature.closed_sets
        for set_id in await feature.closed_sets(ctx)
    ]
    source = f"""FROM answers LEFT JOIN retries USING (set_id, user_id, question)
                 WHERE set_id IN ({", ".join(map(str, closed))}) AND user_id = ? AND points = 0 AND mended IS NOT TRUE
                 ORDER BY coalesce(tries, 0), set_id DESC, question LIMIT 1"""
    miss = await select_one(ctx.db, Miss, source, ctx.user_id)
    if not miss:
        return None
    return miss, (await sets.puzzles(ctx.db, miss.set_id))[miss.question - 1]


async def note_retry(db: Connection, user_id: int, miss: Miss, *, mended: bool) -> None:
    sql = """INSERT INTO retries (set_id, user_id, question, tries, mended)
             SELECT id, ?, ?, 1, ? FROM question_sets WHERE id = ?
             ON CONFLICT (set_id, user_id, question) DO UPDATE SET tries = tries + 1, mended = excluded.mended"""
    await db.execute(sql, (user_id, miss.question, mended, miss.set_id))
