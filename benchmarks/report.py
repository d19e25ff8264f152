"""Timing, and the one format in which results are printed."""

import statistics
import sys
import time
from collections.abc import Callable


def median_seconds(work: Callable[[], object], runs: int, before_each: Callable[[], object] = lambda: None) -> float:
    times = []
    for _ in range(runs):
        before_each()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def in_turn(ours: Callable[[], float], peer: Callable[[], float], rounds: int) -> tuple[float, float]:
    """Take two measurements alternately, so that a busy spell on the machine slows both, and give their medians."""
    our_times, peer_times = zip(*[(ours(), peer()) for _ in range(rounds)], strict=True)
    return statistics.median(our_times), statistics.median(peer_times)


def duration(seconds: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e3), ("µs", 1e6)):
        if seconds * scale >= 1:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def row(work: str, ours: str, peer: str, result: str, target: str = "", met: bool = True) -> None:
    """Print one row of the table. A figure that misses its target is reported beside the table."""
    print(f"| {work} | {ours} | {peer} | {result} |", flush=True)
    if not met:
        print(f"MISSED: {work} should be {target}", file=sys.stderr, flush=True)


def beside(work: str, ours: float, peer_name: str, peer: float) -> None:
    """Print a comparison that has no target, whichever way it goes."""
    result = f"{peer / ours:.1f}x as fast" if ours <= peer else f"{ours / peer:.1f}x the time"
    row(work, duration(ours), f"{peer_name}: {duration(peer)}", result)


def race(work: str, ours: float, peer_name: str, peer: float, times_as_fast: int) -> None:
    ratio = peer / ours
    row(
        work,
        duration(ours),
        f"{peer_name}: {duration(peer)}",
        f"{ratio:,.{1 if ratio < 100 else 0}f}x as fast",
        f"{times_as_fast:,}x",
        ratio >= times_as_fast,
    )


def growth(work: str, large: float, small_name: str, small: float, at_most: float) -> None:
    ratio = large / small
    row(
        work,
        duration(large),
        f"{small_name}: {duration(small)}",
        f"{ratio:.1f}x the time",
        f"at most {at_most}x",
        ratio <= at_most,
    )


def aim(work: str, seconds: float, target: float) -> None:
    row(work, duration(seconds), "", "", duration(target), seconds <= target)


def p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100)[-1]
