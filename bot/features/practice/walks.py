"""The two classic coaching drills: visit every safe square in order, never landing on an attacked one."""

from dataclasses import replace
from functools import cache

import chess

from bot.boards.position import Layout
from bot.features.practice.choosing import QUEEN_ON_D5
from bot.puzzles.attempts import Attempt, Rules, open_hops
from bot.puzzles.kinds.via import Via
from bot.puzzles.placing import safe_squares
from bot.puzzles.puzzle import Puzzle
from bot.wording import counted, lines

RULES = Rules(undos=None, most_moves=999)
_SNAKING = sorted(chess.SQUARES, key=lambda square: (square // 8, -square if square // 8 % 2 else square))
WALKS = {
    "queen walk": (QUEEN_ON_D5, list(reversed(chess.SQUARES))),
    "pawn walk": ("8/8/2p2p2/8/8/2p2p2/8/8", _SNAKING),
}


@cache
def walk(name: str) -> Puzzle:
    """Its `moves` is par."""
    pieces, order = WALKS[name]
    safe = safe_squares(chess.BaseBoard(pieces))
    start, *stops = [square for square in order if square in safe]
    puzzle = Via(start, tuple(stops), Layout(pieces=pieces), 0)
    return replace(puzzle, moves=len(puzzle.route) - 1)


def progress(name: str, puzzle: Puzzle, ride: Attempt) -> str:
    wanted = puzzle.wanted(ride.route)
    moves = len(ride.route) - 1
    board = puzzle.board
    onward = puzzle.routes_after(ride.route)
    over = moves + (onward.moves if onward else 0) - puzzle.moves
    stop = f"stop {len(puzzle.goals) - len(wanted) + 1} of {len(puzzle.goals)}"
    return lines(
        f"**{name.capitalize()}**: from {board.name(ride.route[-1])}, go to {board.name(wanted[0])} ({stop}).",
        f"{counted(moves, 'move')} so far, {f'{over} over par' if over else 'on par'}."
        if moves
        else f"Visit every safe square in turn. Par is {puzzle.moves} moves.",
        puzzle.setting,
        "" if open_hops(puzzle, ride, RULES) else "That is the most moves that a walk may have.",
    )


def result(name: str, puzzle: Puzzle, moves: int, best: int | None) -> str:
    against = f"{moves - puzzle.moves} over par" if moves > puzzle.moves else "exactly par"
    record = "That is your best yet!" if best is None or moves < best else f"Your best is {best}."
    return f"**{name.capitalize()}** complete in {moves} moves, {against} ({puzzle.moves}).\n{record}"
