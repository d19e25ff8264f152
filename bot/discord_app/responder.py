"""Runs a command for a message or an interaction, and delivers its reply."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord
from discord.ext import commands

from bot.commands.chat import Command, guarded
from bot.commands.context import Caller, Services
from bot.config import Settings
from bot.discord_app.channels import DiscordServer
from bot.discord_app.limits import Pacer, UserLimit
from bot.discord_app.messages import message_parts, modal_for
from bot.replies import Reply, counted

log = logging.getLogger(__name__)

Context = commands.Context[commands.AutoShardedBot]

_DEFER_AFTER_SECONDS = 0.3  # mistakes are found sooner, so they stay private; Discord's deadline is 3 s
_PRESSES_PER_COMMAND = 3  # playing a tour is 63 quick presses


class Responder:
    def __init__(self, settings: Settings, services: Services) -> None:
        self.services, self.pacer = services, Pacer()
        self.shown_prefix = settings.prefix  # what examples in replies start with
        rate, seconds = settings.rate_limit.commands, settings.rate_limit.seconds
        self._commands = UserLimit(rate, seconds, services.clock)
        self._presses = UserLimit(rate * _PRESSES_PER_COMMAND, seconds, services.clock)

    async def to_message(self, ctx: Context, work: Command, text: str, *, quote: bool = True) -> None:
        caller = Caller(ctx.author.id)
        if ctx.guild and isinstance(ctx.author, discord.Member):
            manages, server = ctx.author.guild_permissions.manage_guild, DiscordServer(ctx.guild, ctx.channel.id)
            caller = Caller(ctx.author.id, ctx.guild.id, manages, heard_by_others=True, server=server)
        if reply := await self._run(self._commands, work, caller, text):
            await self.send_in_channel(ctx, reply, quote=quote)

    async def to_interaction(
        self, interaction: discord.Interaction, work: Command, text: str, *, private: bool = False
    ) -> None:
        """`private` says what a slow slash command's reply will be, which a deferral has to fix in advance."""
        is_slash = interaction.type is discord.InteractionType.application_command
        caller = Caller(interaction.user.id)
        if server_id := interaction.guild_id:
            manages = interaction.permissions.manage_guild or interaction.permissions.administrator
            server = DiscordServer(interaction.client.get_guild(server_id), interaction.channel_id or 0)
            caller = Caller(interaction.user.id, server_id, manages, server=server)
        task = asyncio.create_task(self._run(self._commands if is_slash else self._presses, work, caller, text))
        await asyncio.wait([task], timeout=_DEFER_AFTER_SECONDS)
        if not task.done():
            try:
                await interaction.response.defer(ephemeral=private, thinking=is_slash)
            except discord.HTTPException as error:
                log.warning("Could not defer an interaction: status %s, code %s", error.status, error.code)
        if reply := await task:
            await self.send_to_interaction(interaction, reply)

    async def _run(self, limit: UserLimit, work: Command, caller: Caller, text: str) -> Reply | None:
        if not (wait := limit.wait_needed(caller.user_id)):
            return await guarded(work(self.services, caller, text))
        if limit.should_warn(caller.user_id):
            return Reply(f"That's too fast for me. Try again in {counted(math.ceil(wait), 'second')}.", private=True)
        return None

    async def send_in_channel(self, ctx: Context, reply: Reply, *, quote: bool = True) -> None:
        permissions = ctx.bot_permissions
        if not (permissions.send_messages_in_threads if _in_thread(ctx) else permissions.send_messages):
            log.warning("Cannot reply in channel %s: no permission to send messages", ctx.channel.id)
            return

        async def send(fitted: Reply, plainly: bool) -> None:
            parts = message_parts(fitted)
            if permissions.read_message_history and quote and not plainly:
                parts["reference"] = ctx.message.to_reference(fail_if_not_exists=False)
            self.pacer.count_request()
            await ctx.send(**parts, nonce=ctx.message.id)  # so that a retry cannot answer twice

        await self._deliver(send, reply, can_attach=permissions.attach_files)

    async def send_to_interaction(self, interaction: discord.Interaction, reply: Reply) -> None:
        async def send(fitted: Reply, plainly: bool) -> None:
            parts, response = message_parts(fitted), interaction.response
            if fitted.form and not response.is_done():
                await response.send_modal(modal_for(fitted.form))
            elif fitted.edits and interaction.message and not fitted.attachment and not plainly:
                edit = interaction.edit_original_response if response.is_done() else response.edit_message
                await edit(content=parts["content"], view=parts.get("view"))
            elif response.is_done():
                await interaction.followup.send(**parts, ephemeral=fitted.private)
            else:
                await response.send_message(**parts, ephemeral=fitted.private)

        await self._deliver(send, reply, can_attach=True)

    async def _deliver(self, send: Callable[[Reply, bool], Awaitable[None]], reply: Reply, *, can_attach: bool) -> None:
        """If Discord refuses the reply, try once more in the plainest form."""
        reply = self.with_shown_prefix(reply)
        try:
            try:
                await send(reply.fitted(can_attach=can_attach), False)
            except (discord.Forbidden, discord.NotFound):
                await send(reply.fitted(can_attach=False), True)
            except discord.DiscordServerError:  # discord.py does not retry a 503
                await send(reply.fitted(can_attach=can_attach), False)
        except discord.HTTPException as error:
            log.warning("Could not send a reply: status %s, code %s", error.status, error.code)

    def with_shown_prefix(self, reply: Reply) -> Reply:
        if self.shown_prefix == "!":
            return reply
        return replace(reply, text=reply.text.replace("`!", f"`{self.shown_prefix}"))


def _in_thread(ctx: Context) -> bool:
    return isinstance(ctx.channel, discord.Thread)
