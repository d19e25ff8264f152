"""The steps of the engine's plain algorithms, each put into a sentence and a diagram."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

from bot.boards.diagram import Diagram
from bot.boards.position import route_text
from bot.notation.tasks import Task
from bot.wording import counted, listed
from engine import (
    BACKTRACKING_BUDGET,
    Choice,
    Move,
    Square,
    backtrack,
    backtracking_steps,
    random_steps,
    rings,
    trace_back,
    warnsdorff_steps,
)

_TITLES = {
    None: "Breadth-first search",
    "warnsdorff": "Warnsdorff's rule",
    "random": "A random walk",
    "backtrack": "Backtracking",
}
_MOST_SQUARES_NAMED = 32


@dataclass(frozen=True)
class Step:
    """One step of a method: what it does and why, and the board at that moment."""

    text: str
    diagram: Diagram
    small_print: str = ""
    facts: dict[str, Any] = field(default_factory=dict)  # for --json
    is_dead_end: bool = False


def title_of(task: Task) -> str:
    return _TITLES[task.method]


def steps_of(task: Task, first: int = 1) -> Iterator[Step]:
    """Give a task's steps from that number on. They are numbered from 1."""
    if task.method == "backtrack":
        return _backtracking(task, first)
    return islice(_walk(task) if task.method else _breadth_first(task), first - 1, None)


def count_steps(task: Task) -> int:
    if task.method == "backtrack":
        search = backtrack(task.start, task.layout.board)
        return 1 + search.tried + search.taken_back
    return sum(1 for _ in steps_of(task))


def _breadth_first(task: Task) -> Iterator[Step]:
    targets = [] if task.end is None else [task.end]
    board = task.position.board_with_captures(*targets)
    distances: list[int | None] = [None] * board.area
    for moves, ring in enumerate(rings(task.start, board)):
        for square in ring:
            distances[square] = moves
        stars = [target for target in targets if distances[target] is None]
        diagram = Diagram("map", task.position, [task.start], stars, distances=distances.copy(), flipped=task.flipped)
        queue = [board.name(square) for square in ring]
        text = f"The knight is on {queue[0]}, 0 moves away. That square goes into the queue."
        if moves:
            text = f"Each {moves - 1} leaves the queue, and the new squares a move from it join the queue as {moves}s."
        yield Step(text, diagram, f"Queue: {listed(queue, _MOST_SQUARES_NAMED)}", {"distance": moves, "queue": queue})
        if task.end in ring:
            yield from _tracing_back(task, task.end, diagram)
            return
    if task.end is None:
        yield Step("No new square is left, so the queue empties. Each number is that square's fewest moves.", diagram)
    else:
        yield Step(f"The queue empties before {board.name(task.end)} has a number, so there is no route.", diagram)


def _tracing_back(task: Task, end: Square, filled: Diagram) -> Iterator[Step]:
    board = task.position.board_with_captures(end)
    route: list[Square] = []
    for square in trace_back(end, filled.distances, board):
        route.insert(0, square)
        name = board.name(square)
        moves = filled.distances[square] or 0
        if square == task.start:
            text = f"That leads back to {name}, so a shortest route is {route_text(route, board)}."
        elif square == end:
            text = f"The search has reached {name} in {counted(moves, 'move')}. Now it traces the route back."
        else:
            text = (
                f"Every {moves + 1} is a move from some {moves}. From {board.name(route[1])}, it goes back to {name}."
            )
        notes = {stop: str(filled.distances[stop]) for stop in route if stop != task.start}
        yield Step(text, replace(filled, notes=notes), facts={"route": list(map(board.name, route))})


def _walk(task: Task) -> Iterator[Step]:
    board = task.layout.board
    choices = warnsdorff_steps(task.start, board)
    if task.seed is not None:
        choices = random_steps(task.start, board, seed=task.seed)
    path = [task.start]
    for choice in choices:
        exits = {board.name(square): count for square, count in choice.exits.items()}
        notes = {square: str(count) for square, count in choice.exits.items()}
        legend = (
            "The knight could go to each marked square. Its number counts the free squares a move from it: its exits."
        )
        facts = {"square": board.name(path[-1]), "exits": exits, "chosen": board.name(choice.chosen)}
        yield Step(_reason_for(choice, task), replace(_walked(task, path), notes=notes), legend, facts)
        path.append(choice.chosen)
    last = board.name(path[-1])
    text = f"The knight is stuck on {last}, which has no exit, after {len(path)} of {board.free_count} squares."
    if len(path) == board.free_count:
        text = f"The knight has visited every square, so the tour ends on {last}."
    yield Step(text, _walked(task, path), facts={"square": last})


def _reason_for(choice: Choice, task: Task) -> str:
    name = task.layout.board.name
    chosen = name(choice.chosen)
    if len(choice.exits) == 1:
        return f"Only {chosen} is free, so the knight goes there."
    if task.method == "random":
        return f"Of {len(choice.exits)} free squares, the knight picks {chosen} at random, with no regard for exits."
    fewest = choice.exits[choice.chosen]
    tied = [name(square) for square, exits in choice.exits.items() if exits == fewest]
    if len(tied) > 1:
        return f"{listed(tied)} tie with {counted(fewest, 'exit')}. Clockwise from the top, {chosen} comes first."
    if not fewest:
        return f"{chosen} has no exit, which is the fewest, so the rule goes there although the walk must then end."
    return f"{chosen} has the fewest exits, {fewest}, so the rule goes there."


def _backtracking(task: Task, first: int) -> Iterator[Step]:
    """Follow the search, and word only the steps from `first` on, as there may be a million before it."""
    board = task.layout.board
    path = [task.start]
    tried = taken_back = 0
    moves = chain([None], backtracking_steps(task.start, board))  # the first step shows the start
    for number, move in enumerate(moves, start=1):
        if move and move.direction == "back":
            path.pop()
            taken_back += 1
        elif move:
            if tried == BACKTRACKING_BUDGET:
                return
            path.append(move.square)
            tried += 1
        if number >= first:
            yield _after(move, task, path, f"Moves tried: {tried:,} · taken back: {taken_back:,}")


def _after(move: Move | None, task: Task, path: list[Square], tally: str) -> Step:
    """Say what backtracking has just done."""
    board = task.layout.board
    here = board.name(path[-1])
    is_dead_end = False
    if move is None:
        text = f"The knight starts on {here}. From each square it will try its moves in turn, clockwise from the top."
    elif move.direction == "back":
        text = f"No move is left to try from {board.name(move.square)}, so the knight goes back to {here}."
    elif len(path) == board.free_count:
        text = f"The knight tries {here}, and that completes a tour."
    elif set(board.moves(path[-1])).issubset(path):
        text = f"The knight tries {here}: a dead end, after {len(path)} of {board.free_count} squares."
        is_dead_end = True
    else:
        text = f"The knight tries {here}, its next move from {board.name(path[-2])} that lands on a free square."
    facts = {"square": here, "direction": move.direction if move else None, "dead_end": is_dead_end}
    return Step(text, _walked(task, path), tally, facts, is_dead_end)


def _walked(task: Task, path: list[Square]) -> Diagram:
    return Diagram("walk", task.position, path[-1:], trail=path[:-1], flipped=task.flipped)
