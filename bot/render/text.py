"""Boards in ASCII. Unicode pieces have uneven widths, and phones turn the black pawn into an emoji."""

from bot.boards.diagram import Diagram
from bot.boards.position import NumberedBoard
from engine import Board, file_name

AVOIDED = "#"
ATTACKED = "x"
STAR = "*"
LATER = "o"


def edge_labels(board: Board) -> tuple[list[str], list[str]]:
    """For the files, and for the ranks."""
    if isinstance(board, NumberedBoard):
        return [str(file) for file in range(board.files)], [str(rank) for rank in range(board.ranks)]
    return [file_name(file) for file in range(board.files)], [str(rank + 1) for rank in range(board.ranks)]


def board_text(diagram: Diagram) -> str:
    position = diagram.position
    board = diagram.position.board
    cells: list[str | int] = ["."] * board.area
    for squares, mark in (
        (position.attacked, ATTACKED),
        (position.avoided, AVOIDED),
        (diagram.later, LATER),
        (diagram.stars, STAR),
    ):
        for square in squares:
            cells[square] = mark
    for square, letter in (*position.pieces.items(), (diagram.path[0], position.knight)):
        cells[square] = letter
    highest = 0
    for square, number in diagram.numbers():
        cells[square] = number
        highest = max(highest, number)

    files, ranks = edge_labels(board)
    width = 1 + max(2, len(str(highest)), len(files[-1]))
    row = f"%{len(ranks[-1])}s" + f"%{width}s" * board.files
    if diagram.flipped:
        cells = cells[::-1]
        files = files[::-1]
        ranks = ranks[::-1]
    rows = [
        row % (rank, *cells[at : at + board.files])
        for at, rank in zip(range(0, board.area, board.files), ranks, strict=True)
    ]
    return "\n".join([*reversed(rows), row % ("", *files)])


def legend(diagram: Diagram, *, letters: bool = True) -> str:
    """What the marks on the board mean; empty if it has none. A picture has the same marks, but no letters."""
    position = diagram.position
    stars = set(diagram.stars).difference(position.pieces, diagram.path)
    meanings = (
        (f"`{STAR}` {'stars' if len(diagram.stars) > 1 else 'next stop' if diagram.later else 'target'}", stars),
        (f"`{LATER}` later stop", set(diagram.later).difference(diagram.stars, diagram.path)),
        (f"`{ATTACKED}` attacked", position.attacked - position.pieces.keys()),
        (f"`{AVOIDED}` avoided", position.avoided),
        ("small letters are Black's pieces", letters and any(map(str.islower, position.pieces.values()))),
    )
    shown = [meaning for meaning, present in meanings if present]
    return f"({', '.join(shown)})" if shown else ""
