"""`!help`."""

from typing import get_args

from bot.core.context import Context
from bot.core.registry import Command, Feature
from bot.core.replies import Reply
from bot.core.topic import Audience, Topic
from bot.core.wording import lines
from bot.errors import suggesting
from bot.notation.words import split_words, unknown_word


def read_name(text: str) -> str:
    return " ".join(split_words(text)).lower().removesuffix(" today")


async def _help(ctx: Context, name: str) -> Reply:
    topics = {name: command.topic for name, command in ctx.services.registry.commands.items()}

    def entry(topic: Topic) -> str:
        return f"{ctx.spell(topic.examples[0])}: {topic.summary}"

    if not name:
        groups = [
            [f"**{group}**", *(entry(t) for t in topics.values() if t.audience == group)]
            for group in get_args(Audience)
        ]
        return Reply(lines(*(line for group in groups for line in group)), private=True)
    if not (topic := topics.get(name)):
        with suggesting("help tour"):
            raise unknown_word(name, topics)
    options = [f"**{option}**: {meaning}." for option, meaning in topic.options.items()]
    subcommands = [entry(other) for other in topics.values() if other.name.startswith(f"{name} ")]
    return Reply(
        lines(f"{topic.summary}.", *map(ctx.spell, topic.examples), *options, topic.note, *subcommands), private=True
    )


HELP = Command(
    Topic("help", "More on one command", ("help tour",), {"command": "The command to explain"}, audience="More"),
    read_name,
    _help,
    private=True,
)
FEATURE = Feature([HELP])
