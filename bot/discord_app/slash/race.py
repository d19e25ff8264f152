"""`/race` and `/duel`."""

import discord
from discord import app_commands

from bot.core.preferences import Level
from bot.discord_app.slash.binding import slash
from bot.errors import UserError
from bot.features.race.commands import DUEL, FEWEST, MOST, RACE, RaceRequest, read_pace
from bot.language import _
from bot.puzzles.generator import RACE_KIND_NAMES, SetSpec


@slash(RACE, kind=RACE_KIND_NAMES)
async def race(
    questions: app_commands.Range[int, FEWEST, MOST] | None = None,
    level: Level | None = None,
    kind: str | None = None,
    stop: bool = False,
    pace: str = "",
) -> RaceRequest:
    return RaceRequest(SetSpec(questions, level, kind), stop=stop, pace=read_pace(pace))


@slash(DUEL, kind=RACE_KIND_NAMES)
async def duel(
    member: discord.User,
    questions: app_commands.Range[int, FEWEST, MOST] | None = None,
    level: Level | None = None,
    kind: str | None = None,
    pace: str = "",
) -> RaceRequest:
    if member.bot:
        raise UserError(_("A bot cannot duel."), "race")
    return RaceRequest(SetSpec(questions, level, kind), member.id, pace=read_pace(pace))


# A duel needs a server that the bot is a member of.
duel.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
duel.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
COMMANDS = [race, duel]
