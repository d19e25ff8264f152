"""Two searches for a path through every square of a graph: a quick one that may miss, and an exhaustive one."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import TypeAlias

from engine.board import JUMPS, Board, Square
from engine.tours.errors import SearchLimit

Links: TypeAlias = Mapping[Square, Sequence[Square]]
"""For each square to visit, the squares that are a move away."""

_NOISE_LEVELS = (0.9, 1.3, 1.7, 2.5)  # under 1 only breaks ties; over 1 sometimes disobeys Warnsdorff's rule


def links_of(board: Board) -> dict[Square, list[Square]]:
    """The same as `board.moves` of each free square, but several times quicker."""
    files, ranks, blocked = board.files, board.ranks, board.blocked
    links: dict[Square, list[Square]] = {square: [] for square in range(board.area)}
    for right, up in JUMPS:
        jump, first_file, end_file = up * files + right, max(0, -right), min(files, files - right)
        for row in range(max(0, -up) * files, min(ranks, ranks - up) * files, files):
            for square in range(row + first_file, row + end_file):
                links[square].append(square + jump)
    if not blocked:
        return links
    return {a: [b for b in targets if b not in blocked] for a, targets in links.items() if a not in blocked}


def quick_search(links: Links, start: Square, end: Square | None, attempts: int) -> list[Square] | None:
    """Try Warnsdorff's rule with Pósa's rotations several times. None proves nothing."""
    rng = Random(0)
    for attempt in range(attempts):
        noise = _NOISE_LEVELS[attempt // 2 % len(_NOISE_LEVELS)]
        if attempt % 2 and end is not None:  # a path that is hard from one end is often easy from the other
            if path := _attempt(links, end, start, rng, noise):
                return path[::-1]
        elif path := _attempt(links, start, end, rng, noise):
            return path
    return None


def _attempt(links: Links, start: Square, end: Square | None, rng: Random, noise: float) -> list[Square] | None:
    """Step to the square with the fewest exits. When stuck, turn the tail of the path round and go on from there."""
    random = rng.random  # the one method whose sequence is the same in every Python version
    # For each square still waiting, its unvisited neighbours. The end is held back, but still counts as an exit.
    exits = {square: len(targets) for square, targets in links.items() if square != start and square != end}
    path, just_arrived = [start], 1
    rotations_left = min(len(links), 500)
    while True:
        around = links[path[-1]]
        best, fewest = None, 99.0
        for square in around:
            if square in exits:
                exits[square] = count = exits[square] - just_arrived
                if count < fewest and (score := count + noise * random()) < fewest:
                    best, fewest = square, score
        if best is not None:
            path.append(best)
            del exits[best]
            just_arrived = 1
            continue
        if not exits and (end is None or end in around):
            return path if end is None else [*path, end]
        # Pósa's rotation: if the head h is a move from p in "... p q ... h", then "... p h ... q" is a path too.
        pivots = [square for square in around if square != end and square != path[-2]] if len(path) > 1 else []
        if not pivots or not rotations_left:
            return None
        rotations_left, just_arrived = rotations_left - 1, 0
        tail = path.index(pivots[int(random() * len(pivots))]) + 1
        path[tail:] = path[: tail - 1 : -1]


def exhaustive_search(links: Links, start: Square, end: Square | None, steps: int) -> list[Square] | None:
    """Backtrack through every path. None proves that there is no tour; SearchLimit means the steps ran out."""
    waiting = set(links)
    exits = {square: len(targets) for square, targets in links.items()}  # how many neighbours are still waiting
    path: list[Square] = []
    choices = [iter([(start, end)])]
    for _ in range(steps):
        if choice := next(choices[-1], None):
            square, last = choice
            path.append(square)
            waiting.remove(square)
            if not waiting:
                return path
            for neighbour in links[square]:
                exits[neighbour] -= 1
            onward = [neighbour for neighbour in links[square] if neighbour in waiting]
            choices.append(_viable_moves(onward, exits, last, len(waiting)))
        elif path:
            choices.pop()
            waiting.add(square := path.pop())
            for neighbour in links[square]:
                exits[neighbour] += 1
        else:
            return None
    raise SearchLimit("the search ran out of steps")


def _viable_moves(
    onward: list[Square], exits: dict[Square, int], last: Square | None, squares_left: int
) -> Iterator[tuple[Square, Square | None]]:
    """Each move worth trying, with the square on which the tour must then end, if that is settled."""
    # A neighbour that is passed over needs two exits, a way in and a way out, unless the tour ends on it.
    cornered = [square for square in onward if exits[square] < 2 and square != last]
    if squares_left > 1 and any(exits[square] == 0 for square in onward):
        return
    for move in sorted(onward, key=exits.__getitem__):
        stranded = [square for square in cornered if square != move]
        if move == last and squares_left > 1:
            continue
        if not stranded:
            yield move, last
        elif len(stranded) == 1 and last is None:
            yield move, stranded[0]
