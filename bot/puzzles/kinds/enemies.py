"""A distance among enemy pieces, whose attacked squares are off limits."""

from collections.abc import Iterator
from random import Random
from typing import Self

from bot.boards.position import Layout
from bot.core.preferences import Level
from bot.notation.tasks import Task
from bot.puzzles.kinds.distance import Distance
from bot.puzzles.placing import enemy_pieces, safe_squares
from bot.puzzles.puzzle import DRAFTS
from engine import distance, distance_map


class Enemies(Distance):
    """Reach one square, keeping off enemy pieces and the squares that they attack."""

    kind = "enemies"
    title = "distance past enemy pieces"
    rules = (
        "Keep safe: never land on an enemy piece, or on a square that one attacks. "
        "The pieces stand still. On hard, attacked squares are not marked."
    )
    seconds = 35
    answers = {"easy": (1, 2, 3), "normal": (3, 4, 5, 6, 7, 8, 9), "hard": (6, 7, 8, 9)}

    @classmethod
    def drafts(cls, rng: Random, level: Level, moves: int) -> Iterator[Self]:
        """From 5 moves up the pieces force a detour."""
        for _ in range(DRAFTS):
            pieces = enemy_pieces(rng, 1, 1, "rbn") if level == "easy" else enemy_pieces(rng, 2 + (moves > 6))
            start = rng.choice(safe_squares(pieces))
            layout = Layout(pieces=pieces.board_fen())
            if targets := [
                target
                for target, found in enumerate(distance_map(start, layout.position(start).board))
                if found == moves and (moves <= 4 or found != distance(start, target))
            ]:
                yield cls(start, (rng.choice(targets),), layout, moves, level)

    @classmethod
    def suits(cls, task: Task) -> bool:
        return bool(task.position.attacked)
