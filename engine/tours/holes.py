"""Tours of boards with blocked squares. No method is known to be both quick and sure, so the work is bounded."""

from contextlib import suppress

from engine.board import Board, Square
from engine.routes import distance_map
from engine.tours.errors import EXHAUSTED, NoTour, SearchLimit
from engine.tours.exhaustive import exhaustive_search
from engine.tours.rules import check_colours
from engine.tours.search import Links, links_of, quick_search

# The budget counts work, not seconds, so that a request gets the same answer on every machine.
_QUICK_SEARCH_SQUARES = 120_000  # squares in all attempts together
_FIRST_ATTEMPTS = 8
_EXHAUSTIVE_WORK = 2_500_000  # a step costs more on a larger board
_LARGEST_EXHAUSTIVE = 1000
_LARGEST_SEARCH = 30_000


def tour_with_holes(start: Square, end: Square | None, closed: bool, board: Board) -> list[Square]:
    _check_dead_ends(start, end, closed, board)
    check_colours(start, end, closed, board)
    _check_connected(start, board)
    if board.free_count > _LARGEST_SEARCH:
        raise SearchLimit(f"with blocked squares, the search takes on at most {_LARGEST_SEARCH:,} free squares")

    links = links_of(board)
    if closed:  # a loop is a path from the start to a twin of the start
        end = board.area
        links[end] = list(links[start])
        for square in links[end]:
            links[square].append(end)
    attempts = _QUICK_SEARCH_SQUARES // max(len(links), 30)
    path = quick_search(links, start, end, min(attempts, _FIRST_ATTEMPTS))
    if path is None and len(links) <= _LARGEST_EXHAUSTIVE:
        ends = _ends_by_colour(start, links, board) if end is None else [end]
        with suppress(SearchLimit):
            if (path := exhaustive_search(links, start, ends, _EXHAUSTIVE_WORK // (len(links) + 100))) is None:
                raise NoTour(EXHAUSTED)
    if path is None and attempts > _FIRST_ATTEMPTS:
        path = quick_search(links, start, end, attempts)
    if path is None:
        raise SearchLimit("the search used up its budget")
    return path[:-1] if closed else path


def _ends_by_colour(start: Square, links: Links, board: Board) -> list[Square]:
    ends_dark = board.is_dark(start) == (len(links) % 2 == 1)
    return [square for square in links if square != start and board.is_dark(square) == ends_dark]


def _check_connected(start: Square, board: Board) -> None:
    for square, moves in enumerate(distance_map(start, board)):
        if moves is None and square not in board.blocked:
            raise NoTour(f"no route leads from {board.name(start)} to {board.name(square)}")


def _check_dead_ends(start: Square, end: Square | None, closed: bool, board: Board) -> None:
    """A square with one move can only be an end of the tour."""
    if board.area > _LARGEST_SEARCH >= len(board.blocked):  # on a large board, only a hole can make a dead end
        suspects = sorted({square for hole in board.blocked for square in board.moves(hole)})
    else:
        suspects = [square for square in range(board.area) if square not in board.blocked]
    last = end
    for square in suspects:
        moves, name = len(board.moves(square)), board.name(square)
        if moves == 0:
            raise NoTour(f"{name} has no moves, so the knight can neither reach it nor leave it")
        if moves == 1 and closed:
            raise NoTour(f"{name} has only one move, and a loop needs a way in and another way out")
        if moves == 1 and square not in (start, last):
            if last is not None:
                raise NoTour(f"{name} has only one move, so the tour must end there, but also on {board.name(last)}")
            last = square
