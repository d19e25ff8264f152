"""Judging a path that someone else made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Literal

from engine.board import STANDARD, Board, Square
from engine.tours import tour
from engine.tours.errors import NoTour, SearchLimit


@dataclass(frozen=True)
class Fault:
    """What is wrong with `path[index]`."""

    index: int
    kind: Literal["not a move", "blocked", "repeated"]


def first_fault(path: Sequence[Square], board: Board = STANDARD, *, repeats: bool = False) -> Fault | None:
    """Find the first square that the knight may not go to next, if any. `repeats` allows a second visit."""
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
    """Find a whole tour that begins with the path. The options and the errors are those of `tour`."""
    if not path or first_fault(path, board):
        raise ValueError("the path is not the beginning of a tour")
    *behind, head = path
    if not behind:
        return tour(head, board, end=end, closed=closed, variation=variation)
    rest = replace(board, blocked=board.blocked.union(behind))
    if not closed:
        return behind + tour(head, rest, end=end, variation=variation)
    failure: Exception = NoTour("no tour of them ends a move from {square}", square=board.name(path[0]))
    for last in rest.moves(path[0]):
        try:
            if end in (None, last):
                return behind + tour(head, rest, end=last, variation=variation)
        except NoTour:
            continue
        except SearchLimit as limit:
            failure = limit
    raise failure


def is_symmetric(path: Sequence[Square], board: Board = STANDARD) -> bool:
    """Say whether a half turn or a mirror maps the path's lines onto themselves, with its closing move if any."""
    order = {square: index for index, square in enumerate(path)}
    last_file = board.files - 1
    last_rank = board.ranks - 1
    closed = board.is_jump(path[0], path[-1])
    turns: list[Callable[[int, int], tuple[int, int]]] = [
        lambda file, rank: (last_file - file, last_rank - rank),
        lambda file, rank: (last_file - file, rank),
        lambda file, rank: (file, last_rank - rank),
    ]
    if board.files == board.ranks:
        turns += [lambda file, rank: (rank, file), lambda file, rank: (last_rank - rank, last_file - file)]

    def keeps_the_lines(turn: Callable[[int, int], tuple[int, int]], loop: bool) -> bool:
        squares = chain(path, path[:1]) if loop else path
        places = (order.get(board.square(*turn(*board.coordinates(square)))) for square in squares)
        gaps = (1, len(path) - 1) if loop else (1,)  # between the places in the path of two squares that it joins
        return all(a is not None and b is not None and abs(a - b) in gaps for a, b in pairwise(places))

    return len(path) > 1 and any(keeps_the_lines(turn, loop) for turn in turns for loop in {False, closed})


def is_semi_magic(path: Sequence[Square], board: Board = STANDARD) -> bool:
    """Say whether, with the path's squares numbered in turn, every rank has the same sum, and so has every file."""
    files, ranks = [0] * board.files, [0] * board.ranks
    for number, square in enumerate(path, start=1):
        files[square % board.files] += number
        ranks[square // board.files] += number
    return len(path) > 1 and len(set(files)) == len(set(ranks)) == 1
