"""How long one puzzle takes to make."""

from functools import partial
from random import Random

from benchmarks.report import aim, median_seconds, p99
from bot.puzzles.generator import LEVELS, make
from bot.puzzles.kinds import KINDS

_EACH = 400


def run() -> None:
    rng = Random(250)
    for name, kind in KINDS.items():
        times = {
            level: [median_seconds(partial(make, kind, rng, level, {}), 1) for _ in range(_EACH)] for level in LEVELS
        }
        slowest = max(LEVELS, key=lambda level: p99(times[level]))
        aim(f"Making a `{name}` puzzle, p99 of {_EACH} at its slowest level ({slowest})", p99(times[slowest]), 0.25)
