"""From raw text to words, squares and sizes."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import reduce

import chess

from bot.position import a_board
from bot.replies import UserError, quoted
from engine import Board, Square

_LOOK_ALIKES = {
    "a": "\u0430\u03b1\u0251", "b": "\u042c\u044c", "c": "\u0441\u03f2", "d": "\u0501", "e": "\u0435",
    "g": "\u0261", "h": "\u04bb", "i": "\u0456\u0131", "o": "\u043e\u03bf", "p": "\u0440",
    "x": "\u0445\u00d7\u2715\u2716",
    "A": "\u0410\u0391", "B": "\u0412\u0392♗♝", "C": "\u0421", "E": "\u0415\u0395", "H": "\u041d\u0397",
    "K": "\u041a\u039a♔♚", "N": "\u039d♘♞", "P": "\u0420\u03a1♙♟", "Q": "♕♛", "R": "♖♜", "X": "\u0425\u03a7",
    "-": "\u2212→⇒⟶➔➜➡", ",": "、،", ".": "。·",
}  # fmt: skip
_PLAIN_FORMS = {odd: plain for plain, odd_ones in _LOOK_ALIKES.items() for odd in odd_ones}
_PLAIN_CATEGORIES = {"Cf": "", "Mn": "", "Me": "", "Pd": "-", "Pi": '"', "Pf": '"', "Ps": " ", "Pe": " "}

SQUARE = r"[a-z]{1,4}\d+"
_WORD = re.compile(
    rf"""
      (?<![\w-]) -? \d+ \ * (?:x|by|\*) \ * -? \d+ (?!\w)   # a size
    | (?<![^\s,]) -\d+                                     # a negative number, whose sign must not be lost
    | {SQUARE} (?=[a-z]{{1,4}}\d|\W|_|$)                   # a square, perhaps joined to the next
    | [^\s,;:.!?"'`()\[\]{{}}<>|*_=~+\#&/\\-]+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SIZE = re.compile(r"(-?\d+) *(?:x|by|\*) *(-?\d+)", re.IGNORECASE)
_SQUARE = re.compile(r"([a-z]{1,4})(\d+)", re.IGNORECASE | re.ASCII)
_MOVE_NUMBER = re.compile(r"(?<![\w.])\d{1,7}(?:\.+|\))(?!\d)")
_REPEATED_ORIGIN = re.compile(r"([a-z]\d{1,4})[\s,;]+[a-z]{0,3}\1(?=[->]*[a-z]{1,4}\d)", re.IGNORECASE)
_MOST_DIGITS = 18


def normalise(text: str) -> str:
    """Undo what phones and other keyboards do to plain letters, digits and punctuation."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text)
    return text.translate({ord(character): _plain(character) for character in set(text) if not character.isascii()})


def _plain(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    return _PLAIN_FORMS.get(character) or _PLAIN_CATEGORIES.get(unicodedata.category(character), character)


def split_words(text: str) -> list[str]:
    """The words, without the punctuation around them. 'a1h8' is two."""
    return _WORD.findall(normalise(text))


def without_move_notation(text: str) -> str:
    """'1. Nb3 2. Nc5' and 'a1b3 b3c5' as plain lists of squares."""
    return _REPEATED_ORIGIN.sub(r"\1", _MOVE_NUMBER.sub(" ", normalise(text)))


def is_square(word: str) -> bool:
    return _SQUARE.fullmatch(word) is not None


def is_size(word: str) -> bool:
    return _SIZE.fullmatch(word) is not None


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= _MOST_DIGITS


def read_size(word: str, max_side: int) -> Board:
    """'10x8', or '10' for a square board."""
    match = _SIZE.fullmatch(word)
    sides = match.groups() if match else (word, word)
    if not all(is_number(side) and 1 <= int(side) <= max_side for side in sides):
        raise UserError(f"The size {quoted(word)} is out of range: each side must be 1 to {max_side} squares here.")
    return Board(int(sides[0]), int(sides[1]))


def read_square(word: str, board: Board) -> Square:
    """'b3', or a knight's move to it such as 'Nb3' or 'Nxb3'."""
    if not (match := _SQUARE.fullmatch(word)):
        raise unknown_word(word)
    letters, digits = match.groups()
    if len(letters) > 1 and (_file_of(letters) >= board.files or (letters[0] == "N" and letters[1:].islower())):
        letters = re.sub(r"(?i)^n?x?(?=.)", "", letters)
    if _file_of(letters) >= board.files or not is_number(digits) or not 1 <= int(digits) <= board.ranks:
        shown = word.lower() if len(word) <= 8 else quoted(word)
        raise UserError(f"{shown} is not on {a_board(board)} (a1 to {board.name(board.area - 1)}).")
    if board.files == board.ranks == 8:
        return chess.parse_square(f"{letters.lower()}{int(digits)}")
    return board.square(_file_of(letters), int(digits) - 1)


def _file_of(letters: str) -> int:
    return reduce(lambda file, letter: file * 26 + ord(letter) - ord("a") + 1, letters.lower(), 0) - 1


def read_choices(text: str, *groups: Iterable[str]) -> list[str | None]:
    """For each group of keywords, the one that the text names, if any. Any other word is an error."""
    group_of = {keyword: number for number, group in enumerate(groups) for keyword in group}
    chosen: list[str | None] = [None] * len(groups)
    for word in map(str.lower, split_words(text)):
        if word not in group_of:
            raise unknown_word(word, group_of)
        if (earlier := chosen[group_of[word]]) not in (None, word):
            raise UserError(f"Choose `{earlier}` or `{word}`, not both.")
        chosen[group_of[word]] = word
    return chosen


def closest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(word.lower()[:30], list(known), n=1, cutoff=0.7)), None)


def unknown_word(word: str, known: Iterable[str] = ()) -> UserError:
    guess = word[::-1].lower() if re.fullmatch(r"[1-8][a-hA-H]", word) else closest(word, known)
    return UserError(f"I don't understand {quoted(word)}.{f' Did you mean `{guess}`?' if guess else ''}")
