"""`!worksheet`."""

from dataclasses import replace
from functools import partial

from bot.core.buttons import check_same
from bot.core.calendar import ABANDONED_AFTER
from bot.core.context import Context
from bot.core.registry import Action, Command, Feature
from bot.core.replies import Button, Reply
from bot.errors import UserError, suggesting
from bot.features.worksheet import topics
from bot.features.worksheet.sheets import (
    Contents,
    Sheet,
    contents_of,
    draft_of,
    new_contents,
    read_sheet,
    settled,
    worksheet,
)
from bot.language import _
from bot.puzzles import sets
from bot.store.database import Connection, insert, rows
from bot.wording import lines


async def _worksheet(ctx: Context, sheet: Sheet) -> Reply:
    with suggesting("worksheet 12"):
        sheet = settled(sheet, ctx.services.rng)
    if sheet.homework is None and not sheet.positions:
        contents = new_contents(sheet, await draft_of(sheet).finish_in_worker(ctx))
        return await ctx.in_set_worker(partial(worksheet, sheet, contents, ctx.spell))
    ctx.require_coach()
    contents = await _own_contents(ctx, sheet) if sheet.positions else await homework_contents(ctx, sheet)
    if ctx.caller.heard_by_others:
        button = Button(
            _("Get the file"), f"{contents.button_id} {sheet.paper}{' pupils' if sheet.pupils_only else ''}"
        )
        text = lines(_("The worksheet is private. Only its coach can get it."), *contents.notes)
        return Reply(text, buttons=[[replace(button, primary=True)]])
    return await _in_private(ctx, sheet, contents)


async def _in_private(ctx: Context, sheet: Sheet, contents: Contents) -> Reply:
    return replace(await ctx.in_set_worker(partial(worksheet, sheet, contents, ctx.spell)), private=True)


async def homework_contents(ctx: Context, sheet: Sheet, id_in_button: str = "") -> Contents:
    """Give the contents of the set of homework that a sheet names."""
    find = next(feature.homework for feature in ctx.services.registry.features if feature.homework)
    found = await find(ctx, sheet.homework or None)
    check_same(found.id, id_in_button)
    return Contents(
        await sets.puzzles(ctx.db, found.id),
        subtitle=_("homework {number}", number=found.number),
        button_id=f"homeworksheet:{found.number}:{found.id}:",
        name=found.name,
    )


async def _press_homework_sheet(ctx: Context, number: int, set_id: int, words: str) -> Reply:
    ctx.require_coach()
    sheet = replace(read_sheet(words), homework=number)
    return await _in_private(ctx, sheet, await homework_contents(ctx, sheet, str(set_id)))


async def _own_contents(ctx: Context, sheet: Sheet) -> Contents:
    """Read a coach's positions, and store them in place of their last here, for the buttons to find."""
    with suggesting("worksheet a1 h8; g1 fork vs Ke8 Ra8"):
        contents = await ctx.in_set_worker(partial(contents_of, sheet))
    async with ctx.transaction() as db:
        await sets.delete_own(db, "own_sheets", ctx.user_id, ctx.club_id)
        set_id = await sets.add(db, ctx.club_id, contents.puzzles, user_id=ctx.user_id)
        await insert(db, "own_sheets", set_id=set_id, made_at=ctx.now())
    return contents._replace(button_id=f"ownsheet:{set_id}:")


async def _press_own_sheet(ctx: Context, set_id: int, words: str) -> Reply:
    ctx.require_coach()
    sql = "SELECT 1 FROM own_sheets JOIN question_sets ON id = set_id WHERE id = ? AND user_id = ? AND club_id = ?"
    if not await rows(ctx.db, sql, set_id, ctx.user_id, ctx.club_id):
        raise UserError(_("I keep only your own latest positions, for a week. Send them again."))
    contents = Contents(await sets.puzzles(ctx.db, set_id), subtitle="", button_id=f"ownsheet:{set_id}:")
    return await _in_private(ctx, read_sheet(words), contents)


async def _expire(db: Connection, now: int) -> None:
    sql = "DELETE FROM question_sets WHERE id IN (SELECT set_id FROM own_sheets WHERE made_at <= ?)"
    await db.execute(sql, (now - ABANDONED_AFTER,))


WORKSHEET = Command(topics.WORKSHEET, read_sheet, _worksheet, reads_files=True)
FEATURE = Feature(
    [WORKSHEET],
    {
        "ownsheet": Action(_press_own_sheet, takes=(int, str)),
        "homeworksheet": Action(_press_homework_sheet, takes=(int, int, str)),
    },
    expire=_expire,
)
