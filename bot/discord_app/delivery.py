"""Getting a reply to its reader, through dropped connections, stalls and Discord's own errors."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Literal

import aiohttp
import discord

from bot.core.replies import Reply
from bot.discord_app.channels import may_send
from bot.discord_app.limits import Pacer
from bot.discord_app.messages import edit_parts, message_parts, modal_for

log = logging.getLogger(__name__)

IN_TRANSIT = (aiohttp.ClientError, OSError, discord.DiscordServerError)  # a timeout is an OSError
_FIRST_RESPONSE_TIMEOUTS = (1.2, 1.2, 5, 10)  # Discord waits 3 s for it, so a stall must be cut short
_TIMEOUTS = (5, 10, 20, 30)
_ALREADY_ACKNOWLEDGED = 40060


async def _persistently(send: Callable[[], Awaitable[object]], timeouts: Sequence[float] = _TIMEOUTS) -> None:
    for tries, timeout in enumerate(timeouts, start=1):
        try:
            async with asyncio.timeout(timeout):
                await send()
            return
        except IN_TRANSIT:
            if tries == len(timeouts):
                raise
            await asyncio.sleep(0.2 * (tries - 1) ** 2)


async def _deliver(send: Callable[[Reply, bool], Awaitable[None]], reply: Reply, *, can_attach: bool) -> None:
    """If Discord refuses the reply, try once more in the plainest form."""
    try:
        try:
            await send(reply.fitted(can_attach=can_attach), False)
        except discord.HTTPException as error:
            if error.status not in (403, 404, 413):
                raise
            await send(reply.fitted(can_attach=False), True)
    except (discord.HTTPException, *IN_TRANSIT) as error:
        log.warning("Could not send a reply: %s", _described(error))


def _described(error: Exception) -> str:
    """Never its text, which may hold an interaction's token."""
    return (
        f"status {error.status}, code {error.code}"
        if isinstance(error, discord.HTTPException)
        else type(error).__name__
    )


async def reply_in_channel(message: discord.Message, reply: Reply, pacer: Pacer, *, nonce: str, quote: bool) -> None:
    """The nonce keeps a second try from answering twice."""
    channel = message.channel
    allowed = channel.permissions_for(message.guild.me) if message.guild else discord.Permissions.all()
    if not may_send(channel, allowed):
        log.warning("Cannot reply in channel %s: no permission to send messages", channel.id)
        return

    async def send(fitted: Reply, plainly: bool) -> None:
        quotes = allowed.read_message_history and quote and not plainly
        reference: dict[str, Any] = {"reference": message.to_reference(fail_if_not_exists=False)} if quotes else {}
        pacer.count_request()
        await _persistently(lambda: channel.send(**(message_parts(fitted) | reference), nonce=nonce))

    await _deliver(send, reply, can_attach=allowed.attach_files)


class Response:
    """The response to one interaction. discord.py's own state misses a request that landed and then failed."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._deferred: Literal["edit", "private", "public"] | None = None

    async def defer(self, how: Literal["edit", "private", "public"]) -> None:
        self._deferred = how
        try:
            await self._first(
                lambda: self._interaction.response.defer(ephemeral=how == "private", thinking=how != "edit")
            )
        except (discord.HTTPException, *IN_TRANSIT) as error:
            log.warning("Could not defer an interaction: %s", _described(error))

    async def send(self, reply: Reply) -> None:
        await _deliver(self._send, reply, can_attach=True)

    async def _send(self, reply: Reply, plainly: bool) -> None:
        interaction, response = self._interaction, self._interaction.response
        edits = (
            reply.edits and interaction.message is not None and (not plainly or bool(self._deferred and reply.board))
        )
        if reply.attachment and not self._deferred:  # an upload may not fit in the 3 s
            await self.defer("edit" if edits else "private" if reply.private else "public")
        if not self._deferred:
            if form := reply.form:
                await self._first(lambda: response.send_modal(modal_for(form)))
            elif edits:
                await self._first(lambda: response.edit_message(**edit_parts(reply)))
            else:
                await self._first(lambda: response.send_message(**message_parts(reply), ephemeral=reply.private))
        elif (self._deferred == "edit" and not edits) or (
            (reply.private or reply.role_id) and await self._withdrew_public_deferral()
        ):
            await _persistently(lambda: interaction.followup.send(**message_parts(reply), ephemeral=reply.private))
        else:
            await _persistently(lambda: interaction.edit_original_response(**edit_parts(reply)))

    async def _first(self, respond: Callable[[], Awaitable[object]]) -> None:
        try:
            await _persistently(respond, _FIRST_RESPONSE_TIMEOUTS)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:  # then an earlier try landed after all
                raise

    async def _withdrew_public_deferral(self) -> bool:
        """A slow command may turn out to be a mistake, which is private; or to ping, which an edit does not."""
        if self._deferred == "public":
            with suppress(discord.HTTPException):
                await _persistently(self._interaction.delete_original_response)
                return True
        return False
