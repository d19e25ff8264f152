"""Commands typed in a message, after the prefix or a mention of the bot. In a DM, every message is one."""

import re
from collections import Counter, OrderedDict
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.core import attention
from bot.core.context import Context
from bot.core.dispatch import (
    Work,
    begins_with_own_name,
    club_preferences,
    find_command,
    is_welcome,
    run_typed,
)
from bot.core.preferences import Preferences
from bot.core.registry import Command
from bot.core.replies import Reply
from bot.discord_app.attachments import is_media, text_of
from bot.discord_app.delivery import reply_in_channel
from bot.discord_app.responder import Responder
from bot.discord_app.retries import IN_TRANSIT, within
from bot.errors import UserError
from bot.features.help.suggestions import not_a_command, offers_for
from bot.features.quiz.posting import stored_schedules
from bot.language import _
from bot.notation.words import is_square, normalise, number_in, split_words
from bot.store.database import StorageError

_MENTION = re.compile(r"<@[!&]?(\d{1,20})>[\s,:]*")
_MENDABLE_SECONDS = 300
_MOST_MENDABLE = 1000
_LONGEST_BACKLOG = 120  # commands in one channel, which takes about one reply a second


class TypedCommands:
    """What finds the commands among a server's messages, and answers them."""

    def __init__(self, client: discord.Client, responder: Responder) -> None:
        self._client = client
        self._responder = responder
        self._services = responder.services
        self._refused: OrderedDict[int, tuple[float, int]] = OrderedDict()  # by message: when, and its text's hash
        self._unanswered: Counter[int] = Counter()  # by channel

    async def on_message(self, message: discord.Message) -> None:
        if not message.author.bot and not message.is_system() and not self._responder.stopped:
            with self._responder.in_flight():
                await self._handle(message, edited=False)

    async def on_edit(self, message: discord.Message) -> None:
        """Answer an edit that mends a refused command. A link's preview also arrives as an edit."""
        refused_at, text_hash = self._refused.get(message.id, (None, 0))
        if (
            refused_at
            and self._services.clock() - refused_at < _MENDABLE_SECONDS
            and hash(message.content) != text_hash
        ):
            del self._refused[message.id]
            with self._responder.in_flight():
                await self._handle(message, edited=True)

    async def _handle(self, message: discord.Message, *, edited: bool) -> None:
        services = self._services
        guild = message.guild
        arrived = self._services.clock()
        club = await club_preferences(services, guild.id if guild else message.author.id)
        line, mentioned = self._addressed(message, club.prefix)
        if line is None:
            return
        command, text = find_command(services.registry, line)
        if not command and not guild and await self._answers_a_question(message.author.id, line):
            command, text = services.registry.commands["answer"], line
        if not mentioned and not await self._is_ours(message, line, club):
            self._note_refused(message)
            return
        manages = isinstance(message.author, discord.Member) and message.author.guild_permissions.manage_guild
        caller = self._responder.caller(
            message.author,
            guild.id if guild else None,
            message.channel,
            manages_server=manages,
            heard_by_others=guild is not None,
            slash_only=guild is not None and not self._responder.reads_messages,
        )
        ctx = Context(services, caller, club, arrived)
        secret = bool(command and command.secret)
        if not is_welcome(ctx, command) or (edited and secret):
            return
        if self._unanswered[message.channel.id] >= _LONGEST_BACKLOG:
            return  # its reply would be minutes late, and would delay the channel's next ones too
        self._unanswered[message.channel.id] += 1
        try:
            await self._answer(
                message, ctx, partial(_run, message, command, text if command else line), secret=secret, edited=edited
            )
        finally:
            self._unanswered[message.channel.id] -= 1
            if not self._unanswered[message.channel.id]:
                del self._unanswered[message.channel.id]

    async def _answer(self, message: discord.Message, ctx: Context, work: Work, *, secret: bool, edited: bool) -> None:
        guild = message.guild
        if reply := await self._responder.to_message(ctx, work):
            if reply.refusal and not secret:
                self._note_refused(message)
            nonce = f"{message.id:x}{hash(message.content) % (1 << 32):x}" if edited else str(message.id)
            await reply_in_channel(message, reply, self._responder.pacer, nonce=nonce, quote=not secret)
        if secret and guild and message.channel.permissions_for(guild.me).manage_messages:
            self._responder.pacer.count_request()
            with suppress(discord.HTTPException, *IN_TRANSIT):
                await within(10, message.delete())

    async def _answers_a_question(self, user_id: int, line: str) -> bool:
        """Say whether a line in a DM is a number, or squares that come under a question."""
        words = split_words(line)
        if len(words) in (1, 2) and number_in(words[0]) is not None:
            return True
        if not words or not all(map(is_square, words)):
            return False
        with suppress(StorageError):
            shown = await attention.last_shown(self._services.database.reader, user_id, user_id)
            return (
                shown is not None and not shown.has_ended and attention.is_lately(shown.shown_at, self._services.now())
            )
        return False

    async def _is_ours(self, message: discord.Message, line: str, club: Preferences) -> bool:
        """Say whether a line with our prefix is for us. In a server, other names and slips may be another bot's."""
        registry = self._services.registry
        if not message.guild or begins_with_own_name(registry, line):
            return True
        command, _text = find_command(registry, line)
        if not command and not offers_for(registry, line):
            return False
        own_channels = set(club.channel_ids)
        with suppress(StorageError):
            if stored := await self._services.database.read_memoized(stored_schedules.get, message.guild.id):
                own_channels.add(stored.schedule.channel_id)
        return not own_channels.isdisjoint([message.channel.id, getattr(message.channel, "parent_id", None)])

    def _addressed(self, message: discord.Message, own_prefix: str | None) -> tuple[str | None, bool]:
        """Give the line after the prefix or mention, or None if it is not for the bot; and whether it was a mention."""
        line = normalise(message.content)
        guild = message.guild
        mention = _MENTION.match(line)
        if mention:
            own_ids = [own.id for own in (self._client.user, guild and guild.self_role) if own]
            if int(mention[1]) not in own_ids:
                return (None if guild else line), False
            line = line[mention.end() :]
        prefixes = [own_prefix or self._services.prefix]
        if mention or not guild:
            prefixes.append(self._services.prefix)
        for prefix in prefixes:
            if line[: len(prefix)].lower() == prefix.lower():  # a phone capitalises the first letter
                line = line[len(prefix) :]
                break
        else:
            if guild and not mention:
                return None, False
        if not guild:
            return line.strip().lstrip("!/") or "help", True
        return (line or "help", True) if mention else (line, False)

    def _note_refused(self, message: discord.Message) -> None:
        self._refused[message.id] = self._services.clock(), hash(message.content)
        if len(self._refused) > _MOST_MENDABLE:
            self._refused.popitem(last=False)


async def _run(message: discord.Message, command: Command[Any] | None, text: str, ctx: Context) -> Reply:
    if not command:
        raise not_a_command(ctx.services.registry, text)
    files = [file for file in message.attachments if command.reads_files and not (is_media(file) and text.strip())]
    if len(files) > 1:
        raise UserError(_("Attach one file at a time."))
    return await run_typed(command, f"{text}\n{await text_of(files[0])}" if files else text, ctx)
