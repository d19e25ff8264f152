"""`!knight` and `!map`."""

from bot.notation.requests import Request
from bot.position import Diagram, Position, a_board, arrowed
from bot.replies import counted, listed
from engine import Square, count_routes, distance_map, shortest_route


def knight(request: Request) -> tuple[str, Diagram]:
    position, start, end = request.position, request.start, request.end
    assert end is not None
    board = position.towards(end)
    journey = f"from {board.name(start)} to {board.name(end)}"
    route = shortest_route(start, end, board)
    if route is None:
        text = f"There is no route {journey}: {_obstacle(start, end, position)}."
        return text, Diagram("route", position, [start], target=end)

    lines = [f"To get {journey} takes {counted(len(route) - 1, 'knight move')}."]
    if start != end:
        routes = count_routes(start, end, board)
        among = "the only shortest route" if routes == 1 else f"one of {routes:,} shortest routes"
        lines.append(f"{arrowed(route, board)} ({among})")
    if end in position.prey:
        lines.append(f"The last move captures the {position.piece_name(end)}.")
    return "\n".join(lines), Diagram("route", position, route)


def _obstacle(start: Square, end: Square, position: Position) -> str:
    board = position.towards(end)
    target = board.name(end)
    if end in position.avoided:
        return f"{target} is one of the squares to avoid"
    if end in position.pieces and end in board.blocked:
        defended = ", which is defended" if end in position.attacked else ""
        return f"{target} is occupied by the {position.piece_name(end)}{defended}"
    if end in position.attacked:
        return f"{target} is attacked"
    if not board.moves(start):
        return f"the knight is walled in on {board.name(start)}, with no square to go to"
    if not board.moves(end):
        return f"no {'free ' if board.blocked else ''}square is a knight's move from {target}"
    reach = sum(moves is not None for moves in distance_map(start, board)) - 1
    return f"the knight can reach only {counted(reach, 'other square')}, and {target} is not among them"


def knight_map(request: Request) -> tuple[str, Diagram]:
    position, start, board = request.position, request.start, request.position.board
    distances = distance_map(start, board)
    farthest = max(moves or 0 for moves in distances)
    names = [board.name(square) for square, moves in enumerate(distances) if moves == farthest]
    are = f"{'square is' if len(names) == 1 else 'squares are'} {listed(names, 20)}"
    lines = [f"From {board.name(start)} on {a_board(board)}, the farthest {are}: {counted(farthest, 'knight move')}."]
    if not farthest:
        lines = [f"The knight on {board.name(start)} has no free square to go to."]
    if stranded := distances.count(None) - len(board.blocked):
        lines.append(f"It cannot reach {counted(stranded, 'free square')} (the dots).")
    captures = []
    for prey in sorted(position.prey):
        if approaches := [moves for square in board.moves(prey) if (moves := distances[square]) is not None]:
            captures.append(f"{board.name(prey)} in {min(approaches) + 1}")
    if captures:
        lines.append(f"It can capture on {listed(captures, 16)}.")
    return "\n".join(lines), Diagram("map", position, [start], distances=distances)
