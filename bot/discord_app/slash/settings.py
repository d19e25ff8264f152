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
    role_id = coach.id if coach else None
    if coach and coach.id == coach.guild.id:  # @everyone clears it
        role_id = NOBODY
    return Changes(level=level, boards=boards, channels=channels, prefix=prefix, coach_role_id=role_id, season=season)


settings.default_permissions = discord.Permissions(manage_guild=True)
COMMANDS = [settings]
