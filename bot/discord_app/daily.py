"""The daily quiz's commands, its timer, and the events that bear on it."""

from contextlib import suppress
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.ext import commands, tasks

from bot.commands.chat import COMMANDS
from bot.daily.scheduler import Scheduler
from bot.discord_app.channels import DiscordChannels
from bot.discord_app.cog import Cog, keywords
from bot.discord_app.responder import Context, Responder
from bot.notation.times import suggest_zones
from bot.store import outbox, retention

_AUTOCOMPLETE_LIMIT = 25


class Daily(Cog):
    slash_quiz = app_commands.Group(name="quiz", description="The daily knight-distance quiz")

    def __init__(self, bot: commands.AutoShardedBot, responder: Responder) -> None:
        super().__init__(responder)
        self._bot, self._services = bot, responder.services
        channels = DiscordChannels(bot, responder.pacer)
        self.scheduler = Scheduler(self._services.database, channels, self._services.now, self._services.rng)

    async def cog_load(self) -> None:
        self._tick.start()

    async def cog_unload(self) -> None:
        self._tick.cancel()
        await self.scheduler.finish(cancel=True)

    @tasks.loop(seconds=1)
    async def _tick(self) -> None:
        await self.scheduler.tick()

    @commands.command()
    async def quiz(self, ctx: Context, *, text: str = "") -> None:
        await self.typed(ctx, "quiz", text)

    @slash_quiz.command(name="today")
    async def slash_today(self, interaction: Interaction) -> None:
        await self.slashed(interaction, "quiz")

    @slash_quiz.command(name="results")
    async def slash_results(self, interaction: Interaction) -> None:
        await self.slashed(interaction, "quiz", "results")

    @slash_quiz.command(name="setup")
    async def slash_setup(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | discord.Thread,
        time: str,
        zone: str = "",
        weekdays: bool = False,
        role: discord.Role | None = None,
    ) -> None:
        ping = role.mention if role else ""
        await self.slashed(interaction, "quiz", "setup", channel.mention, time, zone, keywords(weekdays=weekdays), ping)

    @slash_setup.autocomplete("zone")
    async def _zones(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [app_commands.Choice(name=zone, value=zone) for zone in suggest_zones(typed, _AUTOCOMPLETE_LIMIT)]

    @slash_quiz.command(name="status")
    async def slash_status(self, interaction: Interaction) -> None:
        await self.slashed(interaction, "quiz", "status")

    @slash_quiz.command(name="off")
    async def slash_off(self, interaction: Interaction) -> None:
        await self.slashed(interaction, "quiz", "off")

    @commands.command()
    async def answer(self, ctx: Context, *, text: str = "") -> None:
        try:
            await self.responder.to_message(ctx, COMMANDS["answer"], text, quote=False)  # a quote would repeat it
        finally:
            if ctx.guild and ctx.bot_permissions.manage_messages:
                self.responder.pacer.count_request()
                with suppress(discord.HTTPException):
                    await ctx.message.delete()

    @app_commands.command(name="answer")
    async def slash_answer(
        self, interaction: Interaction, answer: str, question: app_commands.Range[int, 1, 3] | None = None
    ) -> None:
        await self.slashed(interaction, "answer", f"q{question}" if question else "", answer, private=True)

    @commands.command()
    async def leaderboard(self, ctx: Context, *, text: str = "") -> None:
        await self.typed(ctx, "leaderboard", text)

    @app_commands.command(name="leaderboard")
    async def slash_leaderboard(
        self, interaction: Interaction, period: Literal["week", "month", "all"] = "all"
    ) -> None:
        await self.slashed(interaction, "leaderboard", period)

    @commands.command()
    async def stats(self, ctx: Context, *, text: str = "") -> None:
        await self.typed(ctx, "stats", text)

    @app_commands.command(name="stats")
    async def slash_stats(self, interaction: Interaction) -> None:
        await self.slashed(interaction, "stats", private=True)

    @commands.command()
    async def forgetme(self, ctx: Context, *, text: str = "") -> None:
        await self.typed(ctx, "forgetme", text)

    @app_commands.command(name="forgetme")
    async def slash_forgetme(self, interaction: Interaction) -> None:
        await self.slashed(interaction, "forgetme", private=True)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """A server that is down is still listed, as unavailable, so an outage never counts as a removal."""
        async with self._services.database.transaction() as db:
            await retention.note_membership(db, {guild.id for guild in self._bot.guilds}, self._services.now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        async with self._services.database.transaction() as db:
            await retention.note_joined(db, [guild.id])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        async with self._services.database.transaction() as db:
            await retention.note_removed(db, [guild.id], self._services.now())

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    async def _on_permissions_change(self, before: object, after: discord.abc.GuildChannel | discord.Role) -> None:
        """An admin may just have mended what blocked today's post."""
        post = await outbox.latest(self._services.database.reader, after.guild.id)
        if post and post.failures and not post.message_id:
            async with self._services.database.transaction() as db:
                await outbox.retry_now(db, after.guild.id, self._services.now())
