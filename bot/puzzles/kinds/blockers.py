"""A distance with the knight's own pieces in the way."""

from collections.abc import Iterator
from random import Random
from typing import Self

import chess

from bot.boards.position import Layout
from bot.core.preferences import Level
from bot.notation.tasks import Task
from bot.puzzles.kinds.distance import Distance
from bot.puzzles.placing import place
from bot.puzzles.puzzle import DRAFTS
from engine import STANDARD, Board, distance, distance_map

_OWN_SET = "KQRRBBPPPP"
_PIECES = {"easy": (2, 3), "normal": (3, 6), "hard": (6, 8)}


class Blockers(Distance):
    """Reach one square without landing on the knight's own pieces."""

    kind = "blockers"
    title = "distance past your own pieces"
    rules = "Your own pieces stand in the way. The knight can jump over them, but it cannot land on them."
    seconds = 25
    answers = {"easy": (1, 2, 3), "normal": (2, 3, 4, 4, 5, 5, 6, 6), "hard": (4, 5, 6, 6, 7, 7)}

    @classmethod
    def drafts(cls, rng: Random, level: Level, moves: int) -> Iterator[Self]:
        """From 4 moves up the pieces force a detour. Random pieces seldom would, so they hem in one of the ends."""
        for _ in range(DRAFTS):
            hemmed = rng.choice(chess.SQUARES)
            pieces = chess.BaseBoard(None)
            gate, *exits = rng.sample(STANDARD.moves(hemmed), len(STANDARD.moves(hemmed)))
            beyond = set(STANDARD.moves(gate)) - {hemmed}
            for letter in rng.sample(_OWN_SET, rng.randint(*_PIECES[level])):
                place(letter, [square for square in exits if not pieces.piece_at(square)] or beyond, pieces, rng)
            board = Board(blocked=frozenset(pieces.piece_map()))
            if ends := [
                end
                for end, found in enumerate(distance_map(hemmed, board))
                if found == moves and (moves < 4 or found != distance(hemmed, end))
            ]:
                start, target = rng.sample([hemmed, rng.choice(ends)], 2)
                yield cls(start, (target,), Layout(pieces=pieces.board_fen()), moves, level)

    @classmethod
    def suits(cls, task: Task) -> bool:
        return bool(task.position.board.blocked) and not task.position.attacked
