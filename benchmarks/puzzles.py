"""How long one puzzle takes to make, and the two slowest kinds beside version 1.2."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.report import aim, in_turn, median_seconds, p99, race
from bot.puzzles.generator import LEVELS, make
from bot.puzzles.kinds import KINDS

_EACH = 400
_VERSION_1_2 = "b29b148"
_P99_IN_A_NEW_PROCESS = """
import random, statistics, timeit
from bot.puzzles.{module} import make
from bot.puzzles.kinds import KINDS
rng = random.Random(1)
times = timeit.repeat(lambda: make(KINDS["{kind}"], rng, "{level}", {{}}), number=1, repeat=100)
print(statistics.quantiles(times, n=100)[-1])
"""


def run() -> None:
    rng = Random(250)
    for name, kind in KINDS.items():
        times = {
            level: [median_seconds(partial(make, kind, rng, level, {}), 1) for _ in range(_EACH)] for level in LEVELS
        }
        slowest = max(LEVELS, key=lambda level: p99(times[level]))
        aim(f"Making a `{name}` puzzle, p99 of {_EACH} at its slowest level ({slowest})", p99(times[slowest]), 0.25)
    with tempfile.TemporaryDirectory() as earlier:
        source = subprocess.check_output(["git", "archive", _VERSION_1_2, "bot", "engine"])
        subprocess.run(["tar", "-x", "-C", earlier], input=source, check=True)
        for name, level in ("tour", "hard"), ("capture", "easy"):
            now = partial(_p99_in, Path.cwd(), "generator", name, level)
            ours, peer = in_turn(now, partial(_p99_in, Path(earlier), "making", name, level), 3)
            race(f"Making a `{name}` puzzle on {level}, p99 of the same 100", ours, "version 1.2", peer, 2)


def _p99_in(folder: Path, module: str, kind: str, level: str) -> float:
    program = _P99_IN_A_NEW_PROCESS.format(module=module, kind=kind, level=level)
    return float(subprocess.check_output([sys.executable, "-c", program], cwd=folder))
