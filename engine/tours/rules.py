"""Arguments that prove, with no search, that a tour cannot exist. Each raises NoTour with its reason."""

from engine.board import Board, Square
from engine.tours.errors import NoTour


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
            "the four corners lead only to the four squares diagonally next to the centre, and passing "
            "through them all closes a loop of eight, so a 5x5 tour must start or end in a corner"
        )


def check_colours(start: Square, end: Square | None, closed: bool, board: Board) -> None:
    """Refute a tour by colour. A knight changes colour at every move, so a tour takes the two in turn."""
    dark = (board.area + 1) // 2 - sum(map(board.is_dark, board.blocked))
    light = board.free_count - dark
    if abs(dark - light) > 1:
        raise NoTour(
            "a knight changes colour at every move, and the board has {dark} dark and {light} light "
            "squares, too uneven to take in turn",
            dark=dark,
            light=light,
        )
    if dark == light:
        if end is None or board.is_dark(start) != board.is_dark(end):
            return
        if board.is_dark(start):
            raise NoTour(
                "a knight changes colour at every move, and the board has {dark} dark and {light} light "
                "squares, so a tour ends on the other colour from its start, but {start} and {end} are "
                "both dark",
                dark=dark,
                light=light,
                start=board.name(start),
                end=board.name(end),
            )
        raise NoTour(
            "a knight changes colour at every move, and the board has {dark} dark and {light} light "
            "squares, so a tour ends on the other colour from its start, but {start} and {end} are both "
            "light",
            dark=dark,
            light=light,
            start=board.name(start),
            end=board.name(end),
        )
    if closed:
        raise NoTour(
            "a knight changes colour at every move, and the board has {dark} dark and {light} light "
            "squares, but a loop needs as many of each",
            dark=dark,
            light=light,
        )
    for square in [start] if end is None else [start, end]:
        if dark > light and not board.is_dark(square):
            raise NoTour(
                "a knight changes colour at every move, and the board has {dark} dark and {light} light "
                "squares, so a tour starts and ends on dark, but {square} is light",
                dark=dark,
                light=light,
                square=board.name(square),
            )
        if light > dark and board.is_dark(square):
            raise NoTour(
                "a knight changes colour at every move, and the board has {dark} dark and {light} light "
                "squares, so a tour starts and ends on light, but {square} is dark",
                dark=dark,
                light=light,
                square=board.name(square),
            )


def _check_shape(board: Board) -> None:
    width, length = sorted((board.files, board.ranks))
    if width == 1 or length == 2:
        raise NoTour("a knight has no moves at all on a {size} board", size=board.size)
    if width == 2:
        raise NoTour("on a board two squares wide every move goes two lines along, so every other line is out of reach")
    if length == 3:
        raise NoTour("the centre, b2, has no moves, so the knight can neither reach it nor leave it")


def _check_four_wide(ends: list[Square], closed: bool, board: Board) -> None:
    has_four_ranks = board.ranks == 4
    if closed and has_four_ranks:
        raise NoTour(
            "the two outer ranks hold half the squares and lead only to the two inner ones. "
            "Taking outer and inner strictly in turn would put every outer square on one colour, which "
            "they are not, and a loop has no other way to take them"
        )
    if closed:
        raise NoTour(
            "the two outer files hold half the squares and lead only to the two inner ones. "
            "Taking outer and inner strictly in turn would put every outer square on one colour, which "
            "they are not, and a loop has no other way to take them"
        )
    for square in ends:
        file, rank = board.coordinates(square)
        if has_four_ranks and rank in (1, 2):
            raise NoTour(
                "the two outer ranks hold half the squares and lead only to the two inner ones. "
                "Taking outer and inner strictly in turn would put every outer square on one colour, "
                "which they are not. So a tour starts and ends on outer ranks, and {square} is inner",
                square=board.name(square),
            )
        if not has_four_ranks and file in (1, 2):
            raise NoTour(
                "the two outer files hold half the squares and lead only to the two inner ones. "
                "Taking outer and inner strictly in turn would put every outer square on one colour, "
                "which they are not. So a tour starts and ends on outer files, and {square} is inner",
                square=board.name(square),
            )


def _check_shared_corner_square(one_end: Square, other_end: Square, board: Board) -> None:
    """Refute an end on a board five wide, where the two corners of a short side have one move in common."""
    corners = sorted(board.corners.intersection(board.moves(one_end)))
    if len(corners) == 2 and other_end not in corners:
        first, second = map(board.name, corners)
        raise NoTour(
            "the corners {first} and {second} each have two moves, one of them to {square}. "
            "A tour with one end there must have its other end on {first} or {second}",
            first=first,
            second=second,
            square=board.name(one_end),
        )
