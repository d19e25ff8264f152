"""What a coach asks for in `!homework set`, and the questions and the due date that come of it."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bot.core.calendar import DAY_NAMES
from bot.core.preferences import Level
from bot.errors import UserError
from bot.notation.games import game_start, without_annotations
from bot.notation.mentions import take_one, take_role
from bot.notation.requests import read_request
from bot.notation.tasks import make_task
from bot.notation.times import read_date, weekday_in
from bot.notation.words import Words, is_square, normalise, split_words, unknown_word
from bot.puzzles.making import LEVELS, SetSpec, from_task
from bot.puzzles.puzzle import Puzzle

MOST = 20
_MAX_SIDE = 12  # so that a question fits a phone
_LONGEST_WAIT = timedelta(days=366)
_DUE = r"\bdue\b[ :]*(?:(?:on|by|next|this) )?(?:in \d{1,3} (?:day|week)s?|[^\s;]*)"


_RANKS = re.compile(r"\S*(?:/\S+){7}.*")  # a FEN
_SQUARE = r"(?:N?[a-l]\d\d?|\W?\d+, ?\d+\W?)"
# "g1 f3", "!knight g1 fork", "from g1"; but not a game's next line, such as "e5 2. Nf3"
_NEW_POSITION = re.compile(
    rf"(?i)\W*(?:knight\b|(?:fen|vs) \S*\d|{_SQUARE}[ -]*(?:{_SQUARE}|to|via|collect|fork|capture)\b)"
    rf"|.*\bfrom {_SQUARE}\b"
)


@dataclass(frozen=True)
class Assignment:
    """What a coach asks for in a new set."""

    spec: SetSpec
    due: str = ""
    role_id: int | None = None
    positions: str = ""  # in the words of `knight`, with semicolons or line breaks between


def read_assignment(text: str) -> Assignment:
    role_id, text = take_role(without_annotations(normalise(text)))
    due, text = take_one(_DUE, text, "due date")
    if due and not (due := due[len("due") :].strip(" :")):
        raise UserError("After `due` I need a day, as in `due friday`.")
    positions = ""
    if any(map(is_square, split_words(text, pairs=True))):
        text, positions = take_one(rf"\b(?:{'|'.join(LEVELS)})\b", text, "level")
    words = Words(text)
    spec = SetSpec.read(words)
    words.finish("due")
    return Assignment(spec, due, role_id, positions)


def due_day(text: str, today: date) -> date:
    """Read a due date. A day of the week is the next one after today."""
    words = [word for word in normalise(text).lower().split() if word not in ("on", "by", "next", "this", "in")]
    if span := re.fullmatch(r"(\d{1,3}) (day|week)s?", word := " ".join(words)):
        day = today + timedelta(days=int(span[1]) * (7 if span[2] == "week" else 1))
    elif (weekday := weekday_in(word)) is not None:
        day = today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)
    elif word in (near := {"today": 0, "tomorrow": 1, "week": 7}):
        day = today + timedelta(days=near[word])
    elif word[:1].isdigit():
        day = read_date(word)
    else:
        raise unknown_word(word, ["tomorrow", *map(str.lower, DAY_NAMES)])
    if not today <= day <= today + _LONGEST_WAIT:
        raise UserError("The due date must be between today and a year from now.")
    return day


def own_puzzles(positions: str, level: Level) -> tuple[list[Puzzle], list[str]]:
    """Make a puzzle of each position, and say which moment of which game was taken."""
    parts = _split_positions(without_annotations(normalise(positions)))
    if not 1 <= len(parts) <= MOST:
        raise UserError(f"Give 1 to {MOST} positions, with a semicolon between them.")
    puzzles = []
    readings = []
    for number, words in enumerate(parts, start=1):
        try:
            request = read_request("knight", words)
            if idle := [word for word in ("endless", "all", "picture", "animate", "flip") if getattr(request, word)]:
                raise UserError(f"`{idle[0]}` does not go with homework.")
            if (request.fork or request.capture) and (
                request.fen or request.pgn
            ):  # a fork that loses the knight is no lesson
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
