"""Channels, roles and members, as Discord writes them in a message. Each function also gives the text without them."""

import re

from bot.errors import UserError
from bot.language import _


def take_one(pattern: str, text: str, refusal: str) -> tuple[str, str]:
    """Take the one match of a pattern out of a text, and give it with the rest. Raises UserError for two."""
    found = [match[0].strip() for match in re.finditer(pattern, text, re.IGNORECASE)]
    if len(found) > 1:
        raise UserError(refusal)
    return "".join(found), re.sub(pattern, " ", text, flags=re.IGNORECASE)


def take_channels(text: str) -> tuple[list[str], str]:
    """Take out the channels: mentions, or #names that were typed and not picked from the list."""
    pattern = r"<#\d{1,19}>|#[^\s<,]+"
    return re.findall(pattern, text), re.sub(pattern, " ", text)


def take_role(text: str) -> tuple[int | None, str]:
    """Take the one role's mention out of a text, and give its id with the rest."""
    return _take_id(
        r"<@&\d{1,19}>", text, _("Name one role: pick it from the list that Discord offers when you type the at sign.")
    )


def take_member(text: str) -> tuple[int | None, str]:
    """Take the one member's mention out of a text, and give their id with the rest."""
    return _take_id(
        r"<@!?\d{1,19}>",
        text,
        _("Name one member: pick it from the list that Discord offers when you type the at sign."),
    )


def _take_id(pattern: str, text: str, refusal: str) -> tuple[int | None, str]:
    mention, text = take_one(pattern, text, refusal)
    number = int(mention.strip("<@&!>")) if mention else None
    if "@" in text or (number is not None and not 0 < number < 1 << 63):
        raise UserError(refusal)
    return number, text
