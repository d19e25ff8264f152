"""A tour between two given squares of a block: a board of 5x5 to 15x15, or up to 5x21.

There are finitely many such problems. Each is turned to one standard orientation before the search, and the slow tests
solve them all, which is how we know that the search never gives up here.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from engine.board import Board
from engine.tours.errors import SearchLimit
from engine.tours.search import exhaustive_search, links_of, quick_search

Cell: TypeAlias = tuple[int, int]
"""(file, rank) within a block."""

_ATTEMPTS = 1000
_EXHAUSTIVE_AREA = 30  # 5x5 and 5x6 have impossible pairs that no simple rule covers
_EXHAUSTIVE_STEPS = 10_000_000


class Problem(NamedTuple):
    files: int
    ranks: int
    start: Cell
    end: Cell


class _Symmetry(NamedTuple):
    mirror_files: bool
    mirror_ranks: bool
    transpose: bool
    reverse: bool

    def turn(self, problem: Problem) -> Problem:
        files, ranks = problem.files, problem.ranks
        ends = [self._mirror(cell, problem) for cell in (problem.start, problem.end)]
        if self.transpose:
            files, ranks, ends = ranks, files, [(rank, file) for file, rank in ends]
        return Problem(files, ranks, ends[self.reverse], ends[not self.reverse])

    def turn_back(self, cells: list[Cell], problem: Problem) -> list[Cell]:
        if self.transpose:
            cells = [(rank, file) for file, rank in cells]
        return [self._mirror(cell, problem) for cell in (cells[::-1] if self.reverse else cells)]

    def _mirror(self, cell: Cell, problem: Problem) -> Cell:
        file, rank = cell
        return (
            problem.files - 1 - file if self.mirror_files else file,
            problem.ranks - 1 - rank if self.mirror_ranks else rank,
        )


_SYMMETRIES = [_Symmetry(*flags) for flags in product((False, True), repeat=4)]


def standard_form(problem: Problem) -> Problem:
    return min(symmetry.turn(problem) for symmetry in _SYMMETRIES)


@lru_cache(maxsize=512)
def block_tour(problem: Problem) -> tuple[Cell, ...] | None:
    """The tour, or None if there is none. The two ends must already have passed the rules."""
    (files, ranks, start, end), symmetry = min((symmetry.turn(problem), symmetry) for symmetry in _SYMMETRIES)
    board = Board(files, ranks)
    links, first, last = _links(board), board.square(*start), board.square(*end)
    if board.area <= _EXHAUSTIVE_AREA:
        path = exhaustive_search(links, first, last, _EXHAUSTIVE_STEPS)
    elif (path := quick_search(links, first, last, _ATTEMPTS)) is None:
        raise SearchLimit(f"the search gave up on {problem}")
    return None if path is None else tuple(symmetry.turn_back([board.coordinates(square) for square in path], problem))


_links = lru_cache(maxsize=16)(links_of)
