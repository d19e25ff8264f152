"""Tours of boards with blocked squares. No method is known to be both quick and sure, so the work is bounded."""

from engine.board import Board, Square
from engine.routes import distance_map
from engine.tours.errors import NoTour, SearchLimit, exhausted
from engine.tours.exhaustive import exhaustive_search
from engine.tours.loops import Island, Obstacle, merged_loops
from engine.tours.rules import check_colours
from engine.tours.search import Links, links_of

# The budget counts work, not seconds, so that a request gets the same answer on every machine.
_MERGING_WORK_A_SQUARE = 100
_EXHAUSTIVE_WORK = 2_500_000  # a step costs more on a larger board
_LARGEST_EXHAUSTIVE = 1000
_LARGEST_SEARCH = 100_000


def tour_with_holes(start: Square, end: Square | None, closed: bool, board: Board) -> list[Square]:
    _check_dead_ends(start, end, closed, board)
    check_colours(start, end, closed, board)
    _check_connected(start, board)
    if board.free_count > _LARGEST_SEARCH:
        raise SearchLimit(
            "with blocked squares, the search takes on at most {largest_search:,} free squares",
            largest_search=_LARGEST_SEARCH,
        )

    links = links_of(board)
    if end is not None:
        ends = [end]
    elif closed:
        ends = links[start]
    else:
        ends = _ends_by_colour(start, links, board)
    try:
        return merged_loops(links, start, ends, _MERGING_WORK_A_SQUARE * len(links))
    except Obstacle as obstacle:
        raise _no_tour(obstacle, board) from None
    except SearchLimit:
        if len(links) > _LARGEST_EXHAUSTIVE:
            raise
    if path := exhaustive_search(links, start, ends, _EXHAUSTIVE_WORK // (len(links) + 100)):
        return path
    raise exhausted()


def _no_tour(obstacle: Obstacle, board: Board) -> NoTour:
    names = [board.name(square) for square in obstacle.squares]
    if not names and isinstance(obstacle, Island):
        return NoTour("giving every square a way in and a way out always cuts off its possible ends from the rest")
    if not names:
        return NoTour(
            "every square needs a way in and a way out, and there are too few free squares to serve its possible ends"
        )
    if isinstance(obstacle, Island):
        return NoTour(
            "giving every square a way in and a way out always cuts off {squares} from the rest", squares=names
        )
    return NoTour(
        "every square needs a way in and a way out, and there are too few free squares to serve {squares}",
        squares=names,
    )


def _ends_by_colour(start: Square, links: Links, board: Board) -> list[Square]:
    ends_dark = board.is_dark(start) == (len(links) % 2 == 1)
    return [square for square in links if square != start and board.is_dark(square) == ends_dark]


def _check_connected(start: Square, board: Board) -> None:
    for square, moves in enumerate(distance_map(start, board)):
        if moves is None and square not in board.blocked:
            raise NoTour("no route leads from {start} to {square}", start=board.name(start), square=board.name(square))


def _check_dead_ends(start: Square, end: Square | None, closed: bool, board: Board) -> None:
    """Refute a tour by its squares with one move, each of which can only be an end of it."""
    if board.area > _LARGEST_SEARCH >= len(board.blocked):  # on a large board, only a hole can make a dead end
        suspects = sorted({square for hole in board.blocked for square in board.moves(hole)})
    else:
        suspects = [square for square in range(board.area) if square not in board.blocked]
    last = end
    for square in suspects:
        moves = len(board.moves(square))
        name = board.name(square)
        if moves == 0:
            raise NoTour("{name} has no moves, so the knight can neither reach it nor leave it", name=name)
        if moves == 1 and closed:
            raise NoTour("{name} has only one move, and a loop needs a way in and another way out", name=name)
        if moves == 1 and square not in (start, last):
            if last is not None:
                raise NoTour(
                    "{name} has only one move, so the tour must end there, but also on {square}",
                    name=name,
                    square=board.name(last),
                )
            last = square
