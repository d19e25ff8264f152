"""From one square to another on the empty board. The kinds with pieces in the way build on it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from random import Random
from typing import ClassVar, Self

import chess

from bot.boards.position import Layout
from bot.core.preferences import Level
from bot.notation.tasks import Task
from bot.puzzles import shapes
from bot.puzzles.puzzle import Path, Puzzle
from bot.wording import counted
from engine import STANDARD, Routes, Square, distance, via


@cache
def pairs_apart(moves: int) -> list[tuple[Square, Square]]:
    return [pair for pair in combinations(chess.SQUARES, 2) if distance(*pair) == moves]


class Distance(Puzzle):
    """Reach one square on the empty board."""

    kind = "distance"
    title = "distance on the empty board"
    # Never 6: only two pairs of squares are so far apart.
    answers: ClassVar[Mapping[Level, Sequence[int]]] = {"easy": (1, 2, 3), "normal": (2, 3, 4, 5), "hard": (3, 4, 5)}

    @classmethod
    def drafts(cls, rng: Random, level: Level, moves: int) -> Iterator[Self]:
        pairs = pairs_apart(moves)
        for pair in rng.sample(pairs, len(pairs)):
            start, target = rng.sample(pair, 2)
            yield cls(start, (target,), Layout(), moves, level)

    @classmethod
    def goals_of(cls, task: Task) -> Sequence[Square] | None:
        return [task.end] if task.end is not None and not task.stops and cls.suits(task) else None

    @classmethod
    def suits(cls, task: Task) -> bool:
        return not task.position.board.blocked

    @property
    def target(self) -> Square:
        return self.goals[0]

    @property
    def journey(self) -> str:
        return f"from {self.board.name(self.start)} to {self.board.name(self.target)}"

    @property
    def solver_words(self) -> str:
        return f"knight {self.board.name(self.start)} {self.board.name(self.target)}"

    @property
    def setting(self) -> str:
        return super().setting or "The board is empty."

    def wanted(self, path: Path) -> Sequence[Square]:
        return () if path[-1] == self.target else self.goals

    def routes_after(self, path: Path) -> Routes | None:
        return via(path[-1], self.goals, self.board)

    def hint(self) -> str:
        return shapes.colour_rule(self.moves)

    def lesson(self, guess: int | None) -> str:
        if guess and guess % 2 != self.moves % 2:
            return self.hint()
        if detour := self._detour:
            return f"The pieces are in the way: going round them takes {counted(detour, 'extra move')}."
        return shapes.rule(self.start, self.target, knows_parity=bool(guess)) if self.shape else ""

    @property
    def _detour(self) -> int:
        empty = type(self.board)(self.board.files, self.board.ranks)
        return self.moves - (distance(self.start, self.target, empty) or 0)

    @property
    def shape(self) -> str | None:
        on_show = self.board.size == STANDARD.size and not self._detour
        return shapes.shape_of(self.start, self.target) if on_show else None
