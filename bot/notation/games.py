"""Games in PGN. python-chess plays the moves but skips unknown words, so where each game ends is found here."""

import re
from collections.abc import Container
from typing import NamedTuple

import chess

from bot.errors import UserError
from bot.language import _, plural, spaced
from bot.wording import quoted

_KEYWORD = re.compile(r"(?i)\bpgn\b[\s:=]*")
_LEAD_IN = re.compile(r"(?i)\bpgn\b|\bfen\b(?=\W*$)")
_TAG = re.compile(r"""\[ *(\w{1,40}) +"(.{0,1000}?)" *\]""")  # [Event "Casual game"]
_FIRST_MOVE = re.compile(r"(?<![\w.,])1\. *(?:[a-h][34]|N[acfh]3)\b")  # 1. e4
_NEW_GAME = re.compile(rf"[\s`]*(?:{_TAG.pattern}|1 ?\.(?!\.))")
_COMMENT = re.compile(r"\{(?! *-?\d+[ ,;]+-?\d+ *\})[^{}]*\}")  # {a good move}, but not the square {1,2}
_TOKEN = re.compile(
    r"""[\s`]* (?:
        (?P<result> 1-0 | 0-1 | 1[/\u2044]2-1[/\u2044]2 | \* )
      | (?P<move> (?: [NBRQK]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[NBRQ])? | [O0]-[O0](?:-[O0])? | -- | Z0 ) )
        (?: \ ?e\.?p\b\.? )? (?!\w) [+\#]*
      | (?P<aside> \{[^{}]*\} | [;%][^\n]* | \$\d+ | \d+\ ?\.+ | \.{2,3} | [!?]+ | [+=/±∓∞⩲⩱-]{1,3} )
      | (?P<bracket> [()] )
    )""",
    re.VERBOSE,
)
_TAGS_THAT_MATTER = ("Variant", "FEN")
_MOST_PLIES = 700


class Game(NamedTuple):
    """One game of a PGN text."""

    tags: dict[str, str]
    moves: list[str]  # the main line
    fault: str = ""  # why it cannot be followed to its end


def game_start(text: str, *, bare: bool = True) -> int | None:
    """Find where the first game begins: at a tag, after the word `pgn`, or if `bare` at a first move."""
    keyword = _KEYWORD.search(text)
    if tag := _TAG.search(text):
        return tag.start()
    if keyword and _TOKEN.match(text, keyword.end()):
        return keyword.end()
    first_move = _FIRST_MOVE.search(text) if bare or keyword else None
    return first_move.start() if first_move else None


def without_annotations(text: str, *, bare: bool = True) -> str:
    """Empty a game's comments and needless tags, so that no link, date or name in them is read as a command's word."""
    start = game_start(text, bare=bare)
    if start is None:
        return text

    def emptied(tag: re.Match[str]) -> str:
        return tag[0] if tag[1] in _TAGS_THAT_MATTER else f'[{tag[1]} ""]'

    return text[:start] + _COMMENT.sub("{}", _TAG.sub(emptied, text[start:]))


def without_line_comments(text: str, *, bare: bool = True) -> str:
    """Take out a game's other kind of comment, which runs from a semicolon to the end of its line."""
    start = game_start(text, bare=bare)
    return text if start is None else text[:start] + re.sub(r";.*", "", text[start:])


def take_games(text: str, keywords: Container[str], *, bare: bool = True) -> tuple[str, str]:
    """Split the text into its games, if any, and the rest. Only one of the keywords may follow the last move."""
    start = game_start(text, bare=bare)
    if start is None:
        if _KEYWORD.search(text):
            raise UserError(_("After `pgn` I need moves, as in `pgn 1. e4 e5 2. Nf3`."))
        return "", text
    _games, end = _split_games(text, start)
    word = _word_at(text, end)
    if word and word.lower() not in keywords:
        raise UserError(_not_a_move(word))
    return text[start:end], _LEAD_IN.sub(" ", f"{text[:start]}\n") + _KEYWORD.sub(" ", text[end:])


def _split_games(text: str, at: int) -> tuple[list[Game], int]:
    """Read games from that place on, and give them with the place where the last one ends."""
    games = []
    while True:
        game, at = _next_game(text, at)
        if not _NEW_GAME.match(text, at) and (tag := _TAG.search(text, at)):
            game = game._replace(fault=_not_a_move(_word_at(text, at)))  # which spoils no other game
            at = tag.start()
        games.append(game)
        if not _NEW_GAME.match(text, at):
            return games, at


def _next_game(text: str, at: int) -> tuple[Game, int]:
    tags = {}
    while (tag := _NEW_GAME.match(text, at)) and tag[1] and tag[1] not in tags:
        tags[tag[1]] = tag[2]
        at = tag.end()
    moves = []
    depth = 0
    is_over = False
    while token := _TOKEN.match(text, at):
        if is_over and (not token["aside"] or _NEW_GAME.match(text, at)):
            break
        at = token.end()
        if token["bracket"]:
            depth += 1 if token["bracket"] == "(" else -1
        elif token["result"] and not depth:
            is_over = True
        elif token["move"] and not depth:
            moves.append(token["move"])
    fault = _("The brackets in that game do not match, or a side line holds something that is not a move.")
    return Game(tags, moves, fault if depth else ""), at


def _word_at(text: str, at: int) -> str:
    word = re.compile(r"[^\s`\"']+").search(text, at)
    return word[0] if word else ""


def _not_a_move(word: str) -> str:
    return _("{word} is not a move, so I cannot follow the game from there.", word=quoted(word))


def games_in(pgn: str, number: int | None = None) -> dict[int, Game]:
    """Give a text's games by their numbers, or only the one of that number."""
    games, _end = _split_games(pgn, 0)
    if number is None:
        return dict(enumerate(games, start=1))
    if not 1 <= number <= len(games):
        raise UserError(
            plural(
                "There is no game {number}: that holds {count} game.",
                "There is no game {number}: that holds {count} games.",
                len(games),
                number=number,
            )
        )
    return {number: games[number - 1]}


def read_game(pgn: str, number: int | None, move: int | None) -> tuple[chess.Board, str]:
    """Give a game's position after both sides' move of that number, or at its end; and sentences that say which."""
    games = games_in(pgn)
    board = played_out(games_in(pgn, number)[number or 1])
    if move is not None:
        first, last = board.root().fullmove_number, (board.ply() + 1) // 2
        if not first - 1 <= move <= last:
            raise UserError(
                plural(
                    "That game has no move {move}: it ends after {count} move.",
                    "That game has no move {move}: it ends after {count} moves.",
                    last,
                    move=move,
                )
            )
        while board.move_stack and board.ply() > 2 * move:
            board.pop()
    sentences = []
    if number:
        sentences.append(_("This is game {number} of {total:,}.", number=number, total=len(games)))
    elif len(games) > 1:
        sentences.append(
            plural(
                "This is the first of {count} game; add `game 2` for the next.",
                "This is the first of {count} games; add `game 2` for the next.",
                len(games),
            )
        )
    if board.move_stack:
        before = board.copy()
        played = before.pop()
        sentences.append(_("The position is the one after {move}.", move=numbered_move(before, before.san(played))))
    return board, spaced(*sentences)


def played_out(game: Game) -> chess.Board:
    """Give the board at a game's end, with its moves on the stack. Raises UserError for one that is not legal."""
    import chess.pgn  # slow to import, and seldom needed

    if game.fault:
        raise UserError(game.fault)
    if len(game.moves) > _MOST_PLIES:
        raise UserError(_("I read games of up to {number} moves.", number=_MOST_PLIES // 2))
    try:
        board = chess.pgn.Headers(game.tags).board()
    except ValueError:
        raise UserError(_("I cannot read that game's FEN or Variant tag.")) from None
    for san in game.moves:
        try:
            board.push_san(san)
        except ValueError:
            raise UserError(_("{move} is not a legal move in that game.", move=numbered_move(board, san))) from None
    return board


def numbered_move(board: chess.Board, san: str) -> str:
    return f"{board.fullmove_number}{'.' if board.turn else '...'} {san}"
