"""From one tour to another, by turning parts of it round."""

from random import Random

from engine.board import Board, Square

_TRIES_A_SQUARE = 30
_WORK = 5_000_000  # a try may go through the whole tour


def varied(tour: list[Square], board: Board, seed: int, *, free_end: bool) -> list[Square]:
    """Turn random stretches of a tour round.

    In "a b ... c d", if a-c and b-d are moves, "a c ... b d" is a tour too. At a free end there is no d to ask.
    """
    random = Random(seed).random
    path = list(tour)
    last = len(tour) - 1
    tries = min(_TRIES_A_SQUARE * last, max(_WORK // len(path), 200)) if last > 2 else 0
    for _ in range(tries):
        one = last if free_end and random() < 0.2 else int(random() * last)
        moves = board.moves(path[one])
        first, second = sorted((one, path.index(moves[int(random() * len(moves))])))
        if free_end if second == last else board.is_jump(path[first + 1], path[second + 1]):
            path[first + 1 : second + 1] = path[second:first:-1]
    return path
