"""`!stats`."""

from bot.core.context import Context
from bot.core.registry import Command, Feature
from bot.core.replies import Reply
from bot.core.topic import Topic
from bot.core.wording import lines
from bot.notation.words import no_words


async def _stats(ctx: Context, _: None) -> Reply:
    told = [line for feature in ctx.services.registry.features if feature.stats for line in await feature.stats(ctx)]
    return Reply(lines(*told), private=True)


STATS = Command(
    Topic("stats", "Your points, accuracy and streak", ("stats",), audience="Play"), no_words, _stats, private=True
)
FEATURE = Feature([STATS])
