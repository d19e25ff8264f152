"""Games in PGN. python-chess plays the moves but skips unknown words, so where they end is found here."""

import io
import re
from collections.abc import Container

import chess

from bot.core.wording import counted, quoted
from bot.errors import UserError

_KEYWORD = re.compile(r"(?i)\bpgn\b[\s:=]*")
_LEAD_IN = re.compile(r"(?i)\bpgn\b|\bfen\b(?=\W*$)")
_TAG = re.compile(r"""\[ *(\w{1,40}) +"((?:[^"\\\n]|\\.){0,255})" *\]""")
_FIRST_MOVE = re.compile(r"(?<![\w.,])1\. *(?:[a-h][34]|N[acfh]3)\b")
_TOKEN = re.compile(
    r"""[\s`]* (?:
        (?P<aside> \{[^{}]*\} | ;[^\n]* | \$\d+ | [!?]+ | e\.p\. | \d+\ ?\.+ | \.{2,3} )
      | (?P<result> 1-0 | 0-1 | 1/2-1/2 | \* )
      | (?P<move> (?: [NBRQK]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[NBRQ])? | [O0]-[O0](?:-[O0])? | -- ) (?!\w) ) [+\#]*
      | (?P<bracket> [()] )
    )""",
    re.VERBOSE,
)
_MOST_PLIES = 700


def take_game(text: str, keywords: Container[str], *, bare: bool = True) -> tuple[str, str]:
    """The game in the text, if any, as tidy PGN; and the text without it. Only a keyword may follow its moves."""
    keyword = _KEYWORD.search(text)
    begins = _TAG.search(text) or (keyword if keyword and _TOKEN.match(text, keyword.end()) else None)
    if not (begins := begins or (_FIRST_MOVE.search(text) if bare or keyword else None)):
        if keyword:
            raise UserError("After `pgn` I need moves, as in `pgn 1. e4 e5 2. Nf3`.")
        return "", text
    tags = dict(_TAG.findall(text))
    at = begins.end() if begins is keyword else begins.start()
    before, body = text[:at], _TAG.sub(" ", text[at:])
    moves, rest = _main_line(body)
    if len(re.findall(r"\[ *Event ", text)) > 1 or _TOKEN.match(rest):
        raise UserError("Give one game, not several.")
    if (word := re.search(r"[^\s`\"']+", rest)) and word[0].lower() not in keywords:
        raise UserError(f"{quoted(word[0])} is not a move, so I cannot follow the game from there.")
    header = "".join(f'[{name} "{tags[name]}"]\n' for name in ("Variant", "FEN") if name in tags)
    return f"{header}\n{' '.join(moves)} *", f"{_LEAD_IN.sub(' ', before)} {rest}"


def _main_line(text: str) -> tuple[list[str], str]:
    moves: list[str] = []
    at = depth = 0
    while token := _TOKEN.match(text, at):
        at = token.end()
        if token["bracket"]:
            depth += 1 if token["bracket"] == "(" else -1
        elif token["result"] and not depth:
            break
        elif token["move"] and not depth:
            moves.append(token["move"])
    if depth:
        raise UserError("The brackets in that game do not match, or a side line holds something that is not a move.")
    if len(moves) > _MOST_PLIES:
        raise UserError(f"I read games of up to {_MOST_PLIES // 2} moves.")
    return moves, text[at:]


def read_game(pgn: str, move: int | None) -> tuple[chess.Board, str]:
    """The position after both sides' move of that number, or at the end; and a sentence that says which it is."""
    import chess.pgn  # slow to import, and seldom needed

    class Replay(chess.pgn.BoardBuilder):
        def begin_parse_san(self, board: chess.Board, san: str) -> None:
            try:
                board.parse_san(san)
            except ValueError:
                raise UserError(f"{_numbered(board, san)} is not a legal move in that game.") from None

    try:
        board = chess.pgn.read_game(io.StringIO(pgn), Visitor=Replay) or chess.Board()
    except ValueError:
        raise UserError("I cannot read that game's FEN or Variant tag.") from None
    if move is not None:
        first, last = board.root().fullmove_number, (board.ply() + 1) // 2
        if not first - 1 <= move <= last:
            raise UserError(f"That game has no move {move}: it ends after {counted(last, 'move')}.")
        while board.move_stack and board.ply() > 2 * move:
            board.pop()
    if not board.move_stack:
        return board, ""
    before = board.copy()
    played = before.pop()
    return board, f"The position is the one after {_numbered(before, before.san(played))}."


def _numbered(board: chess.Board, san: str) -> str:
    return f"{board.fullmove_number}{'.' if board.turn else '...'} {san}"
