"""Why there is no route."""

from collections.abc import Sequence
from dataclasses import replace

from bot.boards.position import Layout, Position
from bot.wording import counted, listed
from engine import Square, distance_map, shortest_route


def to_squares(start: Square, goals: Sequence[Square], position: Position) -> str:
    board = position.board_with_captures(*goals)
    if closed := [goal for goal in goals if goal in board.blocked]:
        return _why_closed(closed[0], position)
    if not board.moves(start):
        return f"the knight is walled in on {board.name(start)}, with no square to go to"
    distances = distance_map(start, board)
    for goal in goals:
        if not board.moves(goal):
            return f"no {'free ' if board.blocked else ''}square is a knight's move from {board.name(goal)}"
        if distances[goal] is None:
            reach = len(distances) - distances.count(None) - 1
            return (
                f"the knight can reach only {counted(reach, 'other square')}, and {board.name(goal)} is not among them"
            )
    return f"it would have to come back to {board.name(start)}, which is attacked"


def _why_closed(square: Square, position: Position) -> str:
    name = position.board.name(square)
    if square in position.avoided:
        return f"{name} is one of the squares to avoid"
    if square in position.pieces:
        defended = ", which is defended" if square in position.attacked and position.is_enemy(square) else ""
        return f"{name} is occupied by the {position.piece_name(square)}{defended}"
    return f"{name} is attacked"


def to_a_fork(squares: Sequence[Square], position: Position) -> str:
    targets = position.forkable
    board = position.board_with_captures(*squares)
    if len(targets) < 2:
        return f"a fork attacks two of the other side's king, queens and rooks, and it has {len(targets) or 'none'}"
    pieces = position.pieces_on(targets)
    attacks = f"both {pieces}" if len(targets) == 2 else f"two of {pieces}"
    if not squares:
        return f"no square attacks {attacks}"

    def trouble(square: Square) -> str:
        if square not in board.blocked:
            return f"{board.name(square)} is out of the knight's reach"
        guarded = square in position.attacked and square not in position.pieces
        return f"{board.name(square)} is guarded" if guarded else _why_closed(square, position)

    only = f"only {listed([board.name(square) for square in squares])} {'attacks' if len(squares) == 1 else 'attack'}"
    return f"{only} {attacks}, and {listed(list(map(trouble, squares)), 4)}"


def way_to_an_outpost(start: Square, end: Square, layout: Layout) -> list[Square] | None:
    """Find a route that is safe but for its last square, if the attack on that square is all that closes it."""
    position = layout.position(start)
    capturable = (
        layout.captures and end in position.pieces and position.is_enemy(end) and position.pieces[end] not in "Kk"
    )
    if end not in position.attacked - position.avoided or (end in position.pieces and not capturable):
        return None
    return shortest_route(start, end, replace(position.board, blocked=position.board.blocked - {end}))
