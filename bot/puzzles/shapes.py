"""The shape of a jump, which settles its distance on the empty 8x8 board, and the rule behind each shape."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import permutations

import chess

from bot.wording import counted
from engine import STANDARD, Square, distance

CORNER = "corner"
_SPECIAL_RULES = {
    CORNER: "One step diagonally usually takes 2 moves. In a corner there is no room for them, so it takes 4.",
    "0,1": "The square next door is a trap. It looks near, but it always takes 3 moves.",
    "0,2": "Two squares in a straight line takes 2 moves: hop out to the side, then hop back in.",
    "1,1": "One step diagonally takes 2 moves: hop past it, then hop back.",
    "1,2": "Two squares one way and one to the side is the knight's own jump, so it takes 1 move.",
    "2,2": "Two steps diagonally is a trap. It looks near, but it always takes 4 moves.",
}


def shape_of(start: Square, target: Square) -> str:
    """Give the shape of a jump: the lines crossed in each direction, fewer first, such as "1,2"."""
    short, long = sorted(abs(a - b) for a, b in zip(*map(STANDARD.coordinates, (start, target)), strict=True))
    return CORNER if short == long == 1 and {start, target} & STANDARD.corners else f"{short},{long}"


@cache
def pairs_by_shape() -> Mapping[str, list[tuple[Square, Square]]]:
    pairs = defaultdict(list)
    for start, target in permutations(chess.SQUARES, 2):
        pairs[shape_of(start, target)].append((start, target))
    return dict(pairs)


def shape_name(shape: str) -> str:
    if shape == CORNER:
        return "1 diagonally at a corner"
    short, long = shape.split(",")
    if short == long:
        return f"{long} diagonally"
    return f"{long} straight" if short == "0" else f"{long} by {short}"


def colour_rule(moves: int) -> str:
    colours, parity = ("different colours", "odd") if moves % 2 else ("the same colour", "even")
    return f"A knight changes colour at each move, and these two squares are {colours}, so the answer is {parity}."


def rule(start: Square, target: Square, *, knows_parity: bool = False) -> str:
    """Explain a distance on the empty board. One who knew whether it is odd or even is not told again."""
    shape = shape_of(start, target)
    moves = distance(start, target) or 0
    if shape in _SPECIAL_RULES:
        return _SPECIAL_RULES[shape]
    too_far = (
        f"The target is too far away for {counted(moves - 2, 'move')}"
        if moves > 2
        else "One square lies a jump from both"
    )
    return f"{'' if knows_parity else f'{colour_rule(moves)} '}{too_far}, so it takes {moves}."
