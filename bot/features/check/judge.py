"""`!check`: read the input, then judge it. A reading in which it is valid wins; failing that, the likeliest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.errors import UserError, suggesting
from bot.features.check.aim_verdicts import judge_as_meant
from bot.features.check.aims import read_aim, split_aim
from bot.features.check.blocks import Block, find_blocks, is_blank_board, mostly_remarks, tidied
from bot.features.check.doubts import asking, doubt_about
from bot.features.check.leftovers import left_out, named
from bot.features.check.lines import Line
from bot.features.check.lists import without_decoration
from bot.features.check.readers import Reader, readers_for
from bot.features.check.readings import LoneZero, Options, PathReading, Reading, take_options
from bot.features.check.sentences import judge_sentences, without_sentences
from bot.features.check.tables import without_counts
from bot.features.check.verdicts import BEST_FIRST, Verdict, advice_if_stuck, as_partial_tour
from bot.language import _, filled, plural, spaced
from bot.notation.requests import Request
from bot.notation.words import normalise, split_words, unknown_word
from bot.wording import SHELL, Spelling, lines
from engine import STANDARD

_FORMS = _(
    "Give a route or a tour as squares (a1 b3), pairs ([0,0] [1,2]), square numbers or a grid of "
    "visit numbers; or a table of distances, or UVa 439 output."
)
# "in 4 moves", "(4 moves)" or "Moves: 4"; but not "tried 900 moves"
_STATED_MOVES = re.compile(
    r"(?im)(?:\b(?:in|takes|took|needs) |\(|^)(\d{1,7}) (?:knight )?moves?\b(?! (?:tried|taken))"
    r"|^(?:total |number of |minimum )?moves ?[:=] ?(\d{1,7}) *$"
)
_VERDICTS_SHOWN = 5
_MOST_VERDICTS = 10_000
# Turns "b12, 7.0" into "a00  000", in which squares and numbers can be counted at once.
_CLASSES = re.sub(rb"[^0a]", b" ", re.sub(rb"[0-9.]", b"0", re.sub(rb"[A-Za-z]", b"a", bytes(range(256)))))
_ROOM_FOR_REMARKS = 1_000_000
_CHARACTERS_A_NUMBER = 20


@dataclass(frozen=True)
class Paste:
    """What a user gives to `check`."""

    text: str
    size: str = ""
    avoid: str = ""
    meant: str = ""  # words that hold no output, such as "closed tour 6x6"

    @classmethod
    def typed(cls, text: str) -> "Paste":
        """Make a paste of text in which the user's own words stand beside the output."""
        meant, output = split_aim(text)
        return cls(output, meant=meant)


class _Unreadable(UserError):
    """No reader could make anything of a block."""


class Judged(NamedTuple):
    """One route or grid, as it was read, with its verdict."""

    reading: Reading
    verdict: Verdict
    rival: str = ""  # another likely reading, with its own verdict
    note: str = ""


@dataclass(frozen=True)
class Report:
    """The verdicts on everything in a paste."""

    results: Sequence[Judged]
    left_out: Sequence[str] = ()  # squares and numbers that could be data, and that no verdict is about
    spell: Spelling = SHELL

    @property
    def is_valid(self) -> bool:
        return all(result.verdict.kind != "fault" for result in self.results)

    @property
    def needs_search(self) -> bool:
        return len(self.results) == 1 and self.results[0].verdict.kind == "route"

    def text(self, *, search: bool = True) -> str:
        note = _("I left out {items}.", items=named(self.left_out)) if self.left_out else ""
        return lines(self._verdicts(search=search), note)

    def _verdicts(self, *, search: bool) -> str:
        sentences = [_sentences_for(result, self.spell, search=search and self.needs_search) for result in self.results]
        if len(sentences) == 1:
            return sentences[0]
        numbered = [
            filled("**{number}.** {text}", number=number, text=text) for number, text in enumerate(sentences, start=1)
        ]
        faulty = [text for text, result in zip(numbered, self.results, strict=True) if result.verdict.kind == "fault"]
        heading = plural(
            "That holds {count} thing to check, and none has a fault.",
            "That holds {count} things to check, and none has a fault.",
            len(sentences),
        )
        if faulty:
            heading = plural(
                "That holds {count} thing to check, {number:,} with a fault.",
                "That holds {count} things to check, {number:,} with a fault.",
                len(sentences),
                number=len(faulty),
            )
        return lines(
            heading, *(numbered if len(sentences) <= _VERDICTS_SHOWN else (faulty or numbered)[:_VERDICTS_SHOWN])
        )

    def facts(self) -> dict[str, Any]:
        return {
            "valid": self.is_valid,
            "left_out": self.left_out,
            "results": [
                {
                    "verdict": result.verdict.kind,
                    "size": result.reading.board.size,
                    "read": result.reading.how,
                    **result.verdict.facts,
                    "text": result.verdict.text,
                }
                for result in self.results
            ],
        }


def _sentences_for(result: Judged, spell: Spelling, *, search: bool) -> str:
    reading, verdict, rival, note = result
    text = verdict.text
    if isinstance(reading, PathReading) and verdict.kind == "route":
        text = lines(as_partial_tour(reading, verdict, search=search), advice_if_stuck(reading, spell))
        if reading.unvisited or 2 * len(reading.path) > reading.board.free_count:
            text = lines(text, _("To count an unfinished tour as a fault, use {command}.", command=spell("check tour")))
    if reading.has_holes and verdict.kind in ("tour", "distances"):
        command = spell(f"check {verdict.kind}")
        text = lines(
            text,
            _("I took the cells with no number for holes. If they were never reached, use {command}.", command=command),
        )
    is_plain = verdict.kind == "tour" and reading.zero is LoneZero.START
    return lines(text, _("Read {how}.", how=reading.how) if reading.how and not is_plain else "", rival, note)


def check(paste: Paste, max_side: int, spell: Spelling = SHELL) -> Report:
    """Judge all that a paste holds. Raises UserError if it cannot be read, and Unsure if its meaning is in doubt."""
    with suggesting("check a1 b3 c5"):
        _refuse_excess(paste.text, max_side)
        aim, board_words = read_aim(paste.meant)
        text = normalise(f"{paste.text}\n{board_words}" if board_words else paste.text)
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        options, text = take_options(text, Request(size=paste.size, avoid=paste.avoid), max_side, aim, spell)
        rest = without_sentences(text)
        data = tidied(text if rest is None else rest)
        blocks = find_blocks(data)
        if rest is not None and not any(block.size > 2 for block in blocks):
            return Report([Judged(Reading(options.size or STANDARD), judge_sentences(text, options))])
        if not blocks:
            words = split_words(text[:200])
            if len(words) == 1:
                raise UserError(spaced(unknown_word(words[0]).cause, _FORMS))
            raise UserError(spaced(_("I see no route or grid in that.") if words else "", _FORMS))
        try:
            results, used = _judge_blocks(blocks, options)
        except _Unreadable as error:
            raise (error if aim.kind else asking(_("I cannot make out what that is."), data)) from None
        results = _distinct(results, options)
        leftovers = left_out(data, used, [result.reading for result in results])
        is_alone = all(len(result.reading.path) == 2 for result in results if isinstance(result.reading, PathReading))
        for reading, verdict, _rival, _note in results:
            if not aim.kind and (seen := doubt_about(reading, verdict, leftovers, options, is_alone=is_alone)):
                raise asking(seen, data)
        if len(results) == 1:
            results = [_with_its_own_count(results[0], text, options)]
        return Report(results, leftovers, spell)


def _with_its_own_count(result: Judged, text: str, options: Options) -> Judged:
    """Point out a number of moves that the output states wrongly. In what was meant as a route, that is a fault."""
    moves = result.verdict.facts.get("moves")
    stated = {int(one or other) for one, other in _STATED_MOVES.findall(text[:_ROOM_FOR_REMARKS])}
    if moves is None or len(stated) != 1 or moves in stated:
        return result
    if result.verdict.kind == "tour" and moves + 1 in stated:  # its squares, or the move that closes it
        return result
    note = plural(
        "The output says {count} move, but the path that it prints has {moves:,}.",
        "The output says {count} moves, but the path that it prints has {moves:,}.",
        stated.pop(),
        moves=moves,
    )
    if options.aim.kind == "route" and result.verdict.kind != "fault":
        return result._replace(verdict=replace(result.verdict, kind="fault", text=lines(note, result.verdict.text)))
    return result._replace(note=note)


def _refuse_excess(text: str, max_side: int) -> None:
    """Refuse too large a paste, by counting alone. A square may be given twice, or as three numbers."""
    area = max(max_side, 100) ** 2 + 5000
    classes = (" " + text).encode("ascii", "replace").translate(_CLASSES)
    squares = classes.count(b"a0")
    numbers = squares + classes.count(b" 0")
    if squares > 2 * area or numbers > 3 * area or text.count("\n") > 4 * area:
        raise UserError(_("That is more squares than the largest board has."))
    if len(text) > _ROOM_FOR_REMARKS + _CHARACTERS_A_NUMBER * numbers:
        raise mostly_remarks()


def _judge_blocks(blocks: list[Block], options: Options) -> tuple[list[Judged], list[Line]]:
    """Give the verdicts on the blocks, and the lines that they are about."""
    results: list[Judged] = []
    used: list[Line] = []
    played = [block for block in blocks if block.kind != "cells" or not is_blank_board(block.lines)]
    for block in played or blocks:
        may_be_a_remark = len(blocks) > 1 and block.kind == "cells" and block.is_labelled_line
        if may_be_a_remark and block.size < 5:
            continue
        try:
            judged = [_best(readers, options) for readers in readers_for(block, options)[: _MOST_VERDICTS + 1]]
        except UserError:
            if may_be_a_remark:
                continue
            raise
        results += judged
        drops_edge_lines = any(result.reading.drops_edge_lines for result in judged)
        used += without_counts(block.lines) if drops_edge_lines else block.lines
        if len(results) > _MOST_VERDICTS:
            raise UserError(_("I check up to {most_verdicts:,} routes or grids at once.", most_verdicts=_MOST_VERDICTS))
    if not results:
        raise _Unreadable(spaced(_("I cannot make out what that is."), _FORMS))
    return results, used


def _best(readers: list[Reader], options: Options) -> Judged:
    judged = []
    complaints = []
    for reader in readers:
        try:
            for reading in reader():
                result = Judged(*judge_as_meant(reading, options))
                if result.verdict.kind in ("tour", "distances"):
                    return result
                if result.verdict.kind != "fault" or not reading.is_guess:
                    judged.append(result)
        except UserError as complaint:
            complaints.append(complaint)
    if not judged:
        raise complaints[0] if complaints else _Unreadable(spaced(_("I cannot make out what that is."), _FORMS))
    best, *others = sorted(judged, key=_best_first)
    # A lone 0 may be the start, or the square that a tour missed.
    rivals = [other for other in others if other.reading.zero is LoneZero.START]
    if rivals and best.verdict.kind == "route" and best.reading.zero is LoneZero.NOT_VISITED:
        return best._replace(rival=_("Read {how}: {text}", how=rivals[0].reading.how, text=rivals[0].verdict.text))
    return best


def _best_first(result: Judged) -> tuple[int, bool, bool, float]:
    """Order readings by verdict. Among faults, a known bug comes first, and then a path that is at least legal."""
    verdict = result.verdict
    return BEST_FIRST.index(verdict.kind), not verdict.has_cause, not verdict.facts, -result.reading.fit


def _distinct(results: list[Judged], options: Options) -> list[Judged]:
    """Leave out a path that is printed twice, as a list and as a grid, and an echo of the question."""
    paths = [result.reading for result in results if isinstance(result.reading, PathReading)]
    if len(results) == 1 or not paths:
        return results

    def cells(reading: PathReading) -> tuple[tuple[int, int], ...]:
        return tuple(map(reading.board.coordinates, reading.path))

    repeats = {cells(path) for path in paths if path.first is not None}
    repeats |= {cells(path)[:: len(path.path) - 1] for path in paths if len(path.path) > 2}
    has_a_route = any(len(path.path) > 2 for path in paths)

    def is_repeat(reading: Reading) -> bool:
        if not isinstance(reading, PathReading) or reading.first is not None:
            return False
        is_the_question = [without_decoration(reading.board.name(square)) for square in reading.path[:3]] == [
            without_decoration(end) for end in options.aim.ends
        ]
        return cells(reading) in repeats or (is_the_question and has_a_route)

    return [result for result in results if not is_repeat(result.reading)]
