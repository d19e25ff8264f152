"""`/settings`."""

import discord

from bot.core.preferences import ClubLevel
from bot.discord_app.slash.binding import slash
from bot.features.settings.commands import NOBODY, SETTINGS, Boards, Changes


@slash(SETTINGS)
async def settings(
    level: ClubLevel | None = None,
    boards: Boards | None = None,
    channels: str = "",
    prefix: str = "",
    coach: discord.Role | None = None,
    season: bool = False,
) -> Changes:
    role_id = None if not coach else NOBODY if coach.id == coach.guild.id else coach.id  # @everyone clears it
    return Changes(level, boards, channels, prefix, role_id, season)


COMMANDS = [settings]
