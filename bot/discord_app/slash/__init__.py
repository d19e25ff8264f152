"""The slash commands: a file for each feature, which fills its commands' requests field by field."""

from typing import Any

from discord import app_commands

from bot.discord_app.slash import (
    answer,
    check,
    export,
    homework,
    play,
    practice,
    quiz,
    race,
    settings,
    solve,
    worksheet,
)
from bot.discord_app.slash.binding import plain, slash
from bot.features.help.commands import HELP, read_name
from bot.features.learn.commands import LEARN
from bot.features.privacy.commands import FORGET_ME
from bot.features.stats.commands import STATS


@slash(HELP)
async def _help(command: str = "") -> str:
    return read_name(command)


SLASH_COMMANDS: list[app_commands.Command[Any, ..., None] | app_commands.Group] = [
    *solve.COMMANDS,
    *check.COMMANDS,
    *quiz.COMMANDS,
    *answer.COMMANDS,
    *practice.COMMANDS,
    *play.COMMANDS,
    *race.COMMANDS,
    *homework.COMMANDS,
    *worksheet.COMMANDS,
    *export.COMMANDS,
    *settings.COMMANDS,
    plain(LEARN),
    plain(STATS),
    plain(FORGET_ME),
    _help,
]
