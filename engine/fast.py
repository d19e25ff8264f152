"""Quicker ways to the numbers that `routes.breadth_first` gives. The tests hold each one to it."""

from engine.board import JUMPS, STANDARD, Board, Square

LARGE_AREA = 64  # above this, `walled_search` repays its setting up
_WALL = -1


def endless_distance(across: int, up: int) -> int:
    """Count the fewest moves that go so many files across and ranks up, on a board with no edges."""
    long, short = abs(across), abs(up)
    if long < short:
        long, short = short, long
    if (long, short) == (1, 0):
        return 3
    if long == short == 2:
        return 4
    least = max((long + 1) // 2, (long + short + 2) // 3)  # a move crosses at most 2 lines one way, and 3 in all
    return least + (least + long + short) % 2  # and each one changes colour


def has_formula(board: Board) -> bool:
    """Say whether `by_formula` holds on a board. Narrower ones have more exceptions than are worth listing."""
    return board.files >= 5 and board.ranks >= 5 and not board.blocked


def by_formula(start: Square, end: Square, board: Board) -> int:
    """Count the fewest moves on an empty board, whose edges matter only between a corner and its diagonal neighbour."""
    files = board.files
    across, up = start % files - end % files, start // files - end // files
    if abs(across) == abs(up) == 1 and board.corners & {start, end}:
        return 4
    return endless_distance(across, up)


def map_by_formula(start: Square, board: Board) -> list[int | None]:
    """List what `by_formula` gives for every square, a rank at a time and with no search."""
    file, rank = board.coordinates(start)
    widest = max(file + 1, board.files - file)
    numbers = list(range(board.files + board.ranks))
    rows = []
    for up in range(max(rank + 1, board.ranks - rank)):
        outwards = _outwards(up, widest, numbers)
        rows.append(outwards[file:0:-1] + outwards[: board.files - file])
    distances: list[int | None] = []
    for other in range(board.ranks):
        distances += rows[abs(other - rank)]
    beside_corners = (
        board.files + 1,
        2 * board.files - 2,
        board.area - 2 * board.files + 1,
        board.area - board.files - 2,
    )
    for square in (*board.corners, *beside_corners):
        distances[square] = by_formula(start, square, board)
    return distances


def _outwards(up: int, length: int, numbers: list[int]) -> list[int]:
    """List the distances on an endless board so many ranks up, for 0 files across, then 1, and so on."""
    if up <= 2:  # these ranks hold the formula's exceptions
        return [endless_distance(across, up) for across in range(length)]
    row = [0] * length
    steep_end, shallow_start = min(up // 2, length), min(2 * up, length)
    for across in range(min(2, steep_end)):  # two values in turn
        row[across:steep_end:2] = [endless_distance(across, up)] * len(range(across, steep_end, 2))
    for first, stop, period in (steep_end, shallow_start, 6), (shallow_start, length, 4):  # 2 more in each period
        for across in range(first, min(first + period, stop)):
            moves = endless_distance(across, up)
            row[across:stop:period] = numbers[moves : moves + 2 * len(range(across, stop, period)) : 2]
    return row


class _StandardDistances(dict[Square, dict[Square, int]]):
    """The distances on 8x8 by start and end, worked out a row at a time as they are asked for."""

    def __missing__(self, start: Square) -> dict[Square, int]:
        STANDARD.require(start)
        self[start] = {end: by_formula(start, end, STANDARD) for end in range(STANDARD.area)}
        return self[start]


STANDARD_DISTANCES = _StandardDistances()


def walled_search(start: Square, board: Board) -> list[int | None]:
    """Breadth-first search inside a wall two squares thick, which saves testing each jump against the edges."""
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
    ring = [cell_of(start)]
    moves = 0
    grid[ring[0]] = 0
    while ring:
        moves += 1
        previous = ring
        ring = []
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
