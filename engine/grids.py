"""A path or a table as text, for a notebook or a console."""

from collections.abc import Sequence

from engine.board import STANDARD, Board, Square, file_name


def grid(path: Sequence[Square] = (), board: Board = STANDARD, *, table: Sequence[object] = ()) -> str:
    """Draw a path, with its squares numbered from 1; or a `table`, which has a value or None for each square."""
    if table and len(table) != board.area:
        raise ValueError(f"a table for the {board.size} board has {board.area} values, not {len(table)}")
    cells = ["#" if square in board.blocked else "." for square in range(board.area)]
    for square, value in enumerate(table):
        if value is not None:
            cells[square] = str(value)
    for number, square in enumerate(path, start=1):
        board.require(square)
        cells[square] = str(number)
    files = [file_name(file) for file in range(board.files)]
    width = 1 + max(2, *map(len, cells + files))
    rows = [("", files)]
    rows += [(str(rank + 1), cells[rank * board.files : (rank + 1) * board.files]) for rank in range(board.ranks)]
    margin = len(str(board.ranks))
    return "\n".join(label.rjust(margin) + "".join(cell.rjust(width) for cell in row) for label, row in reversed(rows))
