"""The levels as members see them: by name, with the server's marked, and never as "club"."""

from bot.core.context import Context
from bot.core.preferences import ClubLevel
from bot.features.quiz.divisions import Division
from bot.language import _, capitalised
from bot.wording import level_name

_LEVELS: tuple[ClubLevel, ...] = ("easy", "normal", "hard", "ramp")


def level_meant(choice: Division, servers_level: ClubLevel) -> ClubLevel:
    """Give the level that a choice stands for, which is also the name of its table."""
    return servers_level if choice == "club" else choice


def shown_levels(servers_level: ClubLevel) -> list[ClubLevel]:
    """List the levels that a club has. Ramp is one only while it is the server's."""
    return [level for level in _LEVELS if level != "ramp" or servers_level == "ramp"]


def word_for(level: ClubLevel, servers_level: ClubLevel) -> Division:
    """Give the word that asks for a level. To pick the server's is to follow the server."""
    if level == servers_level:
        return "club"
    return "club" if level == "ramp" else level


def name_of(level: ClubLevel) -> str:
    return capitalised(level_name(level))


def label_of(ctx: Context, level: ClubLevel, servers_level: ClubLevel) -> str:
    """Name a level, and say if it is the server's."""
    if ctx.caller.server_id and level == servers_level:
        return _("{level} (the server's)", level=name_of(level))
    return name_of(level)
