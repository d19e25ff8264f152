"""Naming what the readings left out, so that a verdict is never taken for one on the whole input."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.features.check.lines import TOKEN, Line, sort_of
from bot.features.check.lists import without_decoration
from bot.features.check.readings import MapReading, PathReading, Reading
from bot.wording import listed, quoted

_MOST_NAMED = 6
_SPOILT_ROW = re.compile(r"[A-Za-z ]+[,;]\d+|\d+[,;][A-Za-z ]+")  # "lost,0" among a list's pairs
_LETTER = re.compile("[A-Za-z]")


def left_out(text: str, used: Sequence[Line], readings: Sequence[Reading]) -> list[str]:
    """List the squares and the runs of numbers in the text that are in none of the lines used."""
    ends = {end for reading in readings for end in _ends_of(reading)}
    sides = {str(side) for reading in readings for side in (reading.board.files, reading.board.ranks)}
    tokens_read = {line.source: line.tokens for line in used}
    found = []
    for source in text.split("\n"):
        if source in tokens_read and not _LETTER.search(source):
            continue
        unread = list((Counter(TOKEN.findall(source)) - Counter(tokens_read.get(source, ()))).elements())
        squares = [token for token in unread if sort_of(token) in "SP"]
        numbers = [token for token in unread if sort_of(token) == "N"]
        if len(squares) > 2 or not ends.issuperset(map(without_decoration, squares)):  # a title may name the two ends
            found += [square for square in squares if len(squares) > 2 or without_decoration(square) not in ends]
        elif ",".join(numbers) in ends:
            continue
        elif len(numbers) > max(1, len(unread) // 2) and not sides.issuperset(numbers):  # "5 5" is the size
            found.append(" ".join(source.split()))
        elif len(numbers) == 1 and _SPOILT_ROW.fullmatch(source):
            found.append(source)
    return list(dict.fromkeys(found))


def _ends_of(reading: Reading) -> list[str]:
    if isinstance(reading, MapReading):
        return [without_decoration(reading.board.name(reading.start))]
    path = reading.path if isinstance(reading, PathReading) else ()
    return [without_decoration(reading.board.name(square)) for square in (*path[:1], *path[-1:])]


def named(leftovers: Sequence[str]) -> str:
    return listed([quoted(leftover) for leftover in leftovers[:1000]], _MOST_NAMED)
