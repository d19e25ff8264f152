"""`!check`: the first fault in a route or a grid, or its verdict."""

from collections.abc import Sequence
from itertools import groupby

from bot.core.position import a_board
from bot.core.replies import Reply
from bot.core.wording import counted, listed
from bot.errors import UserError, suggesting
from bot.notation.grids import Reading, read_grid
from bot.notation.requests import read_request
from bot.notation.tasks import read_board, read_layout, squares_in
from bot.notation.words import without_move_notation
from engine import STANDARD, Board, NoTour, SearchLimit, Square, distance, finish_tour, first_fault


def check(text: str, max_side: int) -> Reply:
    with suggesting("check a1 b3 c5"):
        if readings := read_grid(text, max_side):
            return Reply(_judge_grid(readings))
        request = read_request("check", without_move_notation(text))
        board = read_board(request, max_side)
        if not (path := [square for square, _ in groupby(squares_in(request.start, board))]):
            raise UserError("Give a route, or a grid of visit numbers.")
        position = read_layout(request, board, path[0])[0].position(path[0])
    board = position.towards(path[-1])
    if board is STANDARD:
        board = _covered_corner(path) or board
        path = [board.square(*STANDARD.coordinates(square)) for square in path]
    return Reply(_path_fault(path, board) or _verdict(path, board))


def _covered_corner(path: list[Square]) -> Board | None:
    """The smaller board that the path fills exactly, since a 5x5 tour is often given with no size."""
    board = Board(max(square % 8 for square in path) + 1, max(path) // 8 + 1)
    return board if 1 < board.area == len(set(path)) else None


def _judge_grid(readings: list[Reading]) -> str:
    judged = []
    for reading in readings:
        path, numbering_fault = _follow_numbers(reading)
        fault = _path_fault(path, reading.board, first=reading.first) or numbering_fault
        judged.append((bool(fault), reading.description, fault or _verdict(path, reading.board)))
    if len(judged) == 1:
        return judged[0][2]
    (_, best_way, best), (_, other_way, other) = sorted(judged, key=lambda verdict: verdict[0])
    return f"{best}\nThe grid can be read two ways, and that is {best_way}. Read {other_way}: {other.splitlines()[0]}"


def _follow_numbers(reading: Reading) -> tuple[list[Square], str | None]:
    """The path as far as the numbers are in order, and what is wrong with the next."""
    path: list[Square] = []
    for number in range(reading.first, max(reading.squares) + 1):
        squares = reading.squares.get(number)
        if not squares:
            after = f", after {number - 1} on {reading.board.name(path[-1])}" if path else ""
            return path, f"Fault: the number {number} is missing{after}."
        if len(squares) > 1:
            names = listed([reading.board.name(square) for square in squares[:1000]], 4)
            return path, f"Fault: the number {number} is used more than once, on {names}."
        path += squares
    return path, None


def _path_fault(path: Sequence[Square], board: Board, first: int | None = None) -> str | None:
    if not (fault := first_fault(path, board)):
        return None
    index, square = fault.index, board.name(path[fault.index])
    where = f"move {index}" if first is None else f"number {first + index}"
    if fault.kind == "not a move":
        return f"Fault at {where}: {board.name(path[index - 1])} to {square} is not a knight's move."
    if fault.kind == "blocked":
        return f"Fault at {where}: {square} is off limits."
    return f"Fault at {where}: {square} is visited twice."


def _verdict(path: list[Square], board: Board) -> str:
    journey = f"from {board.name(path[0])} to {board.name(path[-1])}"
    if len(path) == board.free_count:
        kind = "closed" if board.is_jump(path[0], path[-1]) else "open"
        return f"A valid {kind} tour of {a_board(board)}: {counted(len(path), 'square')}, {journey}."
    moves, fewest = len(path) - 1, distance(path[0], path[-1], board) or 0
    if moves == fewest:
        route = f"A shortest route {journey}: {counted(moves, 'move')}."
    else:
        route = f"A legal route {journey}, but {counted(moves - fewest, 'move')} too long: the shortest takes {fewest}."
    partial = (
        f"As a partial tour it covers {len(path):,} of {board.free_count:,} squares, and {_prospect(path, board)}."
    )
    return f"{partial}\n{route}" if 2 * len(path) > board.free_count else f"{route}\n{partial}"


def _prospect(path: list[Square], board: Board) -> str:
    try:
        return f"it can be finished: go to {board.name(finish_tour(path, board)[len(path)])} next"
    except NoTour as reason:
        return f"it cannot be finished. On the squares that are left, {reason}"
    except SearchLimit as limit:
        return f"whether it can be finished is undecided: {limit}"
