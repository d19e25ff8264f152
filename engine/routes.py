"""Shortest routes, by breadth-first search."""

from collections.abc import Sequence
from functools import cache

from engine.board import JUMPS, STANDARD, Board, Square

_WALL = -1
_standard_distances: dict[Square, dict[Square, int | None]] = {}  # filled by the search, a start at a time


def distance(start: Square, end: Square, board: Board = STANDARD) -> int | None:
    """The fewest moves from start to end, or None if there is no route."""
    if board is STANDARD:
        try:
            return _standard_distances[start][end]
        except KeyError:
            board.require(end)
            _standard_distances[start] = dict(enumerate(distance_map(start)))
    board.require_free(start)
    board.require(end)
    if board.blocked or board == STANDARD:
        return _distances(start, board, until=end)[end]
    return _wave_distance(start, end, board)


def distance_map(start: Square, board: Board = STANDARD) -> list[int | None]:
    """The distance from start to each square; None where it is blocked or out of reach."""
    board.require_free(start)
    return list(_distances(start, board))


def shortest_route(start: Square, end: Square, board: Board = STANDARD) -> list[Square] | None:
    """One shortest route with both ends included, or None if there is no route."""
    to_end = _distances_to_end(start, end, board)
    if to_end is None:
        return None
    route = [start]
    for left in reversed(range(to_end[start] or 0)):
        route.append(max(square for square in _moves(route[-1], board) if to_end[square] == left))
    return route


def count_routes(start: Square, end: Square, board: Board = STANDARD) -> int:
    """How many shortest routes lead from start to end."""
    to_end = _distances_to_end(start, end, board)
    if to_end is None:
        return 0
    ways_to = {start: 1}
    for left in reversed(range(to_end[start] or 0)):
        onward: dict[Square, int] = {}
        for square, ways in ways_to.items():
            for target in _moves(square, board):
                if to_end[target] == left:
                    onward[target] = onward.get(target, 0) + ways
        ways_to = onward
    return ways_to[end]


def _distances_to_end(start: Square, end: Square, board: Board) -> Sequence[int | None] | None:
    board.require_free(start)
    board.require(end)
    if end in board.blocked:
        return None
    to_end = _distances(end, board, until=start)
    return None if to_end[start] is None else to_end


def _moves(square: Square, board: Board) -> Sequence[Square]:
    return _standard_moves(square) if board is STANDARD else board.moves(square)


@cache
def _standard_moves(square: Square) -> Sequence[Square]:
    return STANDARD.moves(square)


def _distances(start: Square, board: Board, until: Square | None = None) -> Sequence[int | None]:
    return _standard_map(start) if board == STANDARD else _search(start, board, until)


@cache
def _standard_map(start: Square) -> Sequence[int | None]:
    return _search(start, STANDARD, None)


def _search(start: Square, board: Board, until: Square | None) -> list[int | None]:
    """Number the squares ring by ring, stopping after the ring that holds `until`."""
    # A wall two squares thick around the board saves testing each jump against the edges.
    width = board.files + 4

    def cell_of(square: Square) -> int:
        file, rank = board.coordinates(square)
        return (rank + 2) * width + file + 2

    rows = range(cell_of(0), cell_of(board.area - 1) + 1, width)
    grid: list[int | None] = [_WALL] * (width * (board.ranks + 4))
    for row in rows:
        grid[row : row + board.files] = [None] * board.files
    for square in board.blocked:
        grid[cell_of(square)] = _WALL

    jumps = [up * width + right for right, up in JUMPS]
    goal = None if until is None else cell_of(until)
    ring, moves = [cell_of(start)], 0
    grid[ring[0]] = 0
    while ring and (goal is None or grid[goal] is None):
        moves += 1
        previous, ring = ring, []
        for cell in previous:
            for jump in jumps:
                if grid[cell + jump] is None:
                    grid[cell + jump] = moves
                    ring.append(cell + jump)

    distances: list[int | None] = []
    for row in rows:
        distances += grid[row : row + board.files]
    for square in board.blocked:
        distances[square] = None
    return distances


def _wave_distance(start: Square, end: Square, board: Board) -> int | None:
    """The same search with a whole ring in one integer, a bit a square, so that a shift moves it all at once.

    Each ring costs time in proportion to the whole board, so this is for empty boards, which have few rings.
    """
    width = board.files + 2  # two spare bits catch the jumps that leave a rank sideways

    def bit_of(square: Square) -> int:
        file, rank = board.coordinates(square)
        return 1 << (rank * width + file)

    ring, goal, moves = bit_of(start), bit_of(end), 0
    unseen = int(("00" + "1" * board.files) * board.ranks, 2) ^ ring
    while ring:
        if ring & goal:
            return moves
        one_aside, two_aside = ring << 1 | ring >> 1, ring << 2 | ring >> 2
        ring = (one_aside << 2 * width | one_aside >> 2 * width | two_aside << width | two_aside >> width) & unseen
        unseen ^= ring
        moves += 1
    return None
