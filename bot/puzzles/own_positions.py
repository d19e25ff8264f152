"""A coach's own positions, in the words of `!knight`, as puzzles for homework or a worksheet."""

import re
from dataclasses import replace

from bot.core.preferences import Level
from bot.errors import UserError
from bot.notation.games import game_start, without_annotations
from bot.notation.requests import read_request
from bot.notation.tasks import make_task
from bot.notation.words import is_square, normalise, split_words
from bot.puzzles.generator import from_task
from bot.puzzles.puzzle import Puzzle

_MAX_SIDE = 12  # so that a question fits a phone
_RANKS = re.compile(r"\S*(?:/\S+){7}.*")  # a FEN
_SQUARE = r"(?:N?[a-l]\d\d?|\W?\d+, ?\d+\W?)"
# "g1 f3", "!knight g1 fork", "from g1"; but not a game's next line, such as "e5 2. Nf3"
_NEW_POSITION = re.compile(
    rf"(?i)\W*(?:knight\b|(?:fen|vs) \S*\d|{_SQUARE}[ -]*(?:{_SQUARE}|to|via|collect|fork|capture)\b)"
    rf"|.*\bfrom {_SQUARE}\b"
)


def own_puzzles(positions: str, level: Level, most: int) -> tuple[list[Puzzle], list[str]]:
    """Make a puzzle of each position, and say which moment of which game was taken."""
    parts = _split_positions(without_annotations(normalise(positions)))
    if not 1 <= len(parts) <= most:
        raise UserError(f"Give 1 to {most} positions, with a semicolon between them.")
    puzzles = []
    readings = []
    for number, words in enumerate(parts, start=1):
        try:
            request = read_request("knight", words)
            if idle := [
                word for word in ("endless", "all", "picture", "animate", "flip", "steps") if getattr(request, word)
            ]:
                raise UserError(f"`{idle[0]}` does not go with a position of your own.")
            is_from_a_game = request.fen or request.pgn
            if is_from_a_game and (request.fork or request.capture):  # one that loses the knight is no lesson
                request = replace(request, safe=True)
            task = make_task("knight", request, _MAX_SIDE)
            puzzles.append(from_task(task, level))
            if task.reading and request.pgn:
                readings.append(f"Position {number}: {task.reading}")
        except UserError as error:
            raise UserError(
                f"Position {number}: {str(error) or 'It has a word that is for another command.'}"
            ) from None
    return puzzles, readings


def _split_positions(text: str) -> list[str]:
    """Cut the text at each semicolon or line break, except where the position before it goes on."""
    positions: list[str] = []
    for separator, part in re.findall(r"(^|[;\n])([^;\n]*)", text):
        if positions and _goes_on(positions[-1], part):
            positions[-1] += separator + part
        elif split_words(part):
            positions.append(re.sub(r"(?i)^\W*knight\b", "", part))
    return positions


def _goes_on(position: str, part: str) -> bool:
    """Say whether a line holds more of the position before it: its FEN, its game or its options."""
    if game_start(position) is None and game_start(part) is None:
        return not any(map(is_square, split_words(_RANKS.sub(" ", part), pairs=True)))
    if position.rstrip().endswith("."):  # a move's number, which a wrapped game may leave at the end of a line
        return True
    return not _NEW_POSITION.match(part)
