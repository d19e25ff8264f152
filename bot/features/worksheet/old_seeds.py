"""The puzzles that a `seed` from version 1.1 stands for, as the foot of those sheets promised. Never change these.

New sheets print a `code`, which `sheets.py` turns into puzzles.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Self

import chess

from bot.boards.position import Layout
from bot.core.preferences import Level
from bot.puzzles.generator import MIXED, Draft
from bot.puzzles.kinds import KINDS
from bot.puzzles.kinds.blockers import Blockers
from bot.puzzles.kinds.collect import Collect
from bot.puzzles.kinds.distance import Distance
from bot.puzzles.kinds.enemies import Enemies
from bot.puzzles.kinds.fork import Fork
from bot.puzzles.kinds.via import Via
from bot.puzzles.placement import enemy_pieces, place, safe_squares
from bot.puzzles.puzzle import DRAFTS, Puzzle
from engine import STANDARD, Board, Square, distance, distance_map


class _Distance(Distance):
    answers = {"easy": (1, 2, 3), "normal": (2, 3, 4, 5), "hard": (3, 4, 5)}

    @classmethod
    def drafts(cls, rng: Random, level: Level, moves: int) -> Iterator[Self]:
        return (replace(puzzle, level=level) for puzzle in super().drafts(rng, "normal", moves))


class _Blockers(Blockers):
    answers = {"easy": (1, 2, 3), "normal": (2, 3, 4, 4, 5, 5, 6, 6), "hard": (4, 5, 6, 6, 7, 7)}

    @classmethod
    def drafts(cls, rng: Random, level: Level, moves: int) -> Iterator[Self]:
        counts = {"easy": (2, 3), "normal": (3, 6), "hard": (6, 8)}[level]
        for _ in range(DRAFTS):
            hemmed = rng.choice(chess.SQUARES)
            pieces = chess.BaseBoard(None)
            gate, *exits = rng.sample(STANDARD.moves(hemmed), len(STANDARD.moves(hemmed)))
            beyond = set(STANDARD.moves(gate)) - {hemmed}
            for letter in rng.sample("KQRRBBPPPP", rng.randint(*counts)):
                place(letter, [square for square in exits if not pieces.piece_at(square)] or beyond, pieces, rng)
            if ends := _ends(hemmed, Board(blocked=frozenset(pieces.piece_map())), moves, detour=moves >= 4):
                start, target = rng.sample([hemmed, rng.choice(ends)], 2)
                yield cls(start, (target,), Layout(pieces=pieces.board_fen()), moves, level)


class _Enemies(Enemies):
    answers = {"easy": (1, 2, 3), "normal": (3, 4, 5, 6, 7, 8, 9), "hard": (6, 7, 8, 9)}

    @classmethod
    def drafts(cls, rng: Random, level: Level, moves: int) -> Iterator[Self]:
        for _ in range(DRAFTS):
            fewest = 3 if moves > 6 else 2
            pieces = enemy_pieces(rng, 1, 1, "rbn") if level == "easy" else enemy_pieces(rng, fewest)
            start = rng.choice(safe_squares(pieces))
            layout = Layout(pieces=pieces.board_fen())
            if ends := _ends(start, layout.position(start).board, moves, detour=moves >= 5):
                yield cls(start, (rng.choice(ends),), layout, moves, level)


class _Collect(Collect):
    answers = {"easy": (2, 3), "normal": (5, 6, 7, 7, 8, 8, 9, 9), "hard": (7, 8, 9)}

    @classmethod
    def star_count(cls, rng: Random, level: Level, moves: int) -> int:
        if moves == 9 or (moves, level) == (8, "hard"):
            return 4
        return 2 if level == "easy" else 3


def _ends(start: Square, board: Board, moves: int, *, detour: bool) -> list[Square]:
    ends = [end for end, found in enumerate(distance_map(start, board)) if found == moves]
    return [end for end in ends if not detour or distance(start, end) != moves]


_KINDS: list[type[Puzzle]] = [_Distance, _Blockers, _Enemies, _Collect, Fork, Via]


def draft_of_seed(count: int, level: Level, kind: str, seed: int) -> Draft:
    kinds = [old for old in _KINDS if kind in (old.kind, MIXED)]
    return Draft.of_kinds(count, level, kinds or [KINDS[kind]], seed)
