"""Boards in ASCII. Unicode pieces have uneven widths, and phones turn the black pawn into an emoji."""

from bot.position import Diagram
from engine import file_name

AVOIDED, ATTACKED, TARGET = "#", "x", "*"


def board_text(diagram: Diagram) -> str:
    position, board = diagram.position, diagram.position.board
    cells: list[str | int] = ["."] * board.area
    for layer in (
        dict.fromkeys(position.attacked, ATTACKED),
        dict.fromkeys(position.avoided, AVOIDED),
        {} if diagram.target is None else {diagram.target: TARGET},
        position.pieces,
        {diagram.path[0]: position.knight},
    ):
        for square, mark in layer.items():
            cells[square] = mark
    highest = 0
    for square, number in diagram.numbers():
        cells[square], highest = number, max(highest, number)

    files = [file_name(file) for file in range(board.files)]
    width = 1 + max(2, len(str(highest)), len(files[-1]))
    row = f"%{len(str(board.ranks))}s" + f"%{width}s" * board.files
    ranks = [row % (rank + 1, *cells[rank * board.files : (rank + 1) * board.files]) for rank in range(board.ranks)]
    return "\n".join([*reversed(ranks), row % ("", *files)])


def legend(diagram: Diagram, *, letters: bool = True) -> str:
    """What the marks on the board mean; empty if it has none. A picture has the same marks, but no letters."""
    position = diagram.position
    meanings = (
        (f"`{TARGET}` target", diagram.target is not None and diagram.target not in {*position.pieces, *diagram.path}),
        (f"`{ATTACKED}` attacked", bool(position.attacked - position.pieces.keys())),
        (f"`{AVOIDED}` avoided", bool(position.avoided)),
        ("small letters are Black's pieces", letters and any(map(str.islower, position.pieces.values()))),
    )
    shown = [meaning for meaning, present in meanings if present]
    return f"({', '.join(shown)})" if shown else ""
