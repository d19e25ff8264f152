"""Which questions a day gets."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from random import Random
from typing import TypeVar

from bot.core import preferences
from bot.core.calendar import local_day
from bot.core.context import Services
from bot.core.preferences import ClubLevel, Level
from bot.features.quiz import quizzes
from bot.puzzles.generator import make
from bot.puzzles.kinds import KINDS
from bot.puzzles.puzzle import Key, Puzzle
from bot.store.database import Connection

T = TypeVar("T")

_RAMP: tuple[Level, ...] = ("easy", "easy", "normal", "normal", "normal", "hard", "hard")
# They take turns by the quiz's number, so that a club that meets weekly gets each too.
_THIRD_KINDS = ("enemies", "collect", "fork", "capture")
# The squares' colours can tell odd from even, so each must leave two answers. Worksheets keep their kinds' own.
_ANSWERS: dict[tuple[str, Level], Sequence[int]] = {
    ("blockers", "normal"): (3, 4, 4, 5, 5, 6, 6),
    ("blockers", "hard"): (4, 5, 6, 7),
    ("capture", "normal"): (4, 5, 6, 7),
    ("capture", "hard"): (6, 7, 8, 9),
    ("collect", "hard"): (6, 7, 8, 9),
}


def daily_questions(
    rng: Random, number: int, day: date, level: ClubLevel, last_used: Mapping[Key, int]
) -> list[Puzzle]:
    """Make a day's three questions, avoiding those that the club has had lately."""
    todays = _RAMP[day.weekday()] if level == "ramp" else level
    kinds = "distance", "blockers", _THIRD_KINDS[(number - 1) % len(_THIRD_KINDS)]
    return [make(KINDS[kind], rng, todays, last_used, _ANSWERS.get((kind, todays), ())) for kind in kinds]


Prepared = Sequence[Puzzle]
"""The questions for a club's next quiz, made before the write lock is taken."""


class QuestionsNeeded(Exception):
    """A quiz is to be opened, and its questions have not been prepared."""


async def prepare(services: Services, club_id: int, user_id: int) -> Prepared:
    """Have a worker make the questions of a club's next quiz."""
    db = services.database.reader
    last = await quizzes.latest(db, club_id)
    number = last.number + 1 if last else 1
    club = await preferences.of_club(db, club_id)
    today = local_day(services.now(), services.zone_of(club))
    rng = Random(services.rng.getrandbits(64))
    job = partial(daily_questions, rng, number, today, club.level, await quizzes.last_used(db, club_id))
    return await services.quick_workers.run(job, user_id, club_id)


async def with_questions(
    services: Services, club_id: int, user_id: int, step: Callable[[Connection, Prepared | None], Awaitable[T]]
) -> T:
    """Run a step in a transaction. If it turns out to open a quiz, undo it, prepare the questions, and run it again."""
    with suppress(QuestionsNeeded):
        async with services.database.transaction() as db:
            return await step(db, None)
    prepared = await prepare(services, club_id, user_id)
    async with services.database.transaction() as db:
        return await step(db, prepared)
