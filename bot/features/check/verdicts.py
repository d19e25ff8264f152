"""The verdict on one reading."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal

from bot.boards.position import a_board
from bot.features.check import causes
from bot.features.check.readings import MapReading, PathReading, Reading
from bot.wording import Spelling, counted, lines, listed
from engine import (
    Board,
    NoTour,
    SearchLimit,
    Square,
    distance,
    distance_map,
    finish_tour,
    first_fault,
    is_semi_magic,
    is_symmetric,
)

Kind = Literal["tour", "distances", "shortest route", "route", "fault"]
BEST_FIRST: tuple[Kind, ...] = ("tour", "distances", "shortest route", "route", "fault")


_VIRTUES = {"symmetric": "symmetric", "semi_magic": "semi-magic: every rank has the same sum, and so has every file"}
_SHORTEST_TOUR = 10  # fewer squares among marks are more likely a route on a drawn board


@dataclass(frozen=True)
class Verdict:
    """What a reading comes to: its kind, a sentence, and facts for a program."""

    kind: Kind
    text: str
    facts: dict[str, Any] = field(default_factory=dict)  # for --json, whose keys must stay as they are
    has_cause: bool = False  # a known bug gives just this table, so its reading is surely the right one


def judge(reading: Reading) -> Verdict:
    if isinstance(reading, MapReading):
        return _judge_distances(reading)
    assert isinstance(reading, PathReading)
    board = reading.board
    path = reading.path
    returns = len(path) == board.free_count + 1 > 2 and path[0] == path[-1] and board.is_jump(path[-2], path[-1])
    path = path[:-1] if returns else path
    if fault := _path_fault(path, board, reading.first) or reading.fault:
        is_a_bad_hop = not all(board.is_jump(*hop) for hop in pairwise(path))
        return Verdict("fault", lines(fault, causes.of_path(path, board) if is_a_bad_hop and not reading.fault else ""))
    journey = f"from {board.name(path[0])} to {board.name(path[-1])}"
    facts: dict[str, Any] = {"start": board.name(path[0]), "end": board.name(path[-1]), "moves": len(path) - 1}
    if len(path) == board.free_count:
        closed = board.is_jump(path[0], path[-1])
        virtues = {"symmetric": is_symmetric(path, board), "semi_magic": is_semi_magic(path, board)}
        praise = [words for virtue, words in _VIRTUES.items() if virtues[virtue]]
        text = (
            f"A valid {'closed' if closed else 'open'} tour of {a_board(board)}: "
            f"{counted(len(path), 'square')}, {journey}."
        )
        return Verdict(
            "tour", lines(text, f"It is {listed(praise)}." if praise else ""), facts | {"closed": closed} | virtues
        )
    moves = len(path) - 1
    fewest = distance(path[0], path[-1], board) or 0
    facts["fewest"] = fewest
    if moves == fewest:
        return Verdict("shortest route", f"A shortest route {journey}: {counted(moves, 'move')}.", facts)
    return Verdict(
        "route",
        f"A legal route {journey}, but {counted(moves - fewest, 'move')} too long: the shortest takes {fewest}.",
        facts,
    )


def _path_fault(path: Sequence[Square], board: Board, first: int | None) -> str:
    if not (fault := first_fault(path, board)):
        return ""
    index = fault.index
    square = board.name(path[fault.index])
    where = f"move {index}" if first is None else f"number {first + index}"
    if fault.kind == "not a move":
        return f"Fault at {where}: {board.name(path[index - 1])} to {square} is not a knight's move."
    if fault.kind == "blocked":
        return f"Fault at {where}: {square} is off limits."
    return f"Fault at {where}: {square} is visited twice."


def _judge_distances(reading: MapReading) -> Verdict:
    board = reading.board
    claims = reading.claims
    truth = distance_map(reading.start, board)
    start = board.name(reading.start)
    if not (wrong := [square for square, moves in claims.items() if truth[square] != moves]):
        return Verdict("distances", f"A correct table of distances from {start} on {a_board(board)}.", {"start": start})
    square = min(wrong, key=lambda square: (-(square // board.files), square))
    right = "there is no route" if truth[square] is None else f"it takes {counted(truth[square] or 0, 'move')}"
    others = f" {len(wrong):,} entries are wrong in all." if len(wrong) > 1 else ""
    claim = "no distance" if claims[square] is None else claims[square]
    fault = f"Fault at {board.name(square)}: the table has {claim}, but from {start} {right}.{others}"
    cause = causes.of_table(reading, truth)
    return Verdict("fault", lines(fault, cause), has_cause=bool(cause))


def as_partial_tour(reading: PathReading, verdict: Verdict, *, search: bool) -> str:
    """Word a legal route that is not a shortest one, and so may have been meant as a tour. The search can be slow."""
    board = reading.board
    path = list(reading.path)
    partial = f"As a partial tour it covers {len(path):,} of {board.free_count:,} squares."
    can_go_on = True
    if search:
        can_go_on, prospect = _prospect(path, board)
        partial = f"{partial.removesuffix('.')}, and {prospect}."
    shape = "closed" if board.is_jump(path[0], path[-1]) else "open"
    if reading.unvisited and reading.likely_holes and not can_go_on and len(path) >= _SHORTEST_TOUR:
        return lines(
            f"A valid {shape} tour of the {len(path):,} numbered squares, with the {reading.unvisited} as holes.",
            f"If they are not holes, it is a partial tour of {len(path):,} of {board.free_count:,} squares.",
        )
    holes = f"If the {reading.unvisited} are holes, it is a valid {shape} tour of the other {len(path):,} squares."
    if 2 * len(path) > board.free_count:
        return lines(partial, holes if reading.unvisited else verdict.text)
    return lines(verdict.text, partial, holes if reading.unvisited and len(path) >= _SHORTEST_TOUR else "")


def advice_if_stuck(reading: PathReading, spell: Spelling) -> str:
    """Point a walk that has no free square left to a better method."""
    board, path = reading.board, reading.path
    if not set(board.moves(path[-1])).issubset(path):
        return ""
    return (
        f"The knight is stuck on {board.name(path[-1])}, with no free square a move away. "
        f"Warnsdorff's rule, which goes where there are fewest exits, seldom gets stuck: "
        f"see {spell('tour a1 warnsdorff steps')}."
    )


def _prospect(path: list[Square], board: Board) -> tuple[bool, str]:
    """Say whether a path might still be finished as a tour, as a flag and in words."""
    try:
        return True, f"it can be finished: go to {board.name(finish_tour(path, board)[len(path)])} next"
    except NoTour as reason:
        return False, f"it cannot be finished. On the squares that are left, {reason}"
    except SearchLimit as limit:
        return True, f"whether it can be finished is undecided: {limit}"
