"""The usual bugs. One is named only when the output is just what that mistake would give."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

from bot.features.check.readings import MapReading
from bot.language import _, spaced
from bot.wording import listed
from engine import Board, Square
from engine.board import JUMPS

Jump = tuple[int, int]
Table = Mapping[Square, int]  # the squares that were reached
_LARGEST_AREA = 10_000  # each trial is a search in plain Python
_MOST_MISSING_JUMPS = 2
_NARROWEST_TO_WRAP = 5  # on less, too many wrong hops would pass for wrapped ones
_WRAPS = _("A hop seems to leave the board and come in at the far edge, as a negative index does in Python.")


def of_table(reading: MapReading, truth: Sequence[int | None]) -> str:
    """Name the likely cause of a wrong table of distances, if there is one."""
    board, start = reading.board, reading.start
    if board.area > _LARGEST_AREA:
        return ""
    table = {square: moves for square, moves in reading.claims.items() if moves is not None}
    table.setdefault(start, 0)
    right = {square: moves for square, moves in enumerate(truth) if moves is not None}
    if table == right | {start: 2}:
        return _(
            'The start, {start}, was written over, as happens when 0 also means "not visited".', start=board.name(start)
        )
    if table == {square: moves + 1 for square, moves in right.items()}:
        return _("Every entry is one too large, so the counting seems to start at 1. If you meant that, add `from 1`.")
    if table[start]:
        return ""
    return _bounds(table, board, start) or _jumps(table, board, start) or _order(table, right, board)


def of_path(path: Sequence[Square], board: Board) -> str:
    """Name the likely cause of a hop that is no knight's move, if there is one."""
    if min(board.files, board.ranks) < _NARROWEST_TO_WRAP or len(set(path)) < len(path) or board.area > _LARGEST_AREA:
        return ""
    return _WRAPS if all(target in _wrapped_moves(board, square) for square, target in pairwise(path)) else ""


def _search(start: Square, moves_from: Callable[[Square], Iterable[Square]]) -> dict[Square, int]:
    table = {start: 0}
    queue = [start]
    for square in queue:
        for target in moves_from(square):
            if target not in table:
                table[target] = table[square] + 1
                queue.append(target)
    return table


def _bounds(table: Table, board: Board, start: Square) -> str:
    edges = {
        _("the top row"): range(board.area - board.files, board.area),
        _("the bottom row"): range(board.files),
        _("the left column"): range(0, board.area, board.files),
        _("the right column"): range(board.files - 1, board.area, board.files),
    }
    missed = [name for name, squares in edges.items() if not any(table.get(square) for square in squares)]
    outside = {square for name in missed for square in edges[name]}
    if not missed or table != _search(start, lambda square: set(board.moves(square)) - outside):
        return ""
    return _(
        "The search never reaches {edges}, so its test of the bounds seems to be off by one.", edges=listed(missed)
    )


def _jump_of(board: Board, square: Square, target: Square) -> Jump:
    (file, rank), (to_file, to_rank) = board.coordinates(square), board.coordinates(target)
    return to_file - file, to_rank - rank


def _jumps(table: Table, board: Board, start: Square) -> str:
    """Find the jumps that would have shortened some entry, and see whether a search without them gives the table."""
    unused = {
        _jump_of(board, square, target)
        for square, moves in table.items()
        for target in board.moves(square)
        if table.get(target, board.area) > moves + 1
    }

    def other_moves(square: Square) -> list[Square]:
        return [target for target in board.moves(square) if _jump_of(board, square, target) not in unused]

    if not 0 < len(unused) <= _MOST_MISSING_JUMPS or table != _search(start, other_moves):
        return ""
    return spaced(*(_missing(*jump) for jump in JUMPS if jump in unused))


def _missing(right: int, up: int) -> str:
    across, along = abs(right), abs(up)
    if right > 0 and up > 0:
        return _("The jump {across} right and {along} up seems to be missing.", across=across, along=along)
    if right > 0:
        return _("The jump {across} right and {along} down seems to be missing.", across=across, along=along)
    if up > 0:
        return _("The jump {across} left and {along} up seems to be missing.", across=across, along=along)
    return _("The jump {across} left and {along} down seems to be missing.", across=across, along=along)


def _wrapped_moves(board: Board, square: Square) -> list[Square]:
    file, rank = board.coordinates(square)
    return [board.square((file + right) % board.files, (rank + up) % board.ranks) for right, up in JUMPS]


def _order(table: Table, right: Table, board: Board) -> str:
    """Tell a search that took its squares in the wrong order from one that went over the edge."""

    def counts_up(moves_from: Callable[[Square], list[Square]]) -> bool:
        return all(
            any(table.get(other) == moves - 1 for other in moves_from(square))
            for square, moves in table.items()
            if moves
        )

    if not board.blocked.isdisjoint(table) or not right.keys() <= table.keys():
        return ""
    if counts_up(board.moves):
        return _("No entry is too small and some are too large, as when a stack or recursion takes the queue's place.")
    can_wrap = min(board.files, board.ranks) >= _NARROWEST_TO_WRAP
    is_never_longer = all(table[square] <= moves for square, moves in right.items())
    return _WRAPS if can_wrap and is_never_longer and counts_up(lambda square: _wrapped_moves(board, square)) else ""
