"""Knight's tours. One primitive, a tour between two given squares, answers every request on a rectangle."""

from collections.abc import Iterable

from engine.board import STANDARD, Board, Square
from engine.tours.errors import NoTour, exhausted
from engine.tours.holes import tour_with_holes
from engine.tours.rules import check_rectangle
from engine.tours.strips import strip_tour
from engine.tours.tiling import tiled_tour
from engine.tours.variations import varied


def tour(
    start: Square, board: Board = STANDARD, *, end: Square | None = None, closed: bool = False, variation: int = 0
) -> list[Square]:
    """Find a path from the start that visits every free square once.

    A closed tour ends a move away from its start.
    Each `variation` turns parts of the tour round. On a small or narrow board, two variations may be the same.
    Raises NoTour when there is none, and SearchLimit when blocked squares made the search give up.
    """
    path = _usual_tour(start, board, end, closed)
    return varied(path, board, variation, free_end=end is None and not closed) if variation else path


def _usual_tour(start: Square, board: Board, end: Square | None, closed: bool) -> list[Square]:
    board.require_free(start)
    if end is not None:
        board.require(end)
        _check_end(start, end, closed, board)
        closed = False  # the end that was checked closes it
    if board.free_count == 1:
        if closed:
            raise NoTour("a single square has no move to close a loop with")
        return [start]
    if board.blocked:
        return tour_with_holes(start, end, closed, board)

    check_rectangle(start, end, closed, board)
    if end is None and (loop := _closed_tour(board)):
        index = loop.index(start)
        loop += loop[:index]  # in place, as a copy of a million squares would show
        del loop[:index]
        return loop
    if not closed:
        ends = _likely_ends(start, board) if end is None else [end]
        for last in ends:
            if path := _tour_between(start, last, board):
                return path
    raise exhausted()


def _check_end(start: Square, end: Square, closed: bool, board: Board) -> None:
    if end in board.blocked:
        raise NoTour("{end} is blocked", end=board.name(end))
    if end == start and board.free_count > 1:
        raise NoTour(
            "a tour visits {start} only once; a closed tour ends one move away from it", start=board.name(start)
        )
    if closed and not board.is_jump(start, end):
        raise NoTour("a closed tour ends one move from its start, and {end} is not", end=board.name(end))


def _closed_tour(board: Board) -> list[Square] | None:
    """Find a loop, if the board has one. Every loop uses both moves of a1, so it is a tour from there to c2."""
    if board.area % 2 or min(board.files, board.ranks) == 4:
        return None
    return _tour_between(0, board.square(2, 1), board)


def _likely_ends(start: Square, board: Board) -> Iterable[Square]:
    """Give the ends to try. The far corners serve on all but the smallest boards, where the rest get their turn."""
    file, rank = board.coordinates(start)
    corners = [(f, r) for f in (0, board.files - 1) for r in (0, board.ranks - 1)]
    corners.sort(key=lambda corner: -abs(corner[0] - file) - abs(corner[1] - rank))
    changes_colour = board.area % 2 == 0
    for squares in ([board.square(*corner) for corner in corners], range(board.area)):
        for square in squares:
            if square != start and (board.is_dark(square) != board.is_dark(start)) == changes_colour:
                yield square


def _tour_between(start: Square, end: Square, board: Board) -> list[Square] | None:
    method = strip_tour if min(board.files, board.ranks) <= 4 else tiled_tour
    return method(start, end, board)
