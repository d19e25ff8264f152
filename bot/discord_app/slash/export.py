"""`/export`."""

import discord

from bot.discord_app.slash.binding import slash
from bot.features.export.commands import EXPORT
from bot.features.export.spreadsheet import Dates
from bot.notation.times import read_date


@slash(EXPORT)
async def export(from_: str = "", to: str = "") -> Dates:
    return Dates(read_date(from_) if from_ else None, read_date(to) if to else None)


export.default_permissions = discord.Permissions(manage_guild=True)
COMMANDS = [export]
