"""Telling a player how an attempt went, and why."""

from bot.boards.diagram import Diagram
from bot.boards.position import route_text
from bot.puzzles.attempts import MOST_POINTS, Attempt
from bot.puzzles.puzzle import Path, Puzzle
from bot.wording import lines


def verdict(puzzle: Puzzle, attempt: Attempt) -> tuple[str, Diagram]:
    """With a shortest route: the player's own, if it is one."""
    route = attempt.route if attempt.points == MOST_POINTS else puzzle.route
    if attempt.points == MOST_POINTS or (attempt.points and len(attempt.route) < 2):
        text = f"Right: {puzzle.solution(route)}"
    elif attempt.points:
        text = lines(f"Right number: {puzzle.solution(route)}", _route_lesson(puzzle, attempt.route))
    elif attempt.route:
        text = lines(f"Wrong: {puzzle.solution(route)}", _route_lesson(puzzle, attempt.route))
    else:
        text = lines(
            f"Wrong: {puzzle.solution(route)}", f"You said {attempt.moves}. {puzzle.lesson(attempt.moves)}".strip()
        )
    return text, puzzle.solved_diagram(route)


def illegal_hop(puzzle: Puzzle, route: Path) -> str:
    """What is wrong with the first, if there is one."""
    if (index := puzzle.first_illegal_hop(route)) is None:
        return ""
    position = puzzle.position
    square = route[index]
    hop = f"Your hop {route_text(route[index - 1 : index + 1], puzzle.board)}"
    if not puzzle.board.is_jump(route[index - 1], square):
        return f"{hop} is not a knight's move."
    if square in position.pieces:
        return f"{hop} lands on the {position.piece_name(square)}."
    return f"{hop} lands on {'a square to avoid' if square in position.avoided else 'an attacked square'}."


def _route_lesson(puzzle: Puzzle, route: Path) -> str:
    """The first illegal hop, or else the first that gets no nearer."""
    if fault := illegal_hop(puzzle, route):
        return fault
    length = "Your ride ran out of moves." if puzzle.wanted(route) else f"Your route takes {len(route) - 1}."
    for index in range(1, len(route)):
        onward = puzzle.routes_after(route[: index + 1])
        if not onward or onward.moves != puzzle.moves - index:
            return f"{length} The first wasted hop is {route_text(route[index - 1 : index + 1], puzzle.board)}."
    return ""
