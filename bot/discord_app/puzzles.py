"""Routes, tours, the checker and help."""

from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from bot.commands.chat import COMMANDS
from bot.commands.context import Caller, Services
from bot.discord_app.cog import Cog, keywords
from bot.discord_app.responder import Context
from bot.replies import Reply, UserError
from bot.textfile import decode

_ATTACHMENT_LIMIT_KB = 64


class Puzzles(Cog):
    @commands.command()
    async def knight(self, ctx: Context, *, text: str = "") -> None:
        await self.typed(ctx, "knight", text)

    @app_commands.command(name="knight")
    async def slash_knight(
        self,
        interaction: Interaction,
        start: str,
        end: str,
        size: str | None = None,
        avoid: str | None = None,
        vs: str | None = None,
        fen: str | None = None,
        safe: bool = False,
        picture: bool = False,
        animate: bool = False,
    ) -> None:
        options = keywords(size=size, avoid=avoid, vs=vs, fen=fen, safe=safe, picture=picture, animate=animate)
        await self.slashed(interaction, "knight", start, end, options)

    @commands.command(name="map")
    async def knight_map(self, ctx: Context, *, text: str = "") -> None:
        await self.typed(ctx, "map", text)

    @app_commands.command(name="map")
    async def slash_map(
        self,
        interaction: Interaction,
        start: str,
        size: str | None = None,
        avoid: str | None = None,
        vs: str | None = None,
        fen: str | None = None,
        safe: bool = False,
        picture: bool = False,
    ) -> None:
        options = keywords(size=size, avoid=avoid, vs=vs, fen=fen, safe=safe, picture=picture)
        await self.slashed(interaction, "map", start, options)

    @commands.command()
    async def tour(self, ctx: Context, *, text: str = "") -> None:
        await self.typed(ctx, "tour", text)

    @app_commands.command(name="tour")
    async def slash_tour(
        self,
        interaction: Interaction,
        start: str = "",
        size: str | None = None,
        end: str | None = None,
        closed: bool = False,
        avoid: str | None = None,
        method: Literal["warnsdorff", "random"] | None = None,
        seed: str | None = None,
        picture: bool = False,
        animate: bool = False,
    ) -> None:
        options = keywords(size=size, to=end, closed=closed, avoid=avoid, seed=seed, picture=picture, animate=animate)
        await self.slashed(interaction, "tour", start, method or "", options)

    @commands.command()
    async def check(self, ctx: Context, *, text: str = "") -> None:
        async def with_attachment(services: Services, caller: Caller, text: str) -> Reply:
            for file in ctx.message.attachments[:1]:  # Discord turns a long paste into a text file
                if file.size > _ATTACHMENT_LIMIT_KB * 1024:
                    raise UserError(f"I read text files of up to {_ATTACHMENT_LIMIT_KB} KB, enough for any grid here.")
                text = f"{decode(await file.read())}\n{text}"
            return await COMMANDS["check"](services, caller, text)

        await self.responder.to_message(ctx, with_attachment, text)

    @app_commands.command(name="check")
    async def slash_check(
        self, interaction: Interaction, route: str, size: str | None = None, avoid: str | None = None
    ) -> None:
        await self.slashed(interaction, "check", f"{route}\n{keywords(size=size, avoid=avoid)}")

    @commands.command(name="help")
    async def explain(self, ctx: Context, *, text: str = "") -> None:
        await self.typed(ctx, "help", text)

    @app_commands.command(name="help")
    async def slash_help(self, interaction: Interaction, command: str = "") -> None:
        await self.slashed(interaction, "help", command, private=True)
