"""Practice questions, and tours played by hand."""

from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from bot.discord_app.cog import Cog, keywords
from bot.discord_app.responder import Context


class Training(Cog):
    @commands.command()
    async def practice(self, ctx: Context, *, text: str = "") -> None:
        await self.typed(ctx, "practice", text)

    @app_commands.command(name="practice")
    async def slash_practice(
        self,
        interaction: Interaction,
        mode: Literal["distance", "route", "pieces", "stop"] | None = None,
        blindfold: bool = False,
        answer: str = "",
    ) -> None:
        await self.slashed(interaction, "practice", mode or "", keywords(blindfold=blindfold), answer, private=True)

    @commands.command()
    async def play(self, ctx: Context, *, text: str = "") -> None:
        await self.typed(ctx, "play", text)

    @app_commands.command(name="play")
    async def slash_play(self, interaction: Interaction, start: str = "", size: str | None = None) -> None:
        await self.slashed(interaction, "play", start, keywords(size=size))
