"""The bot itself: its intents, its start-up, and the events that are not commands."""

import logging
import re
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.commands.chat import error_reply, press
from bot.commands.context import Services
from bot.config import Settings
from bot.discord_app.daily import Daily
from bot.discord_app.messages import AnyButton, submitted_id
from bot.discord_app.puzzles import Puzzles
from bot.discord_app.responder import Responder
from bot.discord_app.training import Training
from bot.notation.words import normalise
from bot.replies import UserError

log = logging.getLogger(__name__)

INTENT_ADVICE = (
    "The message-content intent is off, so in servers only slash commands and mentions work. To turn on `!` commands, "
    "open the developer portal, choose Bot, switch on Message Content Intent, and restart."
)


def invite_link(application_id: int) -> str:
    needed = discord.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        read_message_history=True,
        attach_files=True,
    )
    return discord.utils.oauth_url(application_id, permissions=needed)


def may_read_messages(flags: discord.ApplicationFlags) -> bool:
    return flags.gateway_message_content or flags.gateway_message_content_limited


class Knightbot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, services: Services, **options: Any) -> None:
        # discord.py keeps this very object and reads it when it connects, so setup_hook can still change it.
        self._wanted_intents = discord.Intents(guilds=True, messages=True, message_content=True)
        super().__init__(
            commands.when_mentioned_or(normalise(settings.prefix)),
            intents=self._wanted_intents,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            case_insensitive=True,
            strip_after_prefix=True,
            help_command=None,
            max_messages=None,
            **options,
        )
        self.responder = Responder(settings, services)
        self._mention = re.compile(rf"(<@!?\d+>)\s*(?:{re.escape(normalise(settings.prefix))}|$)")
        self.tree.error(self._on_slash_error)

    async def setup_hook(self) -> None:
        assert self.user
        if not may_read_messages(self.application_flags):
            self._wanted_intents.message_content = False
            self.responder.shown_prefix = f"@{self.user.name} "
            log.warning(INTENT_ADVICE)
        self.add_dynamic_items(AnyButton)
        await self.add_cog(Puzzles(self.responder))
        await self.add_cog(Training(self.responder))
        await self.add_cog(Daily(self, self.responder))
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            log.warning("Could not update the slash commands: status %s, code %s", error.status, error.code)
        log.info("Invite link: %s", invite_link(self.application_id or self.user.id))

    async def on_ready(self) -> None:
        log.info("Ready in %d servers on %d shards", len(self.guilds), len(self.shards))

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot:
            return
        message.content = normalise(message.content)
        if match := self._mention.match(message.content):  # "@Knightbot !tour", or the mention alone
            message.content = f"{match[1]} {message.content[match.end() :] or 'help'}"
        await self.process_commands(message)

    async def on_knightbot_press(self, interaction: discord.Interaction, button_id: str) -> None:
        await self.responder.to_interaction(interaction, press, button_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await self.responder.to_interaction(interaction, press, submitted_id(interaction))

    async def on_command_error(self, ctx: commands.Context[Any], error: commands.CommandError) -> None:
        if not isinstance(error, commands.CommandNotFound):  # that one is likely another bot's command
            await self.responder.send_in_channel(ctx, error_reply(error))

    async def _on_slash_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        unreadable = isinstance(error, app_commands.TransformerError)
        cause = UserError("I cannot use that channel or role. Pick one that I can see.") if unreadable else error
        await self.responder.send_to_interaction(interaction, error_reply(cause))
