"""What the application's settings in Discord's developer portal mean for the bot, and how to mend them."""

from typing import Literal, NamedTuple

import discord

_PORTAL = "In the developer portal, open"
NEEDED_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, read_message_history=True, attach_files=True
)


class Finding(NamedTuple):
    """The verdict on one setting in the portal."""

    grade: Literal["ok", "note", "FAIL"]
    text: str


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED_PERMISSIONS)


def may_read_messages(flags: discord.ApplicationFlags) -> bool:
    return flags.gateway_message_content or flags.gateway_message_content_limited


def installs(app: discord.AppInfo) -> tuple[bool, bool]:
    """Say whether the app can be added to a server, and to a user's account. If Discord names neither, both are on."""
    guild = app.guild_integration_config is not None
    user = app.user_integration_config is not None
    return (guild, user) if guild or user else (True, True)


def findings(app: discord.AppInfo) -> list[Finding]:
    """Judge each setting of the application that the bot depends on."""
    to_servers, to_users = installs(app)
    defaults = app.guild_integration_config.oauth2_install_params if app.guild_integration_config else None
    checks: list[tuple[object, str, Literal["note", "FAIL"], str]] = [
        (
            may_read_messages(app.flags),
            "The message-content intent is on.",
            "note",
            "The message-content intent is off, so in servers only slash commands and mentions work. "
            f"{_PORTAL} Bot, switch on Message Content Intent, and restart.",
        ),
        (
            not app.interactions_endpoint_url,
            "No interactions endpoint is set.",
            "FAIL",
            "An interactions endpoint is set, so slash commands and buttons never reach the bot. "
            f"{_PORTAL} General Information and clear Interactions Endpoint URL.",
        ),
        (
            not app.bot_require_code_grant,
            "No code grant is required.",
            "FAIL",
            "A code grant is required, so the invite link cannot work. "
            f"{_PORTAL} Bot and switch off Requires OAuth2 Code Grant.",
        ),
        (
            to_servers,
            "Guild Install is on.",
            "FAIL",
            f"Guild Install is off, so the bot cannot be added to a server. {_PORTAL} Installation and tick it.",
        ),
        (
            to_users,
            "User Install is on.",
            "note",
            "User Install is off, so slash commands work only in the bot's servers and its DMs. "
            f"{_PORTAL} Installation, tick it, and restart.",
        ),
        (
            not defaults or "bot" in defaults.scopes,
            "The Add App button, if there is one, adds the bot.",
            "note",
            "The Add App button on the bot's profile adds its commands but not the bot, which then cannot post. "
            f"{_PORTAL} Installation and add the scope bot under Default Install Settings.",
        ),
    ]
    return [Finding("ok", good) if passed else Finding(grade, bad) for passed, good, grade, bad in checks]
