"""Tours of boards with blocked squares. No method is known to be both quick and sure, so the work is bounded."""

from engine.board import Board, Square
from engine.routes import distance_map
from engine.tours.errors import EXHAUSTED, NoTour, SearchLimit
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
        raise SearchLimit(f"with blocked squares, the search takes on at most {_LARGEST_SEARCH:,} free squares")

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
        raise NoTour(_reason(obstacle, board)) from None
    except SearchLimit:
        if len(links) > _LARGEST_EXHAUSTIVE:
            raise
    if path := exhaustive_search(links, start, ends, _EXHAUSTIVE_WORK // (len(links) + 100)):
        return path
    raise NoTour(EXHAUSTED)


def _reason(obstacle: Obstacle, board: Board) -> str:
    *names, last = [board.name(square) for square in obstacle.squares[:5]] or ["its possible ends"]
    last = f"{len(obstacle.squares) - 4:,} more" if len(obstacle.squares) > 5 else last
    squares = f"{', '.join(names)} and {last}" if names else last
    if isinstance(obstacle, Island):
        return f"giving every square a way in and a way out always cuts off {squares} from the rest"
    return f"every square needs a way in and a way out, and there are too few free squares to serve {squares}"


def _ends_by_colour(start: Square, links: Links, board: Board) -> list[Square]:
    ends_dark = board.is_dark(start) == (len(links) % 2 == 1)
    return [square for square in links if square != start and board.is_dark(square) == ends_dark]


def _check_connected(start: Square, board: Board) -> None:
    for square, moves in enumerate(distance_map(start, board)):
        if moves is None and square not in board.blocked:
            raise NoTour(f"no route leads from {board.name(start)} to {board.name(square)}")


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
            raise NoTour(f"{name} has no moves, so the knight can neither reach it nor leave it")
        if moves == 1 and closed:
            raise NoTour(f"{name} has only one move, and a loop needs a way in and another way out")
        if moves == 1 and square not in (start, last):
            if last is not None:
                raise NoTour(f"{name} has only one move, so the tour must end there, but also on {board.name(last)}")
            last = square
