"""Chess positions, given as a FEN or as a list of enemy pieces."""

import re

import chess

from bot.notation.words import read_square
from bot.position import Position
from bot.replies import UserError
from engine import STANDARD, Square

_FEN = re.compile(
    r"""
    (?: \b(?i:fen)\b [\s:="'`<]* | (?<![\w/]) (?=(?:[A-Za-z\d]{1,9}/){7}) )   # the keyword, or eight bare ranks
    (?P<placement> [A-Za-z\d/]* )
    (?: [\s_]+ (?P<turn>[wbWB]) (?![A-Za-z\d])
        (?: [\s_]+ (?:-|[KQkq]{1,4}) (?![A-Za-z\d])
            (?: [\s_]+ (?:-|[a-h][36]) (?![A-Za-z\d]) (?:[\s_]+\d+(?![A-Za-z\d])){0,2} )?
        )?
    )?
    """,
    re.VERBOSE,
)
_PIECE = re.compile(r"[kqrbnp][a-z]\d+", re.IGNORECASE)


def take_fen(text: str) -> tuple[chess.Board | None, str]:
    """The position in the text, if any, and the text without it."""
    if not (match := _FEN.search(text)):
        return None, text
    placement = match["placement"]
    if placement.lower() in ("start", "startpos"):
        placement = chess.STARTING_BOARD_FEN
    ranks = placement.split("/")
    if len(ranks) != 8:
        raise UserError(f"A FEN has 8 ranks with `/` between them, and this one has {len(ranks) if placement else 0}.")
    for number, rank in zip(range(8, 0, -1), ranks, strict=True):
        try:
            chess.BaseBoard(f"{rank}/8/8/8/8/8/8/8")
        except ValueError:
            raise UserError(f"Rank {number} of the FEN is not 8 squares of pieces (KQRBNP) and gaps.") from None
    if _FEN.search(text, match.end()):
        raise UserError("Give one FEN, not two.")
    return chess.Board(
        f"{placement} {(match['turn'] or 'w').lower()}"
    ), f"{text[: match.start()]} {text[match.end() :]}"


def is_piece(word: str) -> bool:
    return _PIECE.fullmatch(word) is not None


def fen_position(fen: chess.Board, start: Square, *, safe: bool) -> Position:
    piece = fen.piece_at(start)
    if piece and piece.piece_type != chess.KNIGHT:
        raise UserError(f"{STANDARD.name(start)} holds a {chess.piece_name(piece.piece_type)}, not a knight.")
    return Position.among(fen, start, safe=safe, captures=True, side=piece.color if piece else fen.turn)


def enemy_position(words: list[str], start: Square) -> Position:
    enemies = chess.BaseBoard(None)
    for word in words:
        square, piece = read_square(word[1:], STANDARD), chess.Piece.from_symbol(word[0].lower())
        if square == start or enemies.piece_at(square) not in (None, piece):
            raise UserError(f"Two pieces cannot both stand on {STANDARD.name(square)}.")
        enemies.set_piece_at(square, piece)
    return Position.among(enemies, start, safe=True, captures=False)
