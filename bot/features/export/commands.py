"""`/export`."""

import asyncio
from contextlib import aclosing
from datetime import timedelta

from bot.core.calendar import local_day
from bot.core.command_help import CommandHelp
from bot.core.context import Context
from bot.core.registry import Command, Feature
from bot.core.replies import UPLOAD_LIMIT, Attachment, Button, Reply
from bot.errors import UserError
from bot.features.export.spreadsheet import HEADER, Dates, as_csv, read_dates, results
from bot.wording import counted

_SHORTEST_ROW = 60


async def _export(ctx: Context, dates: Dates) -> Reply:
    ctx.require_manager()
    if ctx.caller.heard_by_others:
        button = Button("Get the file", f"export:{dates.words}", primary=True)
        return Reply("The export is private. Only a manager can get it.", buttons=[[button]])
    pages = []
    count = 0
    members = set[int]()
    async with aclosing(results(ctx.services, ctx.club_id, dates, ctx.zone)) as found:
        async for page in found:
            pages.append(page)
            members.update(result.user_id for result in page)
            _check_size(ctx, dates, (count := count + len(page)) * _SHORTEST_ROW)
    if not count:
        raise UserError(f"There are no results {'in those dates' if dates.words else 'here yet'}.")
    names = await ctx.names(members)
    data = bytearray(HEADER)
    for page in pages:
        data += as_csv(page, names, ctx.zone)
        _check_size(ctx, dates, len(data))
        await asyncio.sleep(0)
    text = f"Quiz and homework results: {counted(count, 'row')}, one for each member and set."
    reply = Reply(text, attachment=Attachment("results.csv", bytes(data), text), private=True)
    nameless = sum(name is None for name in names.values())
    if nameless and ctx.caller.server:
        return reply.with_note(
            f"Discord gave me no name for {counted(nameless, 'member')}, so those are blank. "
            "Export again in a minute for more of them."
        )
    return reply


def _check_size(ctx: Context, dates: Dates, size: int) -> None:
    if size > UPLOAD_LIMIT:
        last = dates.last or local_day(ctx.now(), ctx.zone)
        days = min(90, (last - dates.first).days // 2 if dates.first else 90)
        narrower = Dates(last - timedelta(days=days), dates.last)
        raise UserError("That is more than Discord lets me upload, so ask for fewer days.", f"export {narrower.words}")


async def _press_export(ctx: Context, words: str) -> Reply:
    return await _export(ctx, read_dates(words))


EXPORT = Command(
    CommandHelp(
        "export",
        "Results for a spreadsheet",
        ("export", "export from 2027-01-01 to 2027-06-30"),
        options={"from": "The first day, such as 2027-01-01", "to": "The last day, such as 2027-06-30"},
        note="It needs Manage Server, and only you see the file.",
        audience="Run a club",
    ),
    read_dates,
    _export,
    private=True,
)
FEATURE = Feature([EXPORT], {"export": _press_export})
