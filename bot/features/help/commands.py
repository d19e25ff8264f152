"""`!help`."""

from typing import get_args

from bot.core.command_help import Audience, CommandHelp
from bot.core.context import Context
from bot.core.registry import Command, Feature
from bot.core.replies import Reply
from bot.errors import suggesting
from bot.notation.words import split_words, unknown_word
from bot.wording import lines


def read_name(text: str) -> str:
    return " ".join(split_words(text)).lower().removesuffix(" today")


async def _help(ctx: Context, name: str) -> Reply:
    topics = {name: command.topic for name, command in ctx.services.registry.commands.items()}

    def entry(help_text: CommandHelp) -> str:
        return f"{ctx.spell(help_text.examples[0])}: {help_text.summary}"

    if not name:
        groups = [
            [f"**{group}**", *(entry(t) for t in topics.values() if t.audience == group)]
            for group in get_args(Audience)
        ]
        return Reply(lines(*(line for group in groups for line in group)), private=True)
    if not (help_text := topics.get(name)):
        with suggesting("help tour"):
            raise unknown_word(name, topics)
    options = [f"**{option}**: {meaning}." for option, meaning in help_text.options.items()]
    subcommands = [entry(other) for other in topics.values() if other.name.startswith(f"{name} ")]
    return Reply(
        lines(f"{help_text.summary}.", *map(ctx.spell, help_text.examples), *options, help_text.note, *subcommands),
        private=True,
    )


HELP = Command(
    CommandHelp(
        "help", "More on one command", ("help tour",), options={"command": "The command to explain"}, audience="More"
    ),
    read_name,
    _help,
    private=True,
)
FEATURE = Feature([HELP])
