"""A quick search for a path through every square of a block. It nearly always finds one, but may miss."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeAlias

from engine.board import JUMPS, Board, Square

Links: TypeAlias = Mapping[Square, Sequence[Square]]
"""For each square to visit, the squares that are a move away."""

_NOISE_LEVELS = (0.9, 1.3, 1.7, 2.5)  # under 1 only breaks ties; over 1 sometimes disobeys Warnsdorff's rule


def links_of(board: Board) -> dict[Square, list[Square]]:
    """Give `board.moves` of each free square, but several times more quickly."""
    files = board.files
    ranks = board.ranks
    blocked = board.blocked
    links: dict[Square, list[Square]] = {square: [] for square in range(board.area)}
    for right, up in JUMPS:
        jump = up * files + right
        first_file = max(0, -right)
        end_file = min(files, files - right)
        for row in range(max(0, -up) * files, min(ranks, ranks - up) * files, files):
            for square in range(row + first_file, row + end_file):
                links[square].append(square + jump)
    if not blocked:
        return links
    return {a: [b for b in targets if b not in blocked] for a, targets in links.items() if a not in blocked}


def quick_search(links: Links, start: Square, end: Square, attempts: int) -> list[Square] | None:
    """Try Warnsdorff's rule with Pósa's rotations several times. None proves nothing."""
    rng = Random(0)
    for attempt in range(attempts):
        noise = _NOISE_LEVELS[attempt // 2 % len(_NOISE_LEVELS)]
        if attempt % 2:  # a path that is hard from one end is often easy from the other
            if path := _attempt(links, end, start, rng, noise):
                return path[::-1]
        elif path := _attempt(links, start, end, rng, noise):
            return path
    return None


def _attempt(links: Links, start: Square, end: Square, rng: Random, noise: float) -> list[Square] | None:
    """Step to the square with the fewest exits. When stuck, turn the tail of the path round and go on from there."""
    random = rng.random  # the one method whose sequence is the same in every Python version
    # For each square still waiting, its unvisited neighbours. The end is held back, but still counts as an exit.
    exits = {square: len(targets) for square, targets in links.items() if square not in (start, end)}
    path = [start]
    just_arrived = 1
    rotations_left = min(len(links), 500)
    while True:
        around = links[path[-1]]
        best = None
        fewest = 99.0
        for square in around:
            if square in exits:
                exits[square] = count = exits[square] - just_arrived
                if count < fewest and (score := count + noise * random()) < fewest:
                    best = square
                    fewest = score
        if best is not None:
            path.append(best)
            del exits[best]
            just_arrived = 1
            continue
        if not exits and end in around:
            return [*path, end]
        # Pósa's rotation: if the head h is a move from p in "... p q ... h", then "... p h ... q" is a path too.
        pivots = [square for square in around if square != end and square != path[-2]] if len(path) > 1 else []
        if not pivots or not rotations_left:
            return None
        rotations_left -= 1
        just_arrived = 0
        tail = path.index(pivots[int(random() * len(pivots))]) + 1
        path[tail:] = path[: tail - 1 : -1]
