"""What a coach asks for in `!homework set`, and the questions and the due date that come of it."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from bot.core.calendar import DAY_NAMES
from bot.core.preferences import Level
from bot.errors import UserError
from bot.notation.mentions import take_one, take_role
from bot.notation.requests import read_request
from bot.notation.tasks import make_task
from bot.notation.times import read_date, weekday_in
from bot.notation.words import Words, is_square, normalise, split_words, unknown_word
from bot.puzzles.making import LEVELS, Order, from_task
from bot.puzzles.puzzle import Puzzle

MOST = 20
_MAX_SIDE = 12  # so that a question fits a phone
_LONGEST_WAIT = timedelta(days=366)
_DUE = r"\bdue\b[ :]*(?:(?:on|by|next|this) )?(?:in \d{1,3} (?:day|week)s?|[^\s;]*)"


@dataclass(frozen=True)
class Assignment:
    order: Order
    due: str = ""
    role_id: int | None = None
    positions: str = ""  # in the words of `knight`, with semicolons or line breaks between


def read_assignment(text: str) -> Assignment:
    role_id, text = take_role(normalise(text))
    due, text = take_one(_DUE, text, "due date")
    if due and not (due := due[len("due") :].strip(" :")):
        raise UserError("After `due` I need a day, as in `due friday`.")
    positions = ""
    if any(map(is_square, split_words(text, pairs=True))):
        text, positions = take_one(rf"\b(?:{'|'.join(LEVELS)})\b", text, "level")
    words = Words(text)
    order = Order.read(words)
    words.finish("due")
    return Assignment(order, due, role_id, positions)


def due_day(text: str, today: date) -> date:
    """A day of the week is the next one after today."""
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


def own_puzzles(positions: str, level: Level) -> list[Puzzle]:
    parts = [re.sub(r"(?i)^\W*knight\b", "", part) for part in re.split(r"[;\n]", positions) if split_words(part)]
    if not 1 <= len(parts) <= MOST:
        raise UserError(f"Give 1 to {MOST} positions, with a semicolon between them.")
    puzzles = []
    for number, words in enumerate(parts, start=1):
        try:
            request = read_request("knight", words)
            if idle := [word for word in ("endless", "all", "picture", "animate", "flip") if getattr(request, word)]:
                raise UserError(f"`{idle[0]}` does not go with homework.")
            puzzles.append(from_task(make_task("knight", request, _MAX_SIDE), level))
        except UserError as error:
            raise UserError(
                f"Position {number}: {str(error) or 'It has a word that is for another command.'}"
            ) from None
    return puzzles
