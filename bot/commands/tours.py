"""`!tour`."""

from collections.abc import Iterator
from dataclasses import replace

from bot.notation.requests import Request
from bot.position import Diagram, Position, a_board
from bot.replies import counted
from engine import Board, NoTour, SearchLimit, Square, random_walk, tour, warnsdorff_walk

_LONGEST_MOVE_LIST = 26 * 26
_TRIES_WITH_HOLES = 4  # each may be a long search


def knight_tour(request: Request) -> tuple[str, Diagram | None]:
    if request.method:
        return _classic_walk(request)
    board = request.position.board
    start, kind = board.name(request.start), "closed tour" if request.closed else "tour"
    to_end = "" if request.end is None else f" and ends on {board.name(request.end)}"
    holes = f" with {counted(len(board.blocked), 'square')} avoided" if board.blocked else ""
    try:
        path = _solve(request)
    except NoTour as reason:
        return f"No {kind} starts on {start}{to_end} of {a_board(board)}{holes}: {reason}.\n{suggestion(request)}", None
    except SearchLimit as limit:
        return f"None found: {limit}. A {kind} from {start} on {a_board(board)}{holes} may still exist.", None

    closes = ", one move from the start, so it is closed" if board.is_jump(path[0], path[-1]) else ""
    text = (
        f"A knight's tour from {start} on {a_board(board)}{holes}: "
        f"{counted(len(path), 'square')}, ending on {board.name(path[-1])}{closes}."
    )
    return _with_moves(text, path, request.position)


def _solve(request: Request) -> list[Square]:
    return tour(request.start, request.position.board, end=request.end, closed=request.closed)


def _classic_walk(request: Request) -> tuple[str, Diagram]:
    board = request.position.board
    if request.seed is None:
        method, path = "Warnsdorff's rule", warnsdorff_walk(request.start, board)
    else:
        method, path = f"A random walk (`seed {request.seed}`)", random_walk(request.start, board, seed=request.seed)
    last = board.name(path[-1])
    if len(path) == board.free_count:
        outcome = f"completed a tour of {counted(len(path), 'square')}, ending on {last}"
    else:
        outcome = f"got stuck on {last} after {counted(len(path), 'square')} of {board.free_count:,}"
    return _with_moves(f"{method} from {board.name(request.start)} {outcome}.", path, request.position)


def _with_moves(text: str, path: list[Square], position: Position) -> tuple[str, Diagram]:
    if len(path) <= _LONGEST_MOVE_LIST:
        text += "\n" + " ".join(map(position.board.name, path))
    return text, Diagram("tour", position, path)


def suggestion(request: Request) -> str:
    """The nearest request that has a tour, as a sentence."""
    tries_with_holes = 0
    for change, nearby in _nearby_requests(request):
        tries_with_holes += bool(nearby.position.avoided)
        if nearby.position.avoided and tries_with_holes > _TRIES_WITH_HOLES:
            continue
        try:
            _solve(nearby)
        except NoTour:
            continue
        except SearchLimit:
            tries_with_holes = _TRIES_WITH_HOLES
            continue
        return f"{change} works: `!{nearby.words()}`"
    raise AssertionError("every board from 6x6 up has a tour from every square")


def _nearby_requests(request: Request) -> Iterator[tuple[str, Request]]:
    board = request.position.board
    if request.end is not None:
        for end in _squares_near(request.end, board)[:8]:
            yield f"Ending on {board.name(end)}", replace(request, end=end)
    plain = replace(request, end=None, closed=False)
    if plain != request:
        yield "An open tour with any end", plain
    for start in _squares_near(request.start, board):
        yield board.name(start), replace(plain, start=start)
    file, rank = board.coordinates(request.start)
    for least in (1, 5, 6, 8):
        for files in (max(board.files, least), max(board.files + board.files % 2, least)):
            other = Board(files, max(board.ranks, least))
            change = "Avoiding nothing" if other.size == board.size else a_board(other).capitalize()
            yield change, replace(plain, position=Position(other), start=other.square(file, rank))


def _squares_near(centre: Square, board: Board) -> list[Square]:
    """The other free squares within two lines, nearest first."""
    file, rank = board.coordinates(centre)
    near = sorted(
        ((f - file) ** 2 + (r - rank) ** 2, board.square(f, r))
        for f in range(max(file - 2, 0), min(file + 3, board.files))
        for r in range(max(rank - 2, 0), min(rank + 3, board.ranks))
    )
    return [square for _, square in near[1:] if square not in board.blocked]
