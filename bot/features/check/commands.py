"""`!check`."""

from functools import partial

from bot.core.context import Context
from bot.core.registry import Command, Feature
from bot.core.replies import Reply
from bot.core.workers import Busy
from bot.features.check import topics
from bot.features.check.judging import Paste, check
from bot.notation.tasks import CHAT_MAX_SIDE

_SMALL = 1000  # characters, which take a few milliseconds at most


async def _check(ctx: Context, paste: Paste) -> Reply:
    job = partial(check, paste, CHAT_MAX_SIDE)
    report = job() if len(paste.text) + len(paste.avoid) <= _SMALL else await ctx.in_worker(job)
    try:
        return Reply(await ctx.in_worker(report.text) if report.needs_search else report.text())
    except Busy:
        return Reply(report.text(search=False))


CHECK = Command(topics.CHECK, Paste, _check, reads_files=True)
FEATURE = Feature([CHECK])
