"""`!check`."""

from contextlib import suppress
from functools import partial

from bot.core.context import Context
from bot.core.registry import Command, Feature
from bot.core.replies import Reply
from bot.core.workers import Busy
from bot.features.check import topics
from bot.features.check.judge import Paste, check
from bot.notation.tasks import CHAT_MAX_SIDE

_SMALL = 1000  # characters, which need not wait behind a search


async def _check(ctx: Context, paste: Paste) -> Reply:
    is_small = len(paste.text) + len(paste.avoid) <= _SMALL
    text, needs_search = await ctx.in_worker(partial(_judged, paste, search=False), quick=is_small)
    if needs_search:
        with suppress(Busy):  # the verdict stands without it
            text, _ = await ctx.in_worker(partial(_judged, paste, search=True))
    return Reply(text)


def _judged(paste: Paste, *, search: bool) -> tuple[str, bool]:
    """Give the reply's text, and whether a search for a way to finish the tour would add to it."""
    report = check(paste, CHAT_MAX_SIDE)
    return report.text(search=search), report.needs_search


CHECK = Command(topics.CHECK, Paste, _check, reads_files=True)
FEATURE = Feature([CHECK])
