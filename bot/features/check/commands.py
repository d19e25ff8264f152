"""`!check`."""

from functools import partial

from bot.core.context import Context
from bot.core.registry import Command, Feature
from bot.core.replies import Reply
from bot.features.check import topics
from bot.features.check.judging import check
from bot.notation.tasks import CHAT_MAX_SIDE


async def _check(ctx: Context, text: str) -> Reply:
    return await ctx.in_worker(partial(check, text, CHAT_MAX_SIDE))


CHECK = Command(topics.CHECK, str, _check, reads_files=True)
FEATURE = Feature([CHECK])
