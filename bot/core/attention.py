"""The question that each member is looking at, which is where a typed answer goes.

No feature has to report to it. Every reply that shows a question carries an `answer_id`, and is noted here on its way
out.
"""

from typing import NamedTuple

from bot.core.calendar import DAY
from bot.core.context import Context
from bot.core.replies import Reply
from bot.store.database import Connection, select_one

_REMEMBERED_SECONDS = 8 * DAY  # a weekly quiz stays open for seven days


class ShownQuestion(NamedTuple):
    """A question that was put in front of a member."""

    answer_id: str
    shown_at: int


async def looking_at(db: Connection, user_id: int, club_id: int) -> ShownQuestion | None:
    source = "FROM shown_questions WHERE user_id = ? AND club_id = ?"
    return await select_one(db, ShownQuestion, source, user_id, club_id)


async def note_reply(ctx: Context, reply: Reply) -> None:
    """Note the question that a reply shows its member, or that it leaves them with none."""
    if not reply.answer_id and not reply.ends_questions:
        return
    shown = await looking_at(ctx.db, ctx.user_id, ctx.club_id)
    if reply.answer_id == (shown.answer_id if shown else ""):
        return
    async with ctx.services.database.transaction() as db:
        await db.execute("DELETE FROM shown_questions WHERE user_id = ? AND club_id = ?", (ctx.user_id, ctx.club_id))
        if reply.answer_id:
            sql = "INSERT INTO shown_questions (user_id, club_id, answer_id, shown_at) VALUES (?, ?, ?, ?)"
            await db.execute(sql, (ctx.user_id, ctx.club_id, reply.answer_id, ctx.now()))


async def expire(db: Connection, now: int) -> None:
    await db.execute("DELETE FROM shown_questions WHERE shown_at <= ?", (now - _REMEMBERED_SECONDS,))
