"""Grids of visit numbers, as programs print them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import isqrt

from bot.core.wording import counted, quoted
from bot.errors import UserError
from bot.notation.words import normalise
from engine import Board, Square

_CELL = re.compile(r"-?\d{1,7}|\.{1,4}|[-_*#xXKQRBNPkqrbnp]|None")
_UNVISITED = re.compile(r"\.+|[-_*]|None")
_ROW_SEAM = re.compile(r"[\]})][ ,;]{0,40}[\[{(]")
_SEPARATORS = re.compile(r"""[\s,;:|\[\](){}`"'=\u2500-\u257f]+""")
_RULE = re.compile(r"[\s+=|\u2500-\u257f-]*")
_FILE_LETTERS = re.compile(r"^ {0,9}a( {1,9}[b-z])* {0,9}$", re.MULTILINE)
_DECIMAL = re.compile(r"(?<![\w.])\d{1,7}(?:\.\d{0,20}(?:e[+-]\d\d)?|e[+-]\d\d)(?![\w.])", re.IGNORECASE)
_ASSIGNMENT = re.compile(r"^(?:\w{1,30} ?=|array)")
_SPREADSHEET_ROW = re.compile(r"[\d,;\t -]+")
_EMPTY_FIELD = re.compile(r"(?:^|(?<=[,;\t]))(?=[,;\t]|$)")


@dataclass(frozen=True)
class Reading:
    """One way to take a grid: the squares that bear each number, from the first."""

    board: Board
    first: int
    squares: dict[int, list[Square]]
    description: str


def read_grid(text: str, max_side: int) -> list[Reading] | None:
    """Each way to read the grid in the text, or None if there is no grid in it."""
    rows = _find_rows(text, max_side)
    if not rows:
        return None
    rows = _without_labels(rows, lettered=_FILE_LETTERS.search(text) is not None)
    if len(rows) == 1 and (side := isqrt(len(rows[0]))) ** 2 == len(rows[0]):  # a slash option has no line breaks
        rows = [rows[0][index : index + side] for index in range(0, side * side, side)]
    if not 1 <= len(rows[0]) <= max_side or len(rows) > max_side:
        raise UserError(f"That grid is {len(rows[0])}x{len(rows)}, and each side must be 1 to {max_side} here.")
    return _readings(rows)


def _lines_of_cells(text: str) -> Iterator[list[str]]:
    text = _DECIMAL.sub(_whole_number, normalise(text))
    if re.search(r"\[\s*\[", text):  # nested lists: each inner list is a row, however it was wrapped
        text = re.sub(r"\[[^\[\]]*\]", lambda row: row[0].replace("\n", " "), text)
    text = _ROW_SEAM.sub("]\n[", text)
    lines = [line for line in text.splitlines() if line]
    # A spreadsheet leaves unvisited squares empty. Two tabs everywhere, though, are only padding.
    gaps = (",,", ";;", "\t\t") if re.search(r"\d\t\d", text) else (",,", ";;")
    sparse = any(
        any(gap in line for gap in gaps) and _SPREADSHEET_ROW.fullmatch(line) and line.strip(",;\t")
        for line in lines[:2000]
    )
    for line in lines:
        if sparse and _SPREADSHEET_ROW.fullmatch(line):
            line = _EMPTY_FIELD.sub(".", line)
        elif _RULE.fullmatch(line) and "- -" not in " ".join(line.split()):
            continue
        if cells := _SEPARATORS.sub(" ", _ASSIGNMENT.sub("", line.lstrip())).split():
            yield cells


def _whole_number(decimal: re.Match[str]) -> str:
    """NumPy and spreadsheets write 7 as 7., 7.0 or 7.000e+00."""
    value = float(decimal[0])
    return str(int(value)) if value.is_integer() and abs(value) < 1e7 else decimal[0]


def _find_rows(text: str, max_side: int) -> list[list[str]]:
    """The cells of the lines that make up the grid. Titles above it and remarks below it are left out."""
    lines: list[list[str]] = []
    found = []
    for cells in _lines_of_cells(text):
        if _is_mostly_cells(cells):
            found.append(len(lines))
        if len(found) > max_side + 3:  # the three are for a size and two lines of labels
            raise UserError(f"That grid has too many rows: each side must be 1 to {max_side} here.")
        lines.append(cells)
    if not found:
        return []
    rows = lines[found[0] : found[-1] + 1]
    if len(rows) > 1 and len(rows[0]) <= 2 < len(rows[1]):  # the size, printed first
        del rows[0]
    for row in rows:
        for cell in row:
            if not _CELL.fullmatch(cell):
                raise UserError(f"The grid holds {quoted(cell)}, which is not a visit number.")
    return rows


def _is_mostly_cells(cells: list[str]) -> bool:
    sample = cells[:30]
    matches = sum(_CELL.fullmatch(cell) is not None for cell in sample)
    return matches >= 2 and matches > 0.7 * len(sample)


def _is_count(cells: list[str], at_least: int = 3) -> bool:
    """Whether these are labels. Neighbouring squares are not a move apart, so no path numbers them 1, 2, 3."""
    counts = ([str(number) for number in range(first, first + len(cells))] for first in (0, 1))
    return len(cells) >= at_least and any(cells in (count, count[::-1]) for count in counts)


def _without_labels(rows: list[list[str]], *, lettered: bool) -> list[list[str]]:
    """The bare grid, with the highest rank on top."""
    for edge in (0, -1):
        if len(rows) > 1 and (_is_count(rows[edge]) or (rows[edge][0] == "." and _is_count(rows[edge][1:]))):
            del rows[edge]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for number, row in enumerate(rows, start=1):
        if len(row) != width:
            raise UserError(f"Row {number} of the grid has {counted(len(row), 'cell')}, and the others have {width}.")
    for edge in (0, -1):
        if rows[0] and _is_count(labels := [row[edge] for row in rows], 1 if lettered and edge == 0 else 3):
            for row in rows:
                del row[edge]
            if labels[0] == "1":
                rows.reverse()
    return rows


def _readings(rows: list[list[str]]) -> list[Reading]:
    numbered: dict[int, list[Square]] = defaultdict(list)
    marks: dict[str, list[Square]] = defaultdict(list)
    for square, cell in enumerate(cell for row in reversed(rows) for cell in row):
        if cell[-1].isdigit():
            numbered[int(cell)].append(square)
        else:
            marks["." if _UNVISITED.fullmatch(cell) else cell].append(square)
    dotted = bool(marks.pop(".", None))
    zeros, minus_ones = numbered.pop(0, []), numbered.pop(-1, [])
    if min(numbered, default=1) < 0:
        raise UserError(f"The grid holds {min(numbered)}, and a visit number is at least -1.")

    board = Board(len(rows[0]), len(rows))
    knights = marks.get("N", []) + marks.get("n", [])
    knights.sort(key=lambda knight: not any(board.is_jump(knight, square) for square in numbered.get(1, ())))
    blocked = frozenset(square for squares in marks.values() for square in squares) - set(knights[:1])
    board = Board(board.files, board.ranks, blocked)

    def starting(start: list[Square], description: str) -> Reading:
        first = 1 if numbered and 1 not in numbered and start is not zeros else 0
        return Reading(board, first, {first: start, **numbered}, description)

    if knights:
        return [starting(knights[:1], "with N as the start")]
    readings = [starting(minus_ones, "with -1 as the start")] if len(minus_ones) == 1 else []
    if len(zeros) == 1:
        readings.append(starting(zeros, "with 0 as the start"))
    if numbered and (not readings or not (minus_ones or dotted)):
        readings.append(Reading(board, 1, dict(numbered), "with 0 as a square not visited"))
    if not readings:
        raise UserError("That grid shows no visited square.")
    return readings
