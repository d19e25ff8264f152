"""Judging a path that someone else made."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from engine.board import STANDARD, Board, Square
from engine.tours import tour


@dataclass(frozen=True)
class Fault:
    """What is wrong with `path[index]`."""

    index: int
    kind: Literal["not a move", "blocked", "repeated"]


def first_fault(path: Sequence[Square], board: Board = STANDARD, *, repeats: bool = False) -> Fault | None:
    """The first square that the knight may not go to next, if any. `repeats` allows a second visit."""
    visited = bytearray(board.area)
    for index, square in enumerate(path):
        board.require(square)
        if index and not board.is_jump(path[index - 1], square):
            return Fault(index, "not a move")
        if square in board.blocked:
            return Fault(index, "blocked")
        if visited[square] and not repeats:
            return Fault(index, "repeated")
        visited[square] = True
    return None


def finish_tour(
    path: Sequence[Square],
    board: Board = STANDARD,
    *,
    end: Square | None = None,
    closed: bool = False,
    variation: int = 0,
) -> list[Square]:
    """A whole tour that begins with the path. Raises NoTour or SearchLimit as `tour` does."""
    if not path or first_fault(path, board):
        raise ValueError("the path is not the beginning of a tour")
    *behind, head = path
    return behind + tour(head, replace(board, blocked=board.blocked.union(behind)), end=end, closed=closed)
