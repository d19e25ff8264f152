"""The two methods that students write first. Neither backtracks, so each returns the path as far as it got."""

from collections.abc import Callable
from random import Random

from engine.board import STANDARD, Board, Square


def warnsdorff_walk(start: Square, board: Board = STANDARD) -> list[Square]:
    """Go to the square with the fewest onward moves; a tie goes to the first move clockwise from the top."""

    def fewest_onward(options: list[Square], visited: set[Square]) -> Square:
        return min(options, key=lambda option: sum(square not in visited for square in board.moves(option)))

    return _walk(start, board, fewest_onward)


def random_walk(start: Square, board: Board = STANDARD, *, seed: int) -> list[Square]:
    """Go to any unvisited square. A seed gives the same walk in every Python version."""
    rng = Random(seed)
    return _walk(start, board, lambda options, _: options[int(rng.random() * len(options))])


def _walk(start: Square, board: Board, choose: Callable[[list[Square], set[Square]], Square]) -> list[Square]:
    board.require_free(start)
    path = [start]
    visited = {start}
    while options := [square for square in board.moves(path[-1]) if square not in visited]:
        path.append(choose(options, visited))
        visited.add(path[-1])
    return path
