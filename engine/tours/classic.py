"""The three methods that students write first, each as a generator of its steps."""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from engine.board import STANDARD, Board, Square

BACKTRACKING_BUDGET = 500_000  # moves tried


class Choice(NamedTuple):
    """One step of a walk: each square that the knight could go to with its number of exits, and the one chosen."""

    exits: dict[Square, int]
    chosen: Square


class Move(NamedTuple):
    """One step of backtracking: the knight goes on to a square, or takes back its move to that square."""

    direction: Literal["on", "back"]
    square: Square


class Search(NamedTuple):
    """How backtracking ended. With `result` "none", it has tried every path."""

    result: Literal["tour", "none", "undecided"]
    path: list[Square]
    tried: int
    taken_back: int


def warnsdorff_steps(start: Square, board: Board = STANDARD) -> Iterator[Choice]:
    """Go to the square with the fewest exits; a tie goes to the first move clockwise from the top."""
    return _walk(start, board, lambda exits: min(exits, key=exits.__getitem__))


def random_steps(start: Square, board: Board = STANDARD, *, seed: int) -> Iterator[Choice]:
    """Go to any unvisited square. A seed gives the same walk in every Python version."""
    rng = Random(seed)
    return _walk(start, board, lambda exits: list(exits)[int(rng.random() * len(exits))])


def _walk(start: Square, board: Board, choose: Callable[[dict[Square, int]], Square]) -> Iterator[Choice]:
    board.require_free(start)
    visited = {start}

    def unvisited(square: Square) -> list[Square]:
        return [target for target in board.moves(square) if target not in visited]

    here = start
    while exits := {square: len(unvisited(square)) for square in unvisited(here)}:
        here = choose(exits)
        visited.add(here)
        yield Choice(exits, here)


def warnsdorff_walk(start: Square, board: Board = STANDARD) -> list[Square]:
    """Follow Warnsdorff's rule, and give the path as far as it gets."""
    return [start, *(choice.chosen for choice in warnsdorff_steps(start, board))]


def random_walk(start: Square, board: Board = STANDARD, *, seed: int) -> list[Square]:
    """Walk at random, and give the path as far as it gets."""
    return [start, *(choice.chosen for choice in random_steps(start, board, seed=seed))]


def backtracking_steps(start: Square, board: Board = STANDARD) -> Iterator[Move]:
    """Search depth first: try each move in turn, and take it back if it leads nowhere. It stops at the first tour."""
    board.require_free(start)
    moves_from = cache(board.moves)
    path = [start]
    visited = {start}
    untried = [iter(moves_from(start))]  # for each square of the path, the moves that are yet to be tried from it
    while len(path) < board.free_count:
        for square in untried[-1]:
            if square not in visited:
                path.append(square)
                visited.add(square)
                untried.append(iter(moves_from(square)))
                yield Move("on", square)
                break
        else:
            if len(path) == 1:
                return
            untried.pop()
            visited.remove(path[-1])
            yield Move("back", path.pop())


def backtrack(start: Square, board: Board = STANDARD, *, budget: int = BACKTRACKING_BUDGET) -> Search:
    """Run `backtracking_steps` until it ends, or has tried as many moves as the budget allows."""
    path = [start]
    tried = taken_back = 0
    for direction, square in backtracking_steps(start, board):
        if direction == "back":
            path.pop()
            taken_back += 1
        elif tried == budget:
            return Search("undecided", path, tried, taken_back)
        else:
            path.append(square)
            tried += 1
    return Search("tour" if len(path) == board.free_count else "none", path, tried, taken_back)
