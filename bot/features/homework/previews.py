"""A set that only its coach can see, to drop questions from before it is posted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.core.calendar import ABANDONED_AFTER
from bot.core.context import Context
from bot.core.registry import Action
from bot.core.replies import Button, Reply, button_rows
from bot.errors import UserError
from bot.features.homework import sql
from bot.features.homework.assignment import MOST
from bot.features.homework.creation import publish
from bot.features.homework.pages import page_of
from bot.features.homework.pupils import answer_card
from bot.language import _, plural
from bot.puzzles import sets
from bot.puzzles.puzzle import Puzzle
from bot.store.database import Connection, insert, numbers_to_text, select_one, text_to_numbers
from bot.wording import lines

_MOST_NOTES = 8


class _Preview(NamedTuple):
    set_id: int
    kind: str
    name: str
    role_id: int
    due_at: int | None
    dropped: str


async def begin(ctx: Context, puzzles: Sequence[Puzzle], plan: sql.Plan, notes: Sequence[str]) -> Reply:
    """Store a preview in place of the coach's last one here, and open it. Questions past a set's size start dropped."""
    dropped = range(MOST + 1, len(puzzles) + 1)
    async with ctx.transaction() as db:
        await sets.delete_own(db, "previews", ctx.user_id, ctx.club_id)
        set_id = await sets.add(db, ctx.club_id, puzzles, user_id=ctx.user_id)
        await insert(
            db, "previews", set_id=set_id, made_at=ctx.now(), dropped=numbers_to_text(dropped), **plan._asdict()
        )
    note = lines(
        *notes[:_MOST_NOTES],
        _("A set holds {most} questions, so the later ones start dropped.", most=MOST) if dropped else "",
    )
    if ctx.caller.heard_by_others:
        text = plural(
            "Nothing is posted yet. Only its coach can open this preview of {count} question.",
            "Nothing is posted yet. Only its coach can open this preview of {count} questions.",
            len(puzzles),
        )
        return Reply(lines(text, note), buttons=[[Button(_("See the preview"), f"hwpreview:{set_id}:1", primary=True)]])
    screen = await _screen(ctx, set_id, 1)
    return replace(screen, text=lines(note, screen.text))


async def _own_preview(ctx: Context, db: Connection, set_id: int) -> _Preview:
    ctx.require_coach()
    source = "FROM previews JOIN question_sets ON id = set_id WHERE id = ? AND user_id = ? AND club_id = ?"
    preview = await select_one(db, _Preview, source, set_id, ctx.user_id, ctx.club_id)
    if not preview:
        raise UserError(_("That preview is posted, replaced or someone else's."), "homework list")
    return preview


async def _screen(ctx: Context, set_id: int, number: int) -> Reply:
    preview = await _own_preview(ctx, ctx.db, set_id)
    page = page_of(await sets.puzzles(ctx.db, set_id), number, 1)
    dropped = text_to_numbers(preview.dropped)
    title = _("Preview: question {number} of {count}", number=page.number, count=page.count)
    choice = Button(_("Drop"), f"hwdrop:{set_id}:{page.number}")
    if page.number in dropped:
        title = _("Preview: question {number} of {count}, dropped", number=page.number, count=page.count)
        choice = Button(_("Keep"), f"hwkeep:{set_id}:{page.number}")
    kept = page.count - len(dropped)
    post = [Button(plural("Post {count} question", "Post {count} questions", kept), f"hwpost:{set_id}")] if kept else []
    reply = await answer_card(ctx, page.items[0], title)
    return replace(reply, buttons=button_rows([*page.turns(f"hwturn:{set_id}"), choice], post))


async def _press_drop(ctx: Context, set_id: int, number: int) -> Reply:
    async with ctx.transaction() as db:
        preview = await _own_preview(ctx, db, set_id)
        number = page_of(await sets.puzzles(db, set_id), number, 1).number
        await _save_dropped(db, set_id, {*text_to_numbers(preview.dropped), number})
    return await _screen(ctx, set_id, number + 1)


async def _press_keep(ctx: Context, set_id: int, number: int) -> Reply:
    async with ctx.transaction() as db:
        preview = await _own_preview(ctx, db, set_id)
        dropped = set(text_to_numbers(preview.dropped)) - {number}
        if len(await sets.puzzles(db, set_id)) - len(dropped) > MOST:
            raise UserError(_("A set holds {most} questions, so drop another first.", most=MOST))
        await _save_dropped(db, set_id, dropped)
    return await _screen(ctx, set_id, number)


async def _save_dropped(db: Connection, set_id: int, dropped: set[int]) -> None:
    await db.execute("UPDATE previews SET dropped = ? WHERE set_id = ?", (numbers_to_text(sorted(dropped)), set_id))


async def _press_post(ctx: Context, set_id: int) -> Reply:
    async with ctx.transaction() as db:
        preview = await _own_preview(ctx, db, set_id)
        dropped = text_to_numbers(preview.dropped)
        puzzles = await sets.puzzles(db, set_id)
        kept = [puzzle for number, puzzle in enumerate(puzzles, start=1) if number not in dropped]
        if not kept:
            raise UserError(_("Every question is dropped, so keep one first."))
        if preview.due_at and preview.due_at <= ctx.now():
            raise UserError(_("Its due date has passed, so set it again with a later one."))
        if ctx.caller.server and preview.role_id:
            ctx.caller.server.check_can_post(ctx.caller.channel_id, preview.role_id)
        await sets.remove(db, set_id)
        return await publish(ctx, db, kept, sql.Plan(preview.kind, preview.name, preview.role_id, preview.due_at))


async def expire(db: Connection, now: int) -> None:
    statement = "DELETE FROM question_sets WHERE id IN (SELECT set_id FROM previews WHERE made_at <= ?)"
    await db.execute(statement, (now - ABANDONED_AFTER,))


BUTTONS: dict[str, Action] = {
    "hwpreview": Action(_screen, takes=(int, int)),
    "hwturn": Action(_screen, takes=(int, int), edits=True),
    "hwdrop": Action(_press_drop, takes=(int, int), edits=True),
    "hwkeep": Action(_press_keep, takes=(int, int), edits=True),
    "hwpost": Action(_press_post, takes=(int,)),
}
