"""`!stats`."""

from bot.core.command_help import CommandHelp
from bot.core.context import Context
from bot.core.registry import Command, Feature
from bot.core.replies import Reply
from bot.notation.words import no_words
from bot.wording import lines


async def _stats(ctx: Context, _: None) -> Reply:
    sentences = [
        line for feature in ctx.services.registry.features if feature.stats for line in await feature.stats(ctx)
    ]
    return Reply(lines(*sentences), private=True)


STATS = Command(
    CommandHelp("stats", "Your points, accuracy and streak", ("stats",), audience="Play"),
    no_words,
    _stats,
    private=True,
)
FEATURE = Feature([STATS])
