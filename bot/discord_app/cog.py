"""What the cogs share."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.commands.chat import COMMANDS
from bot.discord_app.responder import Context, Responder
from bot.topics import OPTIONS, TOPICS


class Cog(commands.Cog):
    """A prefix command passes its words on as one string. Its slash twin spells its options out as the same words."""

    def __init__(self, responder: Responder) -> None:
        self.responder = responder
        for command in self.walk_app_commands():
            if isinstance(command, app_commands.Command):
                command.description = TOPICS[command.qualified_name.removesuffix(" today")].summary
                app_commands.describe(**{option.name: OPTIONS[option.name] for option in command.parameters})(command)

    async def typed(self, ctx: Context, name: str, text: str) -> None:
        await self.responder.to_message(ctx, COMMANDS[name], text)

    async def slashed(self, interaction: discord.Interaction, name: str, *words: str, private: bool = False) -> None:
        await self.responder.to_interaction(interaction, COMMANDS[name], " ".join(words).strip(), private=private)


def keywords(**options: str | bool | None) -> str:
    """keywords(avoid="b3", safe=True, fen=None) is "avoid b3 safe"."""
    return " ".join(name if value is True else f"{name} {value}" for name, value in options.items() if value)
