"""The words of `!quiz setup`."""

import re
from dataclasses import dataclass
from datetime import tzinfo

from bot.core.calendar import DAY_NAMES
from bot.core.context import Server
from bot.errors import UserError
from bot.features.quiz.posting.due_times import EVERY_DAY, WEEKDAYS, Schedule
from bot.language import _
from bot.notation.mentions import take_channels, take_one, take_role
from bot.notation.times import TIME, read_time, read_zone, weekday_in
from bot.notation.words import closest, normalise, unknown_word

_GROUPS = {"weekday": WEEKDAYS, "weekend": (5, 6)}
_DAY_WORDS = ["weekdays", "weekends", *map(str.lower, DAY_NAMES)]
_FILLERS = ("at", "in", "on", "and", "only", "time", "timezone", "zone")
_HOW_OFTEN = ("every", "each", "day", "everyday", "daily", "weekly")


@dataclass(frozen=True)
class Setup:
    """What an admin asks of `!quiz setup`, part by part and as typed."""

    time: str
    channel: str = ""
    zone: str = ""
    days: str = ""
    weekdays: bool = False
    role_id: int | None = None


def read_setup(text: str) -> Setup:
    """Sort the typed words into their parts, which come in any order. Only the time is needed."""
    channels, text = take_channels(normalise(text))
    if len(channels) > 1:
        raise UserError(_("Give one channel, not {number}.", number=len(channels)))
    role_id, text = take_role(text)
    time_of_day, text = take_one(
        TIME.pattern, re.sub(r"(?i)\b(utc|gmt) ?([+-]) ?", r"\1\2", text), _("Give only one time.")
    )
    words = _words(text)
    if not (time_of_day := time_of_day or next((word for word in words if word[0].isdigit()), "")):
        raise UserError(_("I need a time of day to post at."))
    read_time(time_of_day)  # a bad time is named before it can be taken for a zone
    if re.search(r"(?i)\bweekly\b", text) and not any(map(_days_in, words)):
        raise UserError(_("On which day of the week?"), f"quiz setup friday {read_time(time_of_day):%H:%M}")
    zone = " ".join(word for word in words if not _days_in(word))
    return Setup(time_of_day, "".join(channels), zone, " ".join(filter(_days_in, words)), role_id=role_id)


def make_schedule(setup: Setup, server: Server, usual_zone: tzinfo) -> Schedule:
    days = set(WEEKDAYS if setup.weekdays else ())
    for word in _words(normalise(setup.days)):
        if not _days_in(word):
            raise unknown_word(word, _DAY_WORDS)
        days.update(_days_in(word))
    zone = _zone(setup.zone) if setup.zone else usual_zone
    return Schedule(
        server.channel_id(setup.channel), read_time(setup.time), zone, tuple(sorted(days)) or EVERY_DAY, setup.role_id
    )


def _zone(text: str) -> tzinfo:
    try:
        return read_zone(text)
    except UserError:
        for word in text.split():
            if closest(word, _DAY_WORDS):
                raise unknown_word(word, _DAY_WORDS) from None
        raise


def _words(text: str) -> list[str]:
    text = re.sub(r"(?i)(?<=[a-z]) (?:to|-) (?=[a-z])", "-", " ".join(text.replace(",", " ").split()))
    return [word for word in text.split() if word.lower() not in _FILLERS + _HOW_OFTEN]


def _days_in(word: str) -> tuple[int, ...]:
    """Read the days in 'fri', 'mon-thu', 'mon/wed' or 'weekends'. Any other word has none."""
    if group := _GROUPS.get(word.lower().removesuffix("s")):
        return group
    found = [weekday_in(part) for part in re.split(r"[-/]", word)]
    days = [day for day in found if day is not None]
    if len(days) < len(found):
        return ()
    if len(days) == 2 and "-" in word:
        return tuple((days[0] + step) % 7 for step in range((days[1] - days[0]) % 7 + 1))
    return tuple(days)
