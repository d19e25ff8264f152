"""The engine and the pictures, beside python-chess, SciPy and OR-Tools."""

import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any

import chess
import numpy
from ortools.sat.python import cp_model
from scipy.sparse import csgraph, csr_array

import engine
from benchmarks.report import aim, duration, growth, in_turn, median_seconds, race, row
from bot.core.wording import SHELL
from bot.features.solve.solving import answer, task_for
from bot.notation.requests import read_request
from engine.board import JUMPS

_IN_A_NEW_PROCESS = """
import time
from engine import *
board = Board({files}, {ranks})
start = time.perf_counter()
{call}
seconds = time.perf_counter() - start
print(seconds, next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def run() -> None:
    _small_distances()
    _large_distance()
    for side in (8, 30):
        closed_tour = partial(engine.tour, 0, engine.Board(side, side), closed=True)
        ours, peer = in_turn(
            partial(median_seconds, closed_tour, 11, _empty_caches),
            partial(median_seconds, partial(_cp_sat_tour, side), 1),
            9,
        )
        race(f"Closed tour, {side}x{side}", ours, "CP-SAT", peer, 100)
    for name, call in (
        ("Tour", "tour(0, board)"),
        ("Map", "distance_map(0, board)"),
        ("Route count", "count_routes(0, board.area - 1, board)"),
    ):
        (large, megabytes), (small, _) = _fresh_run(call, 1000, 1000), _fresh_run(call, 316, 316)
        growth(f"{name}, 1000x1000", large, "316x316", small, 15)
        row("… its peak memory", f"{megabytes:.0f} MB", "", "", "under 200 MB", megabytes < 200)
    aim("Tour, 4x1000 from the middle (the slowest shape tried)", _fresh_run("tour(2000, board)", 4, 1000)[0], 1)
    for work, words, target in (("8x8 tour as a still", "d4 picture", 0.05), ("8x8 tour as a GIF", "d4 animate", 0.5)):
        aim(
            work,
            median_seconds(partial(answer, task_for("tour", read_request("tour", words), 8, Random()), SHELL), 11),
            target,
        )


def _empty_caches() -> None:
    for cached in _engine_caches():
        cached.cache_clear()


@cache
def _engine_caches() -> list[Any]:
    modules = [module for name, module in sys.modules.items() if name.startswith("engine")]
    return [value for module in modules for value in vars(module).values() if hasattr(value, "cache_clear")]


def _small_distances() -> None:
    pairs = list(product(chess.SQUARES, repeat=2))

    def all_pairs(function: Callable[[int, int], object]) -> None:
        for start, end in pairs:
            function(start, end)

    ours, peer = (median_seconds(partial(all_pairs, f), 101) for f in (engine.distance, chess.square_knight_distance))
    race("`distance`, all 4,096 pairs on 8x8", ours, "python-chess", peer, 3)


def _large_distance() -> None:
    board = engine.Board(1000, 1000)
    graph = _sparse_graph(1000)

    def solve_graph(graph: Any) -> Any:
        return csgraph.dijkstra(graph, indices=0, unweighted=True)[-1]

    assert solve_graph(graph) == engine.distance(0, board.area - 1, board)
    ours = median_seconds(partial(engine.distance, 0, board.area - 1, board), 5, _empty_caches)
    alone, whole = (
        median_seconds(partial(solve_graph, graph), 5),
        median_seconds(lambda: solve_graph(_sparse_graph(1000)), 5),
    )
    race("`distance`, 1000x1000 corner to corner", ours, f"SciPy (its solve alone {duration(alone)})", whole, 3)


def _sparse_graph(side: int) -> Any:
    squares: Any = numpy.arange(side * side, dtype=numpy.int32)
    files, ranks = squares % side, squares // side
    origins = [squares[(files + f >= 0) & (files + f < side) & (ranks + r >= 0) & (ranks + r < side)] for f, r in JUMPS]
    targets = numpy.concatenate([origin + r * side + f for origin, (f, r) in zip(origins, JUMPS, strict=True)])
    return csr_array((numpy.ones(len(targets)), (numpy.concatenate(origins), targets)), shape=(side * side,) * 2)


def _cp_sat_tour(side: int) -> None:
    board, model, solver = engine.Board(side, side), cp_model.CpModel(), cp_model.CpSolver()
    model.add_circuit([(a, b, model.new_bool_var("")) for a in range(board.area) for b in board.moves(a)])
    solver.parameters.num_workers = 1
    assert solver.solve(model) == cp_model.OPTIMAL


def _fresh_run(call: str, files: int, ranks: int) -> tuple[float, float]:
    """Seconds and peak megabytes, the median of five new processes."""
    program = _IN_A_NEW_PROCESS.format(files=files, ranks=ranks, call=call)
    runs = sorted(tuple(map(float, subprocess.check_output([sys.executable, "-c", program]).split())) for _ in range(5))
    seconds, kibibytes = runs[2]
    return seconds, kibibytes * 1024 / 1e6
