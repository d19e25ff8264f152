"""Posting in a server's channel of the bot's own accord, and checking beforehand that it can."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import aiohttp
import discord

from bot.daily.scheduler import Refused, Undelivered
from bot.discord_app.limits import Pacer
from bot.discord_app.messages import message_parts
from bot.replies import Reply, UserError, quoted

_PAGE = 100
_PAGES_AFTER_A_TRY = 5
_CLOCK_SKEW_SECONDS = 120
_TextChannel = discord.TextChannel | discord.Thread | discord.VoiceChannel


def missing_permissions(channel: _TextChannel) -> str | None:
    """What stops the bot posting there, as a sentence."""
    has = channel.permissions_for(channel.guild.me)
    if not has.view_channel:
        missing = "View Channel"
    elif isinstance(channel, discord.Thread):
        missing = "" if has.send_messages_in_threads else "Send Messages in Threads"
    else:
        missing = "" if has.send_messages else "Send Messages"
    return f"I need the {missing} permission in {channel.mention}." if missing else None


@dataclass(frozen=True)
class DiscordServer:
    """The server in which a command was given."""

    guild: discord.Guild | None  # None where the app is installed for a user, and the bot is not a member
    here: int

    def channel_id(self, name: str) -> int:
        if not name or name.startswith("<#"):
            return int(name.strip("<#>") or self.here)
        channels = [channel for channel in self._joined().text_channels if f"#{channel.name}" == name.lower()]
        if len(channels) != 1:
            raise UserError(f"This server has {'several channels' if channels else 'no channel'} named {quoted(name)}.")
        return channels[0].id

    def check_can_post(self, channel_id: int, role_id: int | None) -> None:
        guild = self._joined()
        if not isinstance(channel := guild.get_channel_or_thread(channel_id), _TextChannel):
            raise UserError("That is not a text channel of this server. Pick one from Discord's list as you type #.")
        if problem := missing_permissions(channel):
            raise UserError(problem)
        if role_id is None:
            return
        if not (role := guild.get_role(role_id)) or role.is_default():
            raise UserError("I can ping only a role of this server, and never everyone.")
        if not role.mentionable and not channel.permissions_for(guild.me).mention_everyone:
            raise UserError(f"I cannot ping {role.mention}: in that role's settings, allow anyone to mention it.")

    def _joined(self) -> discord.Guild:
        if not self.guild:
            raise UserError("To post on a schedule I must be a member of this server. Add me to it first.")
        return self.guild


class DiscordChannels:
    """It needs no gateway cache, so posts go out even while shards are still connecting."""

    def __init__(self, client: discord.Client, pacer: Pacer) -> None:
        self._client, self._pacer = client, pacer

    async def send(self, channel_id: int, reply: Reply, *, nonce: str, role_id: int | None) -> int:
        channel, parts = self._channel(channel_id), message_parts(reply)
        if role_id:
            parts["content"] = f"<@&{role_id}> {parts['content']}"
            parts["allowed_mentions"] = discord.AllowedMentions(roles=[discord.Object(role_id)])
        await self._pacer.wait_turn()
        with _explained(channel_id):
            message = await channel.send(**parts, nonce=nonce)
        return message.id

    async def find(self, channel_id: int, button_id: str, *, sent_at: int) -> int | None:
        """Looks at the newest messages and then, in a busy channel, at those that followed the attempt."""
        channel = self._channel(channel_id)
        after: datetime | discord.Message | None = None
        with _explained(channel_id), suppress(discord.Forbidden):
            for _ in range(1 + _PAGES_AFTER_A_TRY):
                await self._pacer.wait_turn()
                page = [message async for message in channel.history(limit=_PAGE, after=after)]
                for message in page:
                    if message.author == self._client.user and button_id in _button_ids(message):
                        return message.id
                if len(page) < _PAGE:
                    break
                after = page[-1] if after else datetime.fromtimestamp(sent_at - _CLOCK_SKEW_SECONDS, UTC)
        return None

    def _channel(self, channel_id: int) -> discord.PartialMessageable:
        """A refusal that the cache can foresee costs no request, and Discord counts refused requests towards a ban."""
        known = self._client.get_channel(channel_id)
        if isinstance(known, _TextChannel) and (problem := missing_permissions(known)):
            raise Refused(problem)
        return self._client.get_partial_messageable(channel_id)


def _button_ids(message: discord.Message) -> list[str | None]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [button.custom_id for row in rows for button in row.children]


@contextmanager
def _explained(channel_id: int) -> Iterator[None]:
    try:
        yield
    except discord.NotFound:
        raise Refused("The channel no longer exists: set the quiz up again with another.") from None
    except discord.Forbidden:
        raise Refused(f"Discord refused the post: I need View Channel and Send Messages in <#{channel_id}>.") from None
    except discord.HTTPException as error:
        kind = Undelivered if error.status >= 500 else Refused
        raise kind(f"Discord answered with status {error.status}, code {error.code}.") from None
    except (aiohttp.ClientError, OSError):
        raise Undelivered("I could not reach Discord.") from None
