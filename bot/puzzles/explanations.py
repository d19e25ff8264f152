"""Telling a player how an attempt went, and why."""

from bot.boards.position import route_text
from bot.puzzles.attempts import MOST_POINTS, Attempt
from bot.puzzles.puzzle import Puzzle, Route


def headline(attempt: Attempt) -> str:
    """Say how a finished attempt went, by a mark and by a word."""
    if attempt.points == MOST_POINTS:
        return "✅ Right: 2 points"
    if attempt.points:
        return "✅ Right number: 1 point"
    if attempt.route:
        return "❌ Wrong route"
    return f"❌ Wrong: you said {attempt.moves}" if attempt.moves else "The answer"


def what_was_given(puzzle: Puzzle, attempt: Attempt | None) -> str:
    """Describe an earlier attempt in a few words, with its mark."""
    if not attempt:
        return "no answer"
    mark = "✅" if attempt.points else "❌"
    if not puzzle.asks_number:
        return f"{mark} {'solved' if attempt.points else 'not solved'}"
    if attempt.route and not attempt.points:
        return f"{mark} the route {route_text(attempt.route[:12], puzzle.board)}"
    return f"{mark} said {attempt.moves}"


def lesson(puzzle: Puzzle, attempt: Attempt) -> str:
    """Say what went wrong in a finished attempt, if anything did."""
    if attempt.points == MOST_POINTS:
        return ""
    if len(attempt.route) > 1 and not attempt.riding and puzzle.asks_number:
        return illegal_hop(puzzle, attempt.route) or _wasted_hop(puzzle, attempt.route)
    return "" if attempt.points else puzzle.lesson(attempt.moves)


def illegal_hop(puzzle: Puzzle, route: Route) -> str:
    """Say what is wrong with a route's first illegal hop, if it has one."""
    index = puzzle.first_illegal_hop(route)
    if index is None:
        return ""
    position = puzzle.position_after(route[:index])
    square = route[index]
    hop = route_text(route[index - 1 : index + 1], puzzle.board)
    if not puzzle.board.is_jump(route[index - 1], square):
        return f"Your hop {hop} is not a knight's move."
    if square in position.avoided:
        return f"Your hop {hop} lands on a square to avoid."
    if square in position.pieces:
        guarded = ", which is guarded" if square in puzzle.goals and square in position.attacked else ""
        return f"Your hop {hop} lands on the {position.piece_name(square)}{guarded}."
    return f"Your hop {hop} lands on an attacked square."


def _wasted_hop(puzzle: Puzzle, route: Route) -> str:
    length = "Your ride ran out of moves." if puzzle.wanted(route) else f"Your route takes {len(route) - 1}."
    for index in range(1, len(route)):
        onward = puzzle.routes_after(route[: index + 1])
        if not onward or onward.moves != puzzle.moves - index:
            return f"{length} The first wasted hop is {route_text(route[index - 1 : index + 1], puzzle.board)}."
    return ""
