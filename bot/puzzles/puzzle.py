"""The one interface between a kind of puzzle and whatever asks it.

A kind owns its question, its moves and its test for being solved. The quiz, practice, races, homework and worksheets
know none of them. The methods here suit a kind that asks "how few moves?", and any kind may replace them.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import ClassVar, Self

from bot.boards.diagram import Diagram
from bot.boards.position import Layout, Position, a_board, route_text
from bot.core.preferences import Level
from bot.notation.tasks import Task
from bot.wording import counted, listed
from engine import STANDARD, Board, Routes, Square

MOST_MOVES = 9  # an answer is one of nine buttons
DRAFTS = 300  # the most positions that a kind tries for one answer

Path = Sequence[Square]
Key = tuple[frozenset[Square], str]


@dataclass(frozen=True)
class Puzzle(ABC):
    """One question about a knight on a board. Each kind of puzzle is a subclass."""

    start: Square
    goals: tuple[Square, ...]
    layout: Layout
    moves: int
    level: Level = "normal"

    kind: ClassVar[str]  # as it is typed and stored
    title: ClassVar[str]
    seconds: ClassVar[int] = 20  # to answer it in a race
    asks_number: ClassVar[bool] = True  # before the ride, which otherwise is the whole puzzle
    answers: ClassVar[Mapping[Level, Sequence[int]]]  # one is drawn first, and a position found for it

    @classmethod
    @abstractmethod
    def drafts(cls, rng: Random, level: Level, moves: int) -> Iterator[Self]:
        """Make puzzles with that answer, in bounded work. There may be none."""

    @classmethod
    @abstractmethod
    def goals_of(cls, task: Task) -> Sequence[Square] | None:
        """Give the goals of a coach's own position, if it is of this kind."""

    @property
    @abstractmethod
    def journey(self) -> str:
        """Where the knight is to go, as in "from a1 to h8"."""

    @abstractmethod
    def wanted(self, path: Path) -> Sequence[Square]:
        """List the goals that the path has yet to reach, which is none once it has arrived."""

    @abstractmethod
    def routes_after(self, path: Path) -> Routes | None:
        """Find the shortest ways on from the end of the path."""

    @abstractmethod
    def hint(self) -> str:
        """Give a nudge that does not give the number away."""

    @abstractmethod
    def lesson(self, guess: int | None) -> str:
        """Say what to learn from a wrong number, in words for a ten-year-old, or nothing if the route says it all."""

    @property
    @abstractmethod
    def solver_words(self) -> str:
        """The command that would give this puzzle away, less its pieces. A test asks it, to prove the spoiler guard."""

    @property
    def question(self) -> str:
        """What the player is asked."""
        return f"how many moves does the knight need {self.journey}?"

    def solution(self, route: Path) -> str:
        """Give the answer in words, with that route."""
        return f"it takes {counted(self.moves, 'move')} {self.journey}.\n{route_text(route, self.board)}"

    def marked(self, diagram: Diagram, path: Path) -> Diagram:
        """Mark on a diagram what the path has yet to reach."""
        return replace(diagram, stars=self.wanted(path))

    @property
    def shape(self) -> str | None:
        """The shape of jump that settles the answer, if one does."""
        return None

    def is_solved_by(self, board: Board, squares: frozenset[Square]) -> bool:
        """Say whether a route between those squares, on that board, would give this away."""
        return self.needed_squares <= squares and self._is_set_on(board, squares)

    def is_shown_by_map(self, board: Board, start: Square) -> bool:
        """Say whether the distances from a square would give this away. Among its own pieces, any map would help."""
        if start not in self.needed_squares and not board.blocked:
            return False
        return self._is_set_on(board, frozenset({start, self.start}))

    def _is_set_on(self, board: Board, ignoring: frozenset[Square]) -> bool:
        own = self.position.board
        return board.size == own.size and board.blocked - ignoring == own.blocked - ignoring

    @property
    def needed_squares(self) -> frozenset[Square]:
        """The squares that a player must type to ask the solver."""
        return frozenset((self.start, *self.goals))

    @property
    def key(self) -> Key:
        """What tells this puzzle from others, which is the same for a question and its reverse."""
        return frozenset((self.start, *self.goals)), self.layout.pieces

    @cached_property
    def position(self) -> Position:
        return self.layout.position(self.start)

    @cached_property
    def board(self) -> Board:
        return self.position.search_board(self.goals)

    @cached_property
    def route(self) -> list[Square]:
        routes = self.routes_after([self.start])
        return routes.first if routes else []

    def first_illegal_hop(self, path: Path) -> int | None:
        """Give the index of the square on which the path first breaks the rules, if it does."""
        return next((index for index, (a, b) in enumerate(pairwise(path), 1) if b not in self.board.moves(a)), None)

    def hops_after(self, path: Path) -> list[Square]:
        """List the hops to offer. On hard they include attacked squares, since seeing them is the skill."""
        position = self.position
        traps = position.attacked.union(position.attacked_start).difference(position.pieces, position.avoided)
        board = replace(self.board, blocked=self.board.blocked - traps) if self.level == "hard" else self.board
        return sorted(board.moves(path[-1]), key=board.coordinates)

    def diagram(self, path: Path = ()) -> Diagram:
        """Give the diagram as a player sees it, with the knight at the end of the path."""
        path = path or [self.start]
        captured = self.position.capturable.intersection(path)
        pieces = {square: letter for square, letter in self.position.pieces.items() if square not in captured}
        attacked = (
            frozenset() if self.level == "hard" else self.position.attacked | self.position.attacked_start - {path[-1]}
        )
        return self.marked(Diagram("route", replace(self.position, pieces=pieces, attacked=attacked), path[-1:]), path)

    def solved_diagram(self, route: Path) -> Diagram:
        return Diagram("route", self.position, route, stars=self.goals if len(self.goals) > 1 else ())

    def names(self, squares: Sequence[Square]) -> str:
        return listed([self.board.name(square) for square in squares], 64)

    @property
    def setting(self) -> str:
        """The position in words, complete without a board. It is empty for an empty 8x8 board."""
        position = self.position
        board = self.board
        other = "Black" if self.layout.side else "White"

        def pieces(enemy: bool) -> str:
            squares = [square for square in sorted(position.pieces) if position.is_enemy(square) == enemy]
            return listed([position.pieces[square].upper() + board.name(square) for square in squares], 64)

        own = pieces(enemy=False)
        enemies = pieces(enemy=True)
        attacks = f", or on a square that {other} attacks" if self.layout.safe else ""
        sentences = (
            (f"This is {a_board(board)}.", board.size != STANDARD.size),
            (f"The knight cannot land on its own pieces: {own}.", own),
            (f"The knight cannot land on {other}'s {enemies}{attacks}.", enemies),
            ("It may capture where that reaches its goal.", position.capturable.intersection(self.goals)),
            (f"It must avoid {self.names(sorted(position.avoided))}.", position.avoided),
            ("Attacked squares are not marked.", enemies and attacks and self.level == "hard"),
        )
        return " ".join(sentence for sentence, applies in sentences if applies)
