"""Take every enemy piece, keeping safe."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, permutations
from random import Random
from typing import Self

from bot.boards.captures import after_captures, capture_routes, enemy_squares, with_captures_marked
from bot.boards.diagram import Diagram
from bot.boards.position import Layout, Position
from bot.core.preferences import Level
from bot.language import _, plural
from bot.notation.tasks import Task
from bot.puzzles.placement import placed, safe_squares
from bot.puzzles.puzzle import DRAFTS, SHORTEST_DETOUR, Puzzle, Route
from bot.wording import in_order, spaced
from engine import Routes, Square, distance

_PIECES = {"easy": 2, "normal": 2, "hard": 3}


class Capture(Puzzle):
    """Take every enemy piece without landing on an attacked square, so that guards must go first."""

    kind = "capture"
    name = _("capture")
    rules = _(
        "Take every enemy piece, and never land on a square that another attacks. "
        "So take a guard before the piece that it guards. The pieces stand still."
    )
    note_on_paper = _("A piece's crosses go when it is taken.")
    seconds = 45
    answers = {"easy": (1, 2, 3, 4, 4, 5), "normal": (5, 6, 7), "hard": (7, 8, 9)}

    @classmethod
    def drafts(cls, rng: Random, level: Level, moves: int) -> Iterator[Self]:
        """Make puzzles in which, from 4 moves up, keeping safe takes longer than collecting would."""
        for _unused in range(DRAFTS):
            pieces = placed(rng.sample("rbnpp", min(_PIECES[level], moves)), rng)
            goals = tuple(sorted(pieces.piece_map()))
            wanted = moves - 2 if moves >= SHORTEST_DETOUR else moves
            starts = [
                start for start in safe_squares(pieces) if wanted <= _unhindered(start, goals) <= max(wanted, moves - 1)
            ]
            for start in rng.sample(starts, min(len(starts), 2)):
                puzzle = cls(start, goals, Layout(pieces=pieces.board_fen()), moves, level)
                if len(puzzle.route) - 1 == moves:
                    yield puzzle

    @classmethod
    def goals_of(cls, task: Task) -> Sequence[Square] | None:
        return enemy_squares(task.position) if task.capture else None

    @property
    def journey(self) -> str:
        return _("From {start} to capture {squares}", start=self.board.name(self.start), squares=self.names(self.goals))

    @property
    def question(self) -> str:
        if len(self.goals) == 2:
            return _("Fewest moves to **capture both pieces**, keeping safe?")
        return plural(
            "Fewest moves to **capture the piece**, keeping safe?",
            "Fewest moves to **capture all {count} pieces**, keeping safe?",
            len(self.goals),
        )

    @property
    def aim(self) -> str:
        if len(self.goals) == 2:
            return _("Capture both pieces.")
        return plural("Capture the piece.", "Capture all {count} pieces.", len(self.goals))

    @property
    def aim_for_a_second_point(self) -> str:
        if len(self.goals) == 2:
            return _("Capture both pieces for a second point.")
        return plural(
            "Capture the piece for a second point.", "Capture all {count} pieces for a second point.", len(self.goals)
        )

    @property
    def setting(self) -> str:
        return spaced(_("The knight is on {start}.", start=self.board.name(self.start)), super().setting)

    @property
    def solver_words(self) -> str:
        return f"knight {self.board.name(self.start)} capture"

    @property
    def needed_squares(self) -> frozenset[Square]:
        return frozenset({self.start})

    @property
    def detour(self) -> int:
        return self.moves - _unhindered(self.start, self.goals)

    def position_after(self, path: Route) -> Position:
        return after_captures(self.position, path)

    def wanted(self, path: Route) -> Sequence[Square]:
        return [goal for goal in self.goals if goal not in path]

    def routes_after(self, path: Route) -> Routes | None:
        return capture_routes(self.position_after(path), path[-1])

    def first_illegal_hop(self, path: Route) -> int | None:
        for index in range(1, len(path)):
            if path[index] not in self.position_after(path[:index]).board.moves(path[index - 1]):
                return index
        return None

    def hops_after(self, path: Route) -> list[Square]:
        board = self.position_after(self.goals if self.level == "hard" else path).board
        return sorted(board.moves(path[-1]), key=board.coordinates)

    def marked(self, diagram: Diagram, path: Route) -> Diagram:
        return diagram  # the pieces are the goals

    def solved_diagram(self, route: Route) -> Diagram:
        return self.game_diagram(replace(self.position, attacked=frozenset()), route)

    def written(self, route: Route) -> str:
        return " → ".join(with_captures_marked(route, self.position))

    def remarks_on(self, route: Route) -> str:
        return ""  # every hop is safe by the time that it is made

    def hint(self) -> str:
        return _("Take {pieces} first.", pieces=self.position.pieces_on(self.best_order[:1]))

    def lesson(self, guess: int | None) -> str:
        order = in_order([self.board.name(square) for square in self.best_order])
        if guess and guess > self.moves:
            return _("There is a shorter way: take {order}. A piece that is gone attacks nothing.", order=order)
        return _("Every square on the way must be safe. The best order is {order}.", order=order)


def _unhindered(start: Square, goals: Sequence[Square]) -> int:
    """Count the moves that would visit the goals if nothing were attacked."""
    return min(sum(distance(*leg) or 0 for leg in pairwise((start, *order))) for order in permutations(goals))
