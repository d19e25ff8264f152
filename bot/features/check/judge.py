"""`!check`: read the input, then judge it. A reading in which it is valid wins; failing that, the likeliest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.errors import UserError, suggesting
from bot.features.check.blocks import Block, find_blocks, is_blank_board, mostly_remarks, tidied
from bot.features.check.leftovers import left_out, named
from bot.features.check.lines import Line
from bot.features.check.readers import Reader, readers_for
from bot.features.check.readings import LoneZero, Options, PathReading, Reading, take_options
from bot.features.check.sentences import judge_sentences, without_sentences
from bot.features.check.tables import without_counts
from bot.features.check.verdicts import BEST_FIRST, Verdict, as_partial_tour, judge
from bot.notation.requests import Request
from bot.notation.words import normalise, split_words, unknown_word
from bot.wording import lines
from engine import STANDARD

_FORMS = (
    "Give a route or a tour as squares (a1 b3), pairs ([0,0] [1,2]), square numbers or a grid of visit numbers; "
    "or a table of distances, or UVa 439 output."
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


class Judged(NamedTuple):
    """One route or grid, as it was read, with its verdict."""

    reading: Reading
    verdict: Verdict
    rival: str = ""  # another likely reading, with its own verdict


@dataclass(frozen=True)
class Report:
    """The verdicts on everything in a paste."""

    results: Sequence[Judged]
    left_out: Sequence[str] = ()  # squares and numbers that could be data, and that no verdict is about

    @property
    def is_valid(self) -> bool:
        return all(result.verdict.kind != "fault" for result in self.results)

    @property
    def needs_search(self) -> bool:
        return len(self.results) == 1 and self.results[0].verdict.kind == "route"

    def text(self, *, search: bool = True) -> str:
        note = f"I left out {named(self.left_out)}." if self.left_out else ""
        return lines(self._verdicts(search=search), note)

    def _verdicts(self, *, search: bool) -> str:
        sentences = [_sentences_for(result, search=search and self.needs_search) for result in self.results]
        if len(sentences) == 1:
            return sentences[0]
        numbered = [f"**{number}.** {text}" for number, text in enumerate(sentences, start=1)]
        faulty = [text for text, result in zip(numbered, self.results, strict=True) if result.verdict.kind == "fault"]
        heading = (
            f"That holds {len(sentences):,} things to check, "
            f"{f'{len(faulty):,} with a fault' if faulty else 'and none has a fault'}."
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
                    "verdict": verdict.kind,
                    "size": reading.board.size,
                    "read": reading.how,
                    **verdict.facts,
                    "text": verdict.text,
                }
                for reading, verdict, _ in self.results
            ],
        }


def _sentences_for(result: Judged, *, search: bool) -> str:
    reading, verdict, rival = result
    text = verdict.text
    if isinstance(reading, PathReading) and verdict.kind == "route":
        text = as_partial_tour(reading, verdict, search=search)
    is_plain = verdict.kind == "tour" and reading.zero is LoneZero.START
    return lines(text, f"Read {reading.how}." if reading.how and not is_plain else "", rival)


def check(paste: Paste, max_side: int) -> Report:
    with suggesting("check a1 b3 c5"):
        _refuse_excess(paste.text, max_side)
        text = normalise(paste.text).replace("\r\n", "\n").replace("\r", "\n")
        options, text = take_options(text, Request(size=paste.size, avoid=paste.avoid), max_side)
        rest = without_sentences(text)
        data = tidied(text if rest is None else rest)
        blocks = find_blocks(data)
        if rest is not None and not any(block.size > 2 for block in blocks):
            return Report([Judged(Reading(options.size or STANDARD), judge_sentences(text, options))])
        if not blocks:
            words = split_words(text[:200])
            if len(words) == 1:
                raise UserError(f"{unknown_word(words[0])} {_FORMS}")
            raise UserError(f"I see no route or grid in that. {_FORMS}" if words else _FORMS)
        results, used = _judge_blocks(blocks, options)
        leftovers = left_out(data, used, [result.reading for result in results])
        for result in results:
            _refuse_doubt(result, leftovers, options)
        return Report(_distinct(results), leftovers)


def _refuse_doubt(result: Judged, leftovers: Sequence[str], options: Options) -> None:
    """Raise UserError if the verdict is likely to be about something other than what was meant."""
    reading = result.reading
    if not isinstance(reading, PathReading) or result.verdict.kind in ("tour", "fault"):
        return
    if len(leftovers) >= len(reading.path):
        raise UserError(f"I cannot tell whether {named(leftovers)} belong to the route. Paste the route by itself.")
    files, ranks = (max(axis) + 1 for axis in zip(*map(reading.board.coordinates, reading.path), strict=True))
    if options.size_is_in_prose and len(reading.path) == files * ranks > 9:
        raise UserError(
            f"That fills a {files}x{ranks} board, but a remark gives the size {reading.board.size}. Take it out."
        )


def _refuse_excess(text: str, max_side: int) -> None:
    """Refuse too large a paste, by counting alone. A square may be given twice, or as three numbers."""
    area = max(max_side, 100) ** 2 + 5000
    classes = (" " + text).encode("ascii", "replace").translate(_CLASSES)
    squares = classes.count(b"a0")
    numbers = squares + classes.count(b" 0")
    if squares > 2 * area or numbers > 3 * area or text.count("\n") > 4 * area:
        raise UserError("That is more squares than the largest board has.")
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
            judged = [_best(readers) for readers in readers_for(block, options)[: _MOST_VERDICTS + 1]]
        except UserError:
            if may_be_a_remark:
                continue
            raise
        results += judged
        drops_edge_lines = any(result.reading.drops_edge_lines for result in judged)
        used += without_counts(block.lines) if drops_edge_lines else block.lines
        if len(results) > _MOST_VERDICTS:
            raise UserError(f"I check up to {_MOST_VERDICTS:,} routes or grids at once.")
    if not results:
        raise UserError(f"I cannot make out what that is. {_FORMS}")
    return results, used


def _best(readers: list[Reader]) -> Judged:
    judged = []
    complaints = []
    for reader in readers:
        try:
            for reading in reader():
                if (verdict := judge(reading)).kind in ("tour", "distances"):
                    return Judged(reading, verdict)
                if verdict.kind != "fault" or not reading.is_guess:
                    judged.append(Judged(reading, verdict))
        except UserError as complaint:
            complaints.append(complaint)
    if not judged:
        raise complaints[0] if complaints else UserError(f"I cannot make out what that is. {_FORMS}")
    best, *others = sorted(judged, key=lambda one: (BEST_FIRST.index(one.verdict.kind), -one.reading.fit))
    # A lone 0 may be the start, or the square that a tour missed.
    rivals = [other for other in others if other.reading.zero is LoneZero.START]
    if rivals and best.verdict.kind == "route" and best.reading.zero is LoneZero.NOT_VISITED:
        return best._replace(rival=f"Read {rivals[0].reading.how}: {rivals[0].verdict.text}")
    return best


def _distinct(results: list[Judged]) -> list[Judged]:
    """Leave out a path that is printed twice, as a list and as a grid, and an echo of a path's two ends."""
    paths = [result.reading for result in results if isinstance(result.reading, PathReading)]
    if not 1 < len(results) <= _VERDICTS_SHOWN:
        return results

    def cells(reading: PathReading) -> list[tuple[int, int]]:
        return list(map(reading.board.coordinates, reading.path))

    def is_repeat(reading: Reading) -> bool:
        if not isinstance(reading, PathReading) or reading.first is not None:
            return False
        own = cells(reading)
        return any(
            (other.first is not None and cells(other) == own)
            or (len(other.path) > 2 and cells(other)[:: len(other.path) - 1] == own)
            for other in paths
        )

    return [result for result in results if not is_repeat(result.reading)]
