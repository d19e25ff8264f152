"""Practice by the shape of the jump: which to ask next, and the rule behind each."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import permutations
from math import ceil
from random import Random

import chess

from bot.quiz.questions import MOST_MOVES, NO_PIECES, Question, enemy_pieces, position_of, safe_squares
from bot.replies import counted
from engine import STANDARD, Square, distance

CORNER = "corner"
_QUEEN_DRILL = "8/8/8/3q4/8/8/8/8"
_QUEEN_DRILL_SHARE = 0.3
_TROUBLE_PER_MISS, _MOST_TROUBLE = 6, 12
_SPECIAL_RULES = {
    CORNER: "One square diagonally takes 2 moves, but at a corner both such routes leave the board, so it takes 4.",
    "0,1": "The next square in a straight line takes 3 moves: it is the other colour, and too near for 1.",
    "2,2": "Two squares diagonally takes 4 moves: it is the same colour, and no 2 moves add up to it.",
}


def shape_of(start: Square, target: Square) -> str:
    """The lines crossed in each direction, fewer first, such as "1,2". The shape settles the empty-board distance."""
    short, long = sorted(abs(a - b) for a, b in zip(*map(STANDARD.coordinates, (start, target)), strict=True))
    if short == long == 1 and {start, target} & {chess.A1, chess.H1, chess.A8, chess.H8}:
        return CORNER
    return f"{short},{long}"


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
    return f"{long} diagonally" if short == long else f"{long} straight" if short == "0" else f"{long} by {short}"


def rule(question: Question) -> str:
    shape, plain = shape_of(question.start, question.target), distance(question.start, question.target) or 0
    text = _SPECIAL_RULES.get(shape) or _counting_rule(shape, plain)
    if question.moves > plain:
        return f"{text} Here the pieces force {question.moves - plain} more."
    return text


def _counting_rule(shape: str, moves: int) -> str:
    short, long = map(int, shape.split(","))
    least = max(ceil(long / 2), ceil((short + long) / 3))
    colour = "odd, as the colours differ" if moves % 2 else "even, as the colours match"
    return (
        f"{shape_name(shape)} takes {counted(moves, 'move')}: a move crosses at most 2 lines one way and 3 in all, "
        f"so it needs at least {least}, and the count is {colour}."
    )


def trouble_after(trouble: int, *, right: bool, hinted: bool) -> int:
    if not right:
        return min(trouble + _TROUBLE_PER_MISS, _MOST_TROUBLE)
    return trouble if hinted else trouble // 2


def practice_question(rng: Random, trouble: Mapping[str, int], *, pieces: bool, last_shape: str | None) -> Question:
    """A shape with trouble n comes up n + 1 times as often as one with none, but never twice running."""
    shapes = [shape for shape in pairs_by_shape() if shape != last_shape]
    [shape] = rng.choices(shapes, [1 + trouble.get(shape, 0) for shape in shapes])
    while True:
        enemies = (_QUEEN_DRILL if rng.random() < _QUEEN_DRILL_SHARE else enemy_pieces(rng)) if pieces else NO_PIECES
        safe = set(safe_squares(enemies) if enemies else chess.SQUARES)
        if pairs := [pair for pair in pairs_by_shape()[shape] if safe.issuperset(pair)]:
            start, target = rng.choice(pairs)
            if (moves := distance(start, target, position_of(enemies, start).board)) and moves <= MOST_MOVES:
                return Question(start, target, enemies, moves)
