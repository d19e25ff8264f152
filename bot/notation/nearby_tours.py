"""Finding the tour that a task asks for, or saying why there is none and what would work."""

from collections.abc import Iterator
from dataclasses import replace

from bot.boards.position import Layout, a_board, route_text
from bot.notation.tasks import Task
from bot.wording import Spelling, counted
from engine import Board, NoTour, SearchLimit, Square, finish_tour

_TRIES_WITH_HOLES = 4  # each may be a long search


def find_tour(task: Task) -> list[Square]:
    opening = [task.start, *task.stops]
    return finish_tour(opening, task.layout.board, end=task.end, closed=task.closed, variation=task.variation)


def a_board_with_holes(board: Board) -> str:
    return a_board(board) + (f" with {counted(len(board.blocked), 'square')} avoided" if board.blocked else "")


def refusal(task: Task, reason: NoTour, spell: Spelling) -> str:
    board = task.layout.board
    to_end = "" if task.end is None else f" and ends on {board.name(task.end)}"
    begins = (
        f"{route_text([task.start, *task.stops], board)}{to_end} on"
        if task.stops
        else f"on {board.name(task.start)}{to_end} of"
    )
    change, nearby = _nearest_with_a_tour(task)
    rest = "on the squares that are left, " if task.stops else ""
    wanted = "closed tour" if task.closed else "tour"
    return (
        f"No {wanted} starts {begins} {a_board_with_holes(board)}: "
        f"{rest}{reason}.\n{change} works: {spell(nearby.words())}"
    )


def _nearest_with_a_tour(task: Task) -> tuple[str, Task]:
    tries_with_holes = 0
    for change, nearby in _nearby_tasks(replace(task, variation=0)):
        has_holes = bool(nearby.layout.board.blocked or nearby.stops)
        tries_with_holes += has_holes
        if has_holes and tries_with_holes > _TRIES_WITH_HOLES:
            continue
        try:
            find_tour(nearby)
        except NoTour:
            continue
        except SearchLimit:
            tries_with_holes = _TRIES_WITH_HOLES
            continue
        return change, nearby
    raise AssertionError("every board from 6x6 up has a tour from every square")


def _nearby_tasks(task: Task) -> Iterator[tuple[str, Task]]:
    board = task.layout.board
    if task.stops:
        yield "A shorter opening", replace(task, stops=task.stops[:-1])
        task = replace(task, stops=())
        yield "The start alone", task
    if task.end is not None:
        for end in _squares_near(task.end, board)[:8]:
            yield f"Ending on {board.name(end)}", replace(task, end=end)
    plain = replace(task, end=None, closed=False)
    if plain != task:
        yield "An open tour with any end", plain
    for start in _squares_near(task.start, board):
        yield board.name(start), replace(plain, start=start)
    file, rank = board.coordinates(task.start)
    for least in (1, 5, 6, 8):
        for files in (max(board.files, least), max(board.files + board.files % 2, least)):
            other = replace(board, files=files, ranks=max(board.ranks, least), blocked=frozenset())
            change = "Avoiding nothing" if other.size == board.size else a_board(other).capitalize()
            yield change, replace(plain, layout=Layout(other), start=other.square(file, rank))


def _squares_near(centre: Square, board: Board) -> list[Square]:
    """List the other free squares within two lines, nearest first."""
    file, rank = board.coordinates(centre)
    near = sorted(
        ((f - file) ** 2 + (r - rank) ** 2, board.square(f, r))
        for f in range(max(file - 2, 0), min(file + 3, board.files))
        for r in range(max(rank - 2, 0), min(rank + 3, board.ranks))
    )
    return [square for _, square in near[1:] if square not in board.blocked]
