"""`!stats`."""

from bot.core.command_help import CommandHelp
from bot.core.context import Context
from bot.core.registry import Command, Feature
from bot.core.replies import Reply, command_button
from bot.notation.words import no_words
from bot.wording import lines


async def _stats(ctx: Context, _: None) -> Reply:
    parts = [await feature.stats(ctx) for feature in ctx.services.registry.features if feature.stats]
    text = "\n\n".join(lines(*part) for part in parts if part)
    buttons = [command_button("Practise", "practice mixed", primary=True), command_button("Table", "leaderboard week")]
    return Reply(text, buttons=[buttons], private=True)


STATS = Command(
    CommandHelp("stats", "Your points, accuracy and streak", ("stats",), audience="Play"),
    no_words,
    _stats,
    aliases=["streak"],
    private=True,
)
FEATURE = Feature([STATS])
