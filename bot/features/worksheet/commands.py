"""`!worksheet`."""

from functools import partial

from bot.core.context import Context
from bot.core.registry import Command, Feature
from bot.core.replies import Reply
from bot.errors import suggesting
from bot.features.worksheet import topics
from bot.features.worksheet.sheets import Sheet, read_sheet, settled, worksheet


async def _worksheet(ctx: Context, sheet: Sheet) -> Reply:
    with suggesting("worksheet 12"):
        sheet = settled(sheet, ctx.services.rng)
    return await ctx.in_worker(partial(worksheet, sheet, ctx.spell))


WORKSHEET = Command(topics.WORKSHEET, read_sheet, _worksheet)
FEATURE = Feature([WORKSHEET])
