"""When an output whose author has not said what it is gets a question in place of a verdict."""

import re
from collections.abc import Sequence

from bot.errors import UserError
from bot.features.check.leftovers import named
from bot.features.check.lines import TOKEN, sort_of
from bot.features.check.readings import MapReading, Options, PathReading, Reading
from bot.features.check.verdicts import Verdict
from bot.language import _, spaced

_LEAST_FIT = 0.7  # of a grid or of bare numbers, for a fault in them to be believed
_LEAST_FIT_OF_DISTANCES = 0.6
_BARE_PAIR = re.compile(r"\d+\W+\d+|[\w ]+[,;]\w+")  # "1 0", or a spoilt row such as "lost,0"


class Unsure(UserError):
    """What was seen, which could have been meant in more than one way."""

    ends: tuple[str, ...] = ()  # the two squares that seem to be the question, if there are such


def asking(seen: str, text: str) -> Unsure:
    """Make the question, with the first two squares that stand on a line by themselves as a route's likely ends."""
    error = Unsure(
        spaced(
            seen, _("What was it meant to be? Add `tour`, `closed tour`, `distances`, or `route` with its two ends.")
        ),
        "check route a1 h8",
    )
    for line in text.split("\n", 20)[:20]:
        places = [token for token in TOKEN.findall(line[:200]) if sort_of(token) in "SP"]
        if len(places) == 2:
            error.ends = tuple(",".join(re.findall(r"\w+", place)) for place in places)
            break
    return error


def doubt_about(
    reading: Reading, verdict: Verdict, leftovers: Sequence[str], options: Options, *, is_alone: bool
) -> str:
    """Say what was seen, if the verdict may well be about something other than what was meant."""
    if verdict.kind == "fault" and not reading.is_plain and not verdict.has_cause:
        least = _LEAST_FIT_OF_DISTANCES if isinstance(reading, MapReading) else _LEAST_FIT
        return _("I see numbers, but much of them is wrong however I read them.") if reading.fit < least else ""
    if not isinstance(reading, PathReading) or verdict.kind == "tour":
        return ""
    name = reading.board.name
    path = reading.path
    if _is_a_question(reading, is_alone=is_alone):
        return _(
            "I see {square} and {other_square} beside a route, and they may be its two ends.",
            square=name(path[0]),
            other_square=name(path[1]),
        )
    if verdict.kind == "fault":
        return ""
    if others := [item for item in leftovers if sort_of(item) in "SP" or _BARE_PAIR.fullmatch(item)]:
        return _(
            "I see moves that lead from {square} to {other_square}, and also {items}.",
            square=name(path[0]),
            other_square=name(path[-1]),
            items=named(others),
        )
    files, ranks = (max(axis) + 1 for axis in zip(*map(reading.board.coordinates, path), strict=True))
    if options.size_is_in_prose and len(path) == files * ranks > 9:
        return _(
            "That fills a {files}x{ranks} board, but a remark gives the size {size}.",
            files=files,
            ranks=ranks,
            size=reading.board.size,
        )
    return ""


def _is_a_question(reading: PathReading, *, is_alone: bool) -> bool:
    """Say whether a path is, or begins with, two squares that were asked about."""
    path = reading.path
    if len(path) == 2:
        return not is_alone and reading.first is None
    return len(path) > 3 and path[0] == path[2] and not reading.board.is_jump(path[0], path[1])
