"""Tours of boards three or four wide, by an exact sweep: its "no" is a proof.

The sweep goes along the board a line at a time, choosing each square's moves into the next two lines. The moves chosen
so far form fragments of path. All that matters for the rest is the frontier: how those fragments end on the next two
lines. There are only so many frontiers, and the sets of them soon repeat, so a long board costs little more.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from engine.board import Board, Square

Marks: TypeAlias = bytes
"""A mark for each square of some lines: one of the three below, or the index of its fragment's other end."""
Moves: TypeAlias = tuple[tuple[int, int], ...]
"""Pairs of indexes into three lines."""

_UNUSED = 100  # it has no move yet
_DONE = 101  # it has all its moves
_TO_AN_END = 102  # its fragment runs to the start or the end
_MOVES_NEEDED = {_UNUSED: 2, _DONE: 0}  # any other square needs one


def strip_tour(start: Square, end: Square, board: Board) -> list[Square] | None:
    """Find a tour from start to end, or None if there is none."""
    if board.files <= board.ranks:
        width = board.files
        squares = list(range(board.area))
    else:
        width = board.ranks
        squares = sorted(range(board.area), key=board.coordinates)
    marks = bytes(_TO_AN_END if square in (start, end) else _UNUSED for square in squares) + bytes([_DONE] * 2 * width)
    lines = [marks[index : index + width] for index in range(2 * width, len(marks), width)]

    steps = _sweep(marks[: 2 * width], lines)
    frontier = marks[-2 * width :]
    if frontier not in steps[-1]:
        return None
    linked = defaultdict(list)
    for number in reversed(range(len(lines))):
        before = steps[number][frontier]
        for a, b in _next_frontiers(before + lines[number])[frontier]:
            one, other = squares[number * width + a], squares[number * width + b]
            linked[one].append(other)
            linked[other].append(one)
        frontier = before

    tour = [start, linked[start][0]]
    while tour[-1] != end:
        one, other = linked[tour[-1]]
        tour.append(other if one == tour[-2] else one)
    return tour


def _sweep(first: Marks, lines: list[Marks]) -> list[dict[Marks, Marks]]:
    """List for each line that joins the frontier every frontier that can result, with one that it can come from."""
    known: dict[tuple[frozenset[Marks], Marks], tuple[frozenset[Marks], dict[Marks, Marks]]] = {}
    interned: dict[frozenset[Marks], frozenset[Marks]] = {}  # equal sets become one object, which compares at once
    frontiers = frozenset([first])
    steps = []
    for line in lines:
        if (frontiers, line) not in known:
            # Sorted, because the order of a set of bytes differs from run to run.
            sources = {after: before for before in sorted(frontiers) for after in _next_frontiers(before + line)}
            reached = frozenset(sources)
            known[frontiers, line] = interned.setdefault(reached, reached), sources
        frontiers, sources = known[frontiers, line]
        steps.append(sources)
    return steps


@lru_cache(maxsize=1 << 16)
def _next_frontiers(window: Marks) -> dict[Marks, Moves]:
    """Find every way to give the first of three lines its remaining moves, by the frontier that it leaves."""
    width = len(window) // 3
    ways: dict[Marks, Moves] = {window: ()}
    for index, targets in enumerate(_forward_moves(width)):
        earlier = ways
        ways = {}
        for marks, moves in earlier.items():
            needed = _MOVES_NEEDED.get(marks[index], 1)
            for chosen in combinations([target for target in targets if marks[target] != _DONE], needed):
                joined = bytearray(marks)
                if all(_join(joined, index, target) for target in chosen):
                    ways[bytes(joined)] = moves + tuple((index, target) for target in chosen)
    shift = _renumbering(width)
    return {marks[width:].translate(shift): moves for marks, moves in ways.items()}


def _join(marks: bytearray, a: int, b: int) -> bool:
    """Add the move a-b, unless it would close a loop."""
    if marks[a] == b:
        return False
    far_a = a if marks[a] == _UNUSED else marks[a]
    far_b = b if marks[b] == _UNUSED else marks[b]
    marks[a] = marks[b] = _DONE
    if far_a != _TO_AN_END:
        marks[far_a] = far_b
    if far_b != _TO_AN_END:
        marks[far_b] = far_a
    return True


@lru_cache(maxsize=2)
def _forward_moves(width: int) -> list[list[int]]:
    window = Board(width, 3)
    return [window.moves(index) for index in range(width)]


@lru_cache(maxsize=2)
def _renumbering(width: int) -> bytes:
    """Make a table for bytes.translate that lowers each index by a line."""
    return bytes(mark - width if width <= mark < _UNUSED else mark for mark in range(256))
