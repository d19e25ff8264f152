"""Arguments that prove, with no search, that a tour cannot exist. Each raises NoTour with its reason."""

from engine.board import Board, Square
from engine.tours.errors import NoTour


def colour_name(square: Square, board: Board) -> str:
    return "dark" if board.is_dark(square) else "light"


def check_rectangle(start: Square, end: Square | None, closed: bool, board: Board) -> None:
    """Apply every rule for a board with no blocked squares."""
    width = min(board.files, board.ranks)
    ends = [start] if end is None else [start, end]
    _check_shape(board)
    check_colours(start, end, closed, board)
    if width == 4:
        _check_four_wide(ends, closed, board)
    if width == 5 and end is not None:
        _check_shared_corner_square(start, end, board)
        _check_shared_corner_square(end, start, board)
    if board.size == "5x5" and end is not None and not board.corners & {start, end}:
        raise NoTour(
            "the four corners lead only to the four squares diagonally next to the centre, and passing through "
            "them all closes a loop of eight, so a 5x5 tour must start or end in a corner"
        )


def check_colours(start: Square, end: Square | None, closed: bool, board: Board) -> None:
    """Refute a tour by colour. A knight changes colour at every move, so a tour takes the two in turn."""
    dark = (board.area + 1) // 2 - sum(map(board.is_dark, board.blocked))
    light = board.free_count - dark
    count = f"a knight changes colour at every move, and the board has {dark} dark and {light} light squares"
    if abs(dark - light) > 1:
        raise NoTour(f"{count}, too uneven to take in turn")
    if dark == light:
        if end is not None and board.is_dark(start) == board.is_dark(end):
            both = f"{board.name(start)} and {board.name(end)} are both {colour_name(start, board)}"
            raise NoTour(f"{count}, so a tour ends on the other colour from its start, but {both}")
        return
    if closed:
        raise NoTour(f"{count}, but a loop needs as many of each")
    for square in (start, end):
        if square is not None and board.is_dark(square) != (dark > light):
            commoner = "dark" if dark > light else "light"
            wrong = f"{board.name(square)} is {colour_name(square, board)}"
            raise NoTour(f"{count}, so a tour starts and ends on {commoner}, but {wrong}")


def _check_shape(board: Board) -> None:
    width, length = sorted((board.files, board.ranks))
    if width == 1 or length == 2:
        raise NoTour(f"a knight has no moves at all on a {board.size} board")
    if width == 2:
        raise NoTour("on a board two squares wide every move goes two lines along, so every other line is out of reach")
    if length == 3:
        raise NoTour("the centre, b2, has no moves, so the knight can neither reach it nor leave it")


def _check_four_wide(ends: list[Square], closed: bool, board: Board) -> None:
    axis, lines = (1, "ranks") if board.ranks == 4 else (0, "files")
    argument = (
        f"the two outer {lines} hold half the squares and lead only to the two inner ones. Taking outer and inner "
        "strictly in turn would put every outer square on one colour, which they are not"
    )
    if closed:
        raise NoTour(f"{argument}, and a loop has no other way to take them")
    for square in ends:
        if board.coordinates(square)[axis] in (1, 2):
            raise NoTour(f"{argument}. So a tour starts and ends on outer {lines}, and {board.name(square)} is inner")


def _check_shared_corner_square(one_end: Square, other_end: Square, board: Board) -> None:
    """Refute an end on a board five wide, where the two corners of a short side have one move in common."""
    corners = sorted(board.corners.intersection(board.moves(one_end)))
    if len(corners) == 2 and other_end not in corners:
        first, second = map(board.name, corners)
        raise NoTour(
            f"the corners {first} and {second} each have two moves, one of them to {board.name(one_end)}. "
            f"A tour with one end there must have its other end on {first} or {second}"
        )
