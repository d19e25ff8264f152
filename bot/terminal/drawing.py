"""A reply as styled text for a terminal: a chequered board in colour, and lines that wrap at words."""

import re
from collections.abc import Iterable

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.utils import get_cwidth

from bot.boards.diagram import Diagram
from bot.core.replies import Button, Reply
from bot.language import _
from bot.puzzles.puzzle import MOST_MOVES
from bot.render.text import ATTACKED, AVOIDED, NO_SQUARE, STAR, edge_labels, marks
from bot.wording import without_markdown
from engine import Square

_DARK = "bg:#d7875f"
_LIGHT = "bg:#ffd7af"
_HOP = "bg:#5f5fd7 #ffffff bold"
_KNIGHT = "bg:#5f875f #ffffff bold"
_INKS = {STAR: "#005f00 bold", ATTACKED: "#af0000", AVOIDED: "bg:#444444 #444444"}
_QUIET = "#8a8a8a"
_WIDEST_IN_COLOUR = 26


def drawn(reply: Reply, width: int, *, in_colour: bool) -> StyleAndTextTuples:
    """Draw all of a reply but its buttons."""
    fragments = _wrapped(reply.title, width, "bold") + _wrapped(reply.text, width)
    if reply.diagram and not reply.attachment:
        fits = reply.diagram.position.board.files <= _WIDEST_IN_COLOUR
        fragments += _chequered(reply.diagram) if in_colour and fits else [("", f"{reply.board}\n")]
    if reply.table:
        fragments.append(("", f"{reply.table}\n"))
    return fragments + _wrapped(reply.footer, width) + _wrapped(reply.small_print, width, _QUIET)


def choices(labels: Iterable[str], primary: Button | None, width: int) -> StyleAndTextTuples:
    """Draw the labels that can be typed, with a keypad as one choice."""
    labels = list(labels)
    keypad = [str(number) for number in range(1, MOST_MOVES + 1)]
    if labels[: len(keypad)] == keypad:
        labels[: len(keypad)] = [_("1 to {most_moves}", most_moves=MOST_MOVES)]
    offers = [
        _("**{label}** (Enter)", label=label) if primary and label == primary.label.lower() else label
        for label in labels
    ]
    return _wrapped(_("Type: {choices}", choices=" · ".join(offers)), width, "ansicyan")


def _wrapped(text: str, width: int, style: str = "") -> StyleAndTextTuples:
    """Break lines between words, and turn Markdown's bold and code into the terminal's bold."""
    fragments: StyleAndTextTuples = []
    for line in text.splitlines():
        column = 0
        is_bold = False
        for piece in re.split(r"((?<!\\)\*\*|(?<!\\)`| +|[\u2e80-\u9fff][\u3001\u3002\uff01-\uff1f]?)", line):
            if piece in ("**", "`"):
                is_bold = not is_bold
                continue
            word = without_markdown(piece)
            if column and word.strip() and column + get_cwidth(word) >= width:
                fragments.append(("", "\n"))
                column = 0
            fragments.append((f"{style} bold" if is_bold else style, word))
            column += get_cwidth(word)
        fragments.append(("", "\n"))
    return fragments


def _chequered(diagram: Diagram) -> StyleAndTextTuples:
    board = diagram.position.board
    written = marks(diagram) | {square: str(number) for square, number in diagram.numbers()}
    width = 4 if any(mark.isdigit() and len(mark) > 2 for mark in written.values()) else 3
    written |= {square: f"({note})" if len(note) + 2 <= width else note for square, note in diagram.notes.items()}
    files, ranks = edge_labels(board)
    file_order = range(board.files)[::-1] if diagram.flipped else range(board.files)
    rank_order = range(board.ranks) if diagram.flipped else range(board.ranks)[::-1]
    fragments: StyleAndTextTuples = []
    for rank in rank_order:
        fragments.append((_QUIET, f"{ranks[rank]:>2} "))
        for file in file_order:
            square = board.square(file, rank)
            mark = written.get(square, "")
            fragments.append((_style_of(square, mark, diagram), mark.center(width)))
        fragments.append(("", "\n"))
    return [*fragments, (_QUIET, f"   {''.join(files[file].center(width) for file in file_order)}\n")]


def _style_of(square: Square, mark: str, diagram: Diagram) -> str:
    if mark == NO_SQUARE:
        return ""
    if square in diagram.hops or square in diagram.notes:
        return _HOP
    if square == diagram.path[0]:
        return _KNIGHT
    colour = _DARK if diagram.position.board.is_dark(square) else _LIGHT
    return f"{colour} {_INKS.get(mark, '#000000 bold')}"
