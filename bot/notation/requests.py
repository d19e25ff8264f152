"""The words after `knight`, `map`, `tour`, `check` and `play`, as one typed request, and back."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

import chess

from bot.notation.pieces import enemy_position, fen_position, is_piece, take_fen
from bot.notation.words import (
    closest,
    is_number,
    is_size,
    is_square,
    normalise,
    read_size,
    read_square,
    split_words,
    unknown_word,
    without_move_notation,
)
from bot.position import Position
from bot.replies import UserError, counted, listed, quoted
from engine import MAX_SIDE, STANDARD, Board, Square

_MOST_WORDS = MAX_SIDE**2 + 100
_BOARD_WORDS = {"size", "avoid", "vs", "fen", "safe"}
_KEYWORDS = {
    "knight": _BOARD_WORDS | {"to", "picture", "animate"},
    "map": _BOARD_WORDS | {"picture"},
    "tour": {"size", "avoid", "to", "closed", "open", "warnsdorff", "random", "seed", "picture", "animate"},
    "check": _BOARD_WORDS | {"to"},
    "play": {"size"},
}
_SYNONYMS = {
    "avoiding": "avoid", "without": "avoid", "versus": "vs", "against": "vs", "image": "picture", "png": "picture",
    "gif": "animate", "animated": "animate", "animation": "animate", "warnsdorf": "warnsdorff",
}  # fmt: skip
_FILLERS = {"and", "on", "board", "then"}
_RIVALS = [
    ("picture", "animate"), ("warnsdorff", "random"), ("warnsdorff", "seed"), ("closed", "open"), ("vs", "fen"),
    ("warnsdorff", "closed"), ("random", "closed"), ("seed", "closed"),
]  # fmt: skip


@dataclass(frozen=True)
class Request:
    command: str
    position: Position
    start: Square
    end: Square | None = None
    closed: bool = False
    method: str | None = None  # "warnsdorff" or "random"
    seed: int | None = None
    show: str | None = None  # "picture" or "animate"
    piece_words: str = ""  # the `vs` or `fen` part in its shortest form

    def words(self, gap: str = " ") -> str:
        """Text that reads back as this request, less `show`. The gap goes between avoided squares."""
        board = self.position.board
        parts = [self.command, board.name(self.start)]
        if self.end is not None:
            parts.append(f"{'to ' if self.command == 'tour' else ''}{board.name(self.end)}")
        parts += ["" if board.size == STANDARD.size else board.size, "closed" * self.closed, self.method or ""]
        if self.seed is not None:
            parts.append(f"seed {self.seed}")
        if self.position.avoided:
            parts.append(f"avoid {gap.join(map(board.name, sorted(self.position.avoided)))}")
        return " ".join(filter(None, [*parts, self.piece_words]))


@dataclass
class _Words:
    """The words of one command, sorted by the keyword that they belong to."""

    fen: chess.Board | None
    squares: list[str] = field(default_factory=list)
    under: dict[str, list[str]] = field(default_factory=dict)

    def one_of(self, *keywords: str) -> str | None:
        return next((keyword for keyword in keywords if keyword in self.under), None)

    def value(self, keyword: str) -> str | None:
        values = list(dict.fromkeys(self.under.get(keyword, ())))
        if len(values) > 1:
            raise UserError(f"Give one `{keyword}`, not {quoted(values[0])} and {quoted(values[1])}.")
        return values[0] if values else None


def read_request(command: str, text: str, max_side: int) -> Request:
    words = _sort_words(command, text)
    board = _read_board(words, max_side)
    start, end = _read_ends(command, words, board)
    position = _read_position(words, board, start)
    seed = words.value("seed")
    method = "random" if seed else words.one_of("warnsdorff", "random")
    if method and end is not None:
        raise UserError(f"The `{method}` method cannot aim for an end square.")
    piece_words = f"vs {''.join(words.under['vs'])}" if "vs" in words.under else ""
    if words.fen:
        piece_words = f"{words.fen.board_fen()}{'' if words.fen.turn else ' b'}{' safe' * ('safe' in words.under)}"
    closed, show = "closed" in words.under, words.one_of("picture", "animate")
    return Request(command, position, start, end, closed, method, int(seed) if seed else None, show, piece_words)


def read_path(text: str, max_side: int) -> tuple[list[Square], Position]:
    """A route in any notation, with the board that the text describes."""
    words = _sort_words("check", without_move_notation(text))
    board = _read_board(words, max_side)
    if not (path := [read_square(word, board) for word in words.squares]):
        raise UserError("Give a route, or a grid of visit numbers.")
    return path, _read_position(words, board, path[0])


def read_squares(text: str) -> list[Square]:
    """A route on the standard board, in any notation, and nothing else."""
    words = split_words(without_move_notation(text))
    return [read_square(word, STANDARD) for word in words if word.lower() not in {"from", "to", *_FILLERS}]


def _sort_words(command: str, text: str) -> _Words:
    fen, text = take_fen(normalise(text))
    words = _Words(fen, under={"fen": []} if fen else {})
    queue = deque(split_words(text))
    if len(queue) > _MOST_WORDS:
        raise UserError("That is more squares than the largest board has.")
    while queue:
        word = queue.popleft()
        keyword = _SYNONYMS.get(word.lower(), word.lower())
        if is_square(word):
            words.squares.append(word)
        elif is_size(word):
            words.under.setdefault("size", []).append(keyword)
        elif keyword in _FILLERS or (command == "check" and keyword in ("from", "to")):
            continue
        elif keyword == "from" or any(keyword in known for known in _KEYWORDS.values()):
            words.under.setdefault(keyword, []).extend(_take_values(keyword, queue))
        else:
            raise _unknown_option(word, command)
    if strangers := sorted(words.under.keys() - _KEYWORDS[command] - {"from"}):
        raise UserError(f"`{strangers[0]}` does not go with `!{command}`.")
    for one, other in _RIVALS:
        if one in words.under and other in words.under:
            raise UserError(f"Choose `{one}` or `{other}`, not both.")
    return words


def _unknown_option(word: str, command: str) -> UserError:
    if not closest(word, _KEYWORDS[command]):
        for other, keywords in _KEYWORDS.items():
            if guess := closest(word, keywords):
                return UserError(f"{unknown_word(word, [guess])} That goes with `!{other}`.")
    return unknown_word(word, _KEYWORDS[command])


def _take_values(keyword: str, queue: deque[str]) -> list[str]:
    needs: dict[str, tuple[Callable[[str], bool], str]] = {
        "from": (is_square, "a square"),
        "to": (is_square, "a square"),
        "avoid": (is_square, "squares, as in `avoid b3 c2`"),
        "vs": (is_piece, "pieces, as in `vs Qd5 Pe6`"),
        "size": (lambda word: is_size(word) or word.isdigit(), "a size, as in `size 6x6`"),
        "seed": (is_number, "a whole number of up to 18 digits, as in `seed 7`"),
    }
    if keyword not in needs:
        return []
    fits, description = needs[keyword]
    values: list[str] = []
    while queue and (not values or keyword in ("avoid", "vs")) and (fits(queue[0]) or queue[0].lower() == "and"):
        if (word := queue.popleft()).lower() != "and":
            values.append(word)
    if not values:
        raise UserError(f"After `{keyword}` I need {description}{f', not {quoted(queue[0])}' if queue else ''}.")
    return values


def _read_board(words: _Words, max_side: int) -> Board:
    size = words.value("size")
    board = read_size(size, max_side) if size else STANDARD
    return STANDARD if board == STANDARD else board


def _read_ends(command: str, words: _Words, board: Board) -> tuple[Square, Square | None]:
    first, last = words.value("from"), words.value("to")
    names = [*filter(None, [first]), *words.squares, *filter(None, [last])]
    squares = [read_square(name, board) for name in names]
    if command in ("tour", "play") and not first and not words.squares:
        squares.insert(0, 0)
    wanted = 2 if command == "knight" or last else 1
    if len(squares) == wanted:
        return squares[0], squares[1] if wanted == 2 else None
    need = "a start square and an end square" if wanted == 2 else "one start square"
    got = f"{counted(len(squares), 'square')}: {listed([board.name(square) for square in squares], 4)}"
    hint = ""
    if len(squares) < wanted and "avoid" in words.under:
        hint = " Put them before `avoid`."
    elif len(squares) > wanted and command == "tour" and not last:
        hint = " Put `to` before an end square."
    raise UserError(f"I need {need}, and got {got if squares else 'none'}.{hint}")


def _read_position(words: _Words, board: Board, start: Square) -> Position:
    if (source := words.one_of("vs", "fen")) and board != STANDARD:
        raise UserError(f"`{source}` needs the 8x8 board; on {board.size}, use `avoid`.")
    if "safe" in words.under and not source:
        raise UserError("`safe` needs a position, given with `fen`.")
    if words.fen:
        position = fen_position(words.fen, start, safe="safe" in words.under)
    else:
        position = enemy_position(words.under["vs"], start) if source else Position(board)
    avoided = frozenset(read_square(word, board) for word in words.under.get("avoid", ()))
    if start in avoided:
        raise UserError(f"The knight starts on {board.name(start)}, so it cannot avoid that square.")
    return position.avoiding(avoided)
