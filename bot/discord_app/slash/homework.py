"""`/homework`."""

import discord
from discord import app_commands

from bot.core.preferences import Level
from bot.discord_app.slash.binding import group, plain, slash
from bot.features.homework.assignment import MOST, Assignment
from bot.features.homework.commands import CLOSE, DELETE, DUE, LIST, NAME, REOPEN, REPORT, SET, ReportRequest
from bot.language import _
from bot.puzzles.generator import KIND_NAMES, SetSpec


@slash(SET, kind=KIND_NAMES)
async def assign(
    questions: app_commands.Range[int, 1, MOST] | None = None,
    level: Level | None = None,
    kind: str | None = None,
    due: str = "",
    role: discord.Role | None = None,
    positions: str = "",
    name: str = "",
    preview: bool = False,
) -> Assignment:
    return Assignment(SetSpec(questions, level, kind), due, role.id if role else None, positions, name, preview)


@slash(REPORT)
async def report(number: int | None = None, pupil: discord.User | None = None, all_: bool = False) -> ReportRequest:
    return ReportRequest(number, pupil.id if pupil else None, all_)


@slash(DUE)
async def due(day: str, number: int | None = None) -> tuple[int | None, str]:
    return number, day


@slash(CLOSE)
async def close(number: int | None = None) -> int | None:
    return number


@slash(REOPEN)
async def reopen(number: int | None = None) -> tuple[int | None, str]:
    return number, ""


@slash(NAME)
async def rename(number: int, name: str) -> tuple[int, str]:
    return number, name


@slash(DELETE)
async def delete(number: int) -> int:
    return number


COMMANDS = [
    group(
        "homework", _("Sets of questions for a class"), assign, report, plain(LIST), due, close, reopen, rename, delete
    )
]
