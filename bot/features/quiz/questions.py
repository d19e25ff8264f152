"""Which questions a day gets."""

from collections.abc import Mapping
from datetime import date
from random import Random

from bot.core.preferences import ClubLevel, Level
from bot.puzzles.kinds import KINDS
from bot.puzzles.making import make
from bot.puzzles.puzzle import Key, Puzzle

_RAMP: tuple[Level, ...] = ("easy", "easy", "normal", "normal", "normal", "hard", "hard")
_THIRD_KINDS = ("enemies", "collect", "fork")  # by the quiz's number, so that a club that meets weekly gets each too


def daily_questions(
    rng: Random, number: int, day: date, level: ClubLevel, last_used: Mapping[Key, int]
) -> list[Puzzle]:
    todays = _RAMP[day.weekday()] if level == "ramp" else level
    kinds = "distance", "blockers", _THIRD_KINDS[(number - 1) % len(_THIRD_KINDS)]
    return [make(KINDS[kind], rng, todays, last_used) for kind in kinds]
