"""Solving a tour as a person does, by three rules and no guessing. A tour that they solve is the only one.

A link is a move between two squares, whichever way it is made. The two ends need one link each, and the rest two.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from engine.board import STANDARD, Board, Square
from engine.tours.search import links_of


class Deduction(NamedTuple):
    """One step of reasoning about the link between two squares.

    needed: the square has only just enough links, so it uses this one.
    full: the square has all its links, so it does not use this one.
    loop: this link would close a loop, or join the two ends, too early.
    """

    rule: Literal["needed", "full", "loop"]
    square: Square
    other: Square


def deductions(start: Square, end: Square, board: Board = STANDARD) -> Iterator[Deduction]:
    """Apply the rules again and again, until none applies. It stops early at a square with too few links."""
    board.require_free(start)
    board.require_free(end)
    options = {square: set(targets) for square, targets in links_of(board).items()}
    lacking = dict.fromkeys(options, 2) | {start: 1, end: 1}
    far_end = {square: square for square in options} | {start: end, end: start}  # as if the two ends were linked
    links_left = len(options) - 1

    def settle(square: Square, other: Square) -> None:
        options[square].discard(other)
        options[other].discard(square)

    if links_left > 1 and end in options[start]:
        settle(start, end)
        yield Deduction("loop", start, end)
    while ready := [square for square in options if options[square] and lacking[square] in (0, len(options[square]))]:
        for square in ready:
            for other in sorted(options[square]):
                if not lacking[square]:
                    settle(square, other)
                    yield Deduction("full", square, other)
                    continue
                if not lacking[other] or other not in options[square]:
                    return
                settle(square, other)
                lacking[square] -= 1
                lacking[other] -= 1
                links_left -= 1
                yield Deduction("needed", square, other)
                one, another = far_end[square], far_end[other]
                far_end[one], far_end[another] = another, one
                if links_left > 1 and another in options[one]:
                    settle(one, another)
                    yield Deduction("loop", one, another)


def forced_tour(start: Square, end: Square, board: Board = STANDARD) -> list[Square] | None:
    """Give the one tour from start to end, if the rules find it. None means no tour, or that they cannot tell."""
    linked: defaultdict[Square, list[Square]] = defaultdict(list)
    for rule, square, other in deductions(start, end, board):
        if rule == "needed":
            linked[square].append(other)
            linked[other].append(square)
    path = [start]
    while onward := [square for square in linked[path[-1]] if square not in path]:
        path.append(onward[0])
    return path if len(path) == board.free_count and path[-1] == end else None


def cut_off_square(path: Sequence[Square], end: Square, board: Board = STANDARD) -> Square | None:
    """Find a square that a tour which begins with the path plainly cannot visit: it has no way in and out."""
    behind = set(path[:-1])
    for square in range(board.area):
        if square not in board.blocked and square not in path:
            ways = sum(target not in behind for target in board.moves(square))
            if ways < (1 if square == end else 2):
                return square
    return None
