"""The question that each member last had in front of them, which is the evidence for where a typed answer goes.

No feature has to report to it. Every reply that shows a question carries an `answer_id`, and is noted here on its way
out.
"""

from typing import NamedTuple

from bot.core.calendar import DAY
from bot.core.context import Context
from bot.core.replies import Reply
from bot.store.database import Connection, put, rows, select_one

_LATELY_SECONDS = 1800
_RENEWED_AFTER_SECONDS = 60  # so that a ride does not need a second write for each hop
_REMEMBERED_SECONDS = 8 * DAY  # a weekly quiz stays open for seven days


class ShownQuestion(NamedTuple):
    """A question that was put in front of a member."""

    answer_id: str
    shown_at: int  # or when it ended
    has_ended: bool  # or takes no typed answer, as a tour by hand
    view_id: str = ""


def is_lately(instant: float, now: int) -> bool:
    """Say whether an instant is within the half hour in which a member may still mean its question."""
    return abs(now - instant) < _LATELY_SECONDS


async def last_shown(db: Connection, user_id: int, club_id: int) -> ShownQuestion | None:
    """Give a member's last question. After a restore nobody's is known, so each has had one that has ended."""
    source = "FROM shown_questions WHERE user_id = ? AND club_id = ?"
    if shown := await select_one(db, ShownQuestion, source, user_id, club_id):
        return shown
    for (restored_at,) in await rows(db, "SELECT restored_at FROM restores"):
        return ShownQuestion("", restored_at, has_ended=True)
    return None


async def note_reply(ctx: Context, reply: Reply) -> None:
    """Note the question that a reply shows its member, or that their last has ended."""
    is_a_game = bool(reply.view_id) and not ctx.caller.is_piped
    if not reply.answer_id and not is_a_game and not reply.ends_questions:
        return
    last = await last_shown(ctx.db, ctx.user_id, ctx.club_id)
    if reply.answer_id or is_a_game:
        shown = ShownQuestion(reply.answer_id, ctx.now(), has_ended=not reply.answer_id, view_id=reply.view_id)
    elif last and not last.has_ended:
        shown = ShownQuestion(last.answer_id, ctx.now(), has_ended=True)
    else:
        return
    is_same = last is not None and last._replace(shown_at=shown.shown_at) == shown
    if last and is_same and abs(ctx.now() - last.shown_at) < _RENEWED_AFTER_SECONDS:
        return
    async with ctx.services.database.transaction() as db:
        await put(db, "shown_questions", user_id=ctx.user_id, club_id=ctx.club_id, **shown._asdict())


async def expire(db: Connection, now: int) -> None:
    await db.execute("DELETE FROM shown_questions WHERE shown_at <= ?", (now - _REMEMBERED_SECONDS,))
    await db.execute("DELETE FROM restores WHERE restored_at <= ?", (now - _REMEMBERED_SECONDS,))
