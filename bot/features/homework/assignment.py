"""What a coach asks for in `!homework set`, and the questions and the due date that come of it."""

import re
from dataclasses import dataclass
from datetime import date, timedelta, tzinfo

from bot.core.calendar import DAY_NAMES, end_of, local_day
from bot.errors import UserError
from bot.language import _
from bot.notation.games import without_annotations
from bot.notation.mentions import take_one, take_role
from bot.notation.times import read_date, weekday_in
from bot.notation.words import Words, is_square, normalise, split_words, unknown_word
from bot.puzzles.generator import LEVELS, SetSpec
from bot.puzzles.own_positions import holds_a_game

MOST = 20
LONGEST_NAME = 60
_LONGEST_WAIT = timedelta(days=366)
_DUE = r"\bdue\b[ :]*(?:(?:on|by|next|this) )?(?:in \d{1,3} (?:day|week)s?|[^\s;]*)"


@dataclass(frozen=True)
class Assignment:
    """What a coach asks for in a new set."""

    spec: SetSpec
    due: str = ""
    role_id: int | None = None
    positions: str = ""  # in the words of `knight`, with semicolons or line breaks between
    name: str = ""
    preview: bool = False


def read_assignment(text: str) -> Assignment:
    role_id, text = take_role(without_annotations(normalise(text)))
    text = re.sub(rf"(?i)\b(?:for|until)(?= (?:{'|'.join(DAY_NAMES)}|tomorrow)\b)", "due", text)
    due, text = take_one(_DUE, text, _("Give only one due date."))
    if due and not (due := due[len("due") :].strip(" :")):
        raise UserError(_("After `due` I need a day, as in `due friday`."))
    preview, text = take_one(r"\bpreview\b", text, _("Give one level, and each word once."))
    positions = ""
    if holds_a_game(text) or any(map(is_square, split_words(text, pairs=True))):
        text, positions = take_one(rf"\b(?:{'|'.join(LEVELS)})\b", text, _("Give one level, and each word once."))
    words = Words(text)
    if words.choice(("name", "named", "called")):
        raise UserError(
            _("Name a set once it is posted, or fill in `name` in the slash command."), "homework name 2 Forks"
        )
    spec = SetSpec.read(words)
    words.finish("due", "preview")
    return Assignment(spec, due, role_id, positions, preview=bool(preview))


def read_name(text: str) -> str:
    """Tidy a set's name. Raises UserError if it is too long."""
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME:
        raise UserError(
            _(
                "A name has at most {longest_name} characters, and that has {number}.",
                longest_name=LONGEST_NAME,
                number=len(name),
            )
        )
    return name


def due_time(text: str, now: int, zone: tzinfo) -> int:
    """Read a due date, and give 23:59 on that day."""
    due_at = end_of(_due_day(text, local_day(now, zone)), zone) - 60
    if due_at <= now:
        raise UserError(_("Today is over at 23:59, so choose a later day."))
    return due_at


def _due_day(text: str, today: date) -> date:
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
        raise UserError(_("The due date must be between today and a year from now."))
    return day
