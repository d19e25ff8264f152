"""Text files that come with a command. Discord turns a long paste into one."""

import asyncio

import aiohttp
import discord

from bot.discord_app.retries import within
from bot.errors import UserError
from bot.language import _
from bot.notation.textfile import decode

_LIMIT_KB = 64
_TIMEOUT_SECONDS = 4


def is_media(file: discord.Attachment) -> bool:
    return (file.content_type or "").startswith(("image/", "video/", "audio/"))


async def text_of(file: discord.Attachment | None) -> str:
    """Download a text file, or give nothing for no file. Raises UserError if it cannot be read."""
    if not file:
        return ""
    if is_media(file):
        raise UserError(_("I cannot read a picture. Paste the text, or attach it as a text file."))
    if file.size > _LIMIT_KB * 1024:
        raise UserError(
            _("I read text files of up to {limit_kb} KB, enough for any grid or game here.", limit_kb=_LIMIT_KB)
        )
    try:
        data = await within(_TIMEOUT_SECONDS, file.read())
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise UserError(_("I could not download that file from Discord. Send it again, or paste its text.")) from None
    text = await asyncio.to_thread(decode, data)
    if not text.strip():
        raise UserError(_("That file is empty."))
    return text
