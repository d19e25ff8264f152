"""The levels as members see them: by name, with the server's marked, and never as "club"."""

from bot.core.context import Context
from bot.core.preferences import ClubLevel
from bot.features.quiz.divisions import Division

_NAMES: dict[ClubLevel, str] = {"easy": "Easy", "normal": "Normal", "hard": "Hard", "ramp": "Ramp"}


def level_meant(choice: Division, servers_level: ClubLevel) -> ClubLevel:
    """Give the level that a choice stands for, which is also the name of its table."""
    return servers_level if choice == "club" else choice


def shown_levels(servers_level: ClubLevel) -> list[ClubLevel]:
    """List the levels that a club has. Ramp is one only while it is the server's."""
    return [level for level in _NAMES if level != "ramp" or servers_level == "ramp"]


def word_for(level: ClubLevel, servers_level: ClubLevel) -> Division:
    """Give the word that asks for a level. To pick the server's is to follow the server."""
    if level == servers_level:
        return "club"
    return "club" if level == "ramp" else level


def name_of(level: ClubLevel) -> str:
    return _NAMES[level]


def label_of(ctx: Context, level: ClubLevel, servers_level: ClubLevel) -> str:
    """Name a level, and say if it is the server's."""
    if ctx.caller.server_id and level == servers_level:
        return f"{_NAMES[level]} (the server's)"
    return _NAMES[level]
