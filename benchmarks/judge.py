"""`knightbot uva439` as a whole process, beside a C program."""

import compileall
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random

from chess import SQUARE_NAMES

from benchmarks.report import beside, in_turn, median_seconds, row

_WITH_PEAK_MEMORY = """
import sys, bot.cli
bot.cli.main(["uva439"])
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")), file=sys.stderr)
"""


def run() -> None:
    for package in ("bot", "engine"):  # as pip does when it installs them
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    rng = Random(439)
    lines = [f"{rng.choice(SQUARE_NAMES)} {rng.choice(SQUARE_NAMES)}\n" for _ in range(1_000_000)]
    with tempfile.TemporaryDirectory() as name:
        large, small, peer = (Path(name, file) for file in ("large", "small", "peer"))
        large.write_text("".join(lines))
        small.write_text("".join(lines[:100_000]))
        ours = [str(Path(sys.executable).with_name("knightbot")), "uva439"]
        for peer_name, flags in ("C, a search for each line", []), ("C, a look-up table", ["-DTABLE"]):
            subprocess.run(["gcc", "-O2", *flags, "-o", peer, Path(__file__).with_name("uva439.c")], check=True)
            theirs = [str(peer)]
            assert _run(ours, large, subprocess.PIPE).stdout == _run(theirs, large, subprocess.PIPE).stdout
            timers = [partial(median_seconds, partial(_run, command, large), 1) for command in (ours, theirs)]
            our_time, their_time = in_turn(timers[0], timers[1], 15)
            beside("`knightbot uva439`, 1,000,000 lines", our_time, peer_name, their_time)
        most, least = (int(_run([sys.executable, "-c", _WITH_PEAK_MEMORY], f).stderr) / 1024 for f in (large, small))
        row("… its peak memory", f"{most:.0f} MiB", f"100,000 lines: {least:.0f} MiB", "", "flat", most < least + 2)


def _run(command: list[str], file: Path, stdout: int = subprocess.DEVNULL) -> subprocess.CompletedProcess[bytes]:
    with file.open("rb") as stdin:
        return subprocess.run(command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, check=True)
