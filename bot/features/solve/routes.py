"""`!knight` and `!map`."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

from bot.boards.diagram import Diagram
from bot.boards.position import a_board, attackers_of, route_text
from bot.boards.safety import attacked_on, danger_on, safest_route
from bot.core.replies import Attachment
from bot.features.solve import obstacles
from bot.features.solve.solution import Solution
from bot.notation.tasks import Task
from bot.wording import counted, lines, listed
from engine import Routes, Square, collect, distance_map, find_routes, fork, fork_squares, via

MOST_ROUTES_LISTED = 10_000
_MOST_CHARACTERS_LISTED = 2_000_000
_MOST_SQUARES_IN_A_MESSAGE = 120


def knight(task: Task) -> Solution:
    """Find the shortest routes that a task asks for, or the reason why there are none."""
    position = task.position
    name = task.layout.board.name
    goals = _goals(task)
    routes = _search(task, goals)
    if routes is None:
        return _no_route(task, goals)

    route = safest_route(routes, task.layout, goals, lambda layout: _search(replace(task, layout=layout), goals))
    forked = position.forked_from(route[-1]) if task.fork else []
    diagram = Diagram(
        "route", position, route, goals if task.stars or task.stops else (), forked=forked, flipped=task.flipped
    )
    headline = f"To {_aim(task, goals)} takes {counted(routes.moves, 'knight move')}."
    solution = described(headline, routes, name, every=task.all, route=route)
    facts = solution.facts | ({"forked": [name(square) for square in forked]} if task.fork else {})
    text = lines(solution.text, *_remarks(task, routes, route, forked))
    return replace(solution, text=text, diagram=None if solution.file else diagram, facts=facts)


def _goals(task: Task) -> list[Square]:
    if task.fork:
        return fork_squares(task.position.forkable)
    ends = [] if task.end is None else [task.end]
    return [*task.stars, *task.stops, *ends]


def _search(task: Task, goals: list[Square]) -> Routes | None:
    position = task.position
    if task.fork:
        return fork(task.start, position.forkable, position.search_board(goals))
    if task.stars:
        return collect(task.start, goals, position.search_board(goals))
    if task.stops:
        return via(task.start, goals, position.search_board(goals))
    return find_routes(task.start, goals[0], position.board_with_captures(*goals))


def _aim(task: Task, goals: list[Square]) -> str:
    """Say what the knight is to do, as in "collect b2 and c3 from a1"."""
    name = task.layout.board.name
    if task.fork:
        return f"fork from {name(task.start)}"
    if task.stars:
        return f"collect {listed([name(star) for star in goals])} from {name(task.start)}"
    return f"get {_journey(task, goals)}"


def _journey(task: Task, goals: list[Square]) -> str:
    name = task.layout.board.name
    stops = f" via {listed([name(stop) for stop in task.stops], last='then')}" if task.stops else ""
    return f"from {name(task.start)}{stops} to {name(goals[-1])}"


def described(
    headline: str,
    routes: Routes,
    name: Callable[[Square], str],
    *,
    every: bool,
    route: list[Square] | None = None,
    written: Callable[[list[Square]], list[str]] | None = None,
) -> Solution:
    """Word one route and their number, or with `every` the whole list. `written` may add marks to the names."""
    route = route or routes.first
    facts: dict[str, Any] = {"moves": routes.moves, "route": list(map(name, route)), "count": routes.count}
    if not routes.moves:
        return Solution(headline, facts=facts | ({"routes": [facts["route"]]} if every else {}))
    if not every:
        among = "the only shortest route" if routes.count == 1 else f"one of {routes.count:,} shortest routes"
        return Solution(
            f"{headline}\n{' → '.join(written(route) if written else facts['route'])} ({among})", facts=facts
        )
    facts["routes"] = _as_many_as_fit(routes, name)
    count = f"There {'is' if routes.count == 1 else 'are'} {counted(routes.count, 'shortest route')}"
    if routes.count * (routes.moves + 1) <= _MOST_SQUARES_IN_A_MESSAGE:
        return Solution(
            lines(headline, f"{count}:", *map(" → ".join, map(written, routes) if written else facts["routes"])),
            facts=facts,
        )
    listed_count = len(facts["routes"])
    limit = ""
    if listed_count < routes.count:
        limit = f" I list the first {listed_count:,}, as a list holds at most {MOST_ROUTES_LISTED:,} routes and 2 MB."
    file = Attachment("routes.txt", "".join(f"{' '.join(route)}\n" for route in facts["routes"]).encode(), "The routes")
    return Solution(f"{headline}\n{count}.{limit}", facts=facts, file=file)


def _as_many_as_fit(routes: Routes, name: Callable[[Square], str]) -> list[list[str]]:
    name = cache(name)  # so that the routes share their strings
    listing = []
    room = _MOST_CHARACTERS_LISTED
    for route in islice(routes, MOST_ROUTES_LISTED):
        names = [name(square) for square in route]
        room -= sum(map(len, names)) + len(names)
        if room < 0:
            break
        listing.append(names)
    return listing


def _remarks(task: Task, routes: Routes, route: list[Square], forked: list[Square]) -> list[str]:
    position = task.position
    name = task.layout.board.name
    remarks = []
    if len(task.stars) > 1:
        remarks.append(f"The stars in order: {', '.join(map(name, sorted(task.stars, key=route.index)))}.")
    if captured := [square for square in dict.fromkeys(route) if square in position.capturable]:
        mover = "The last move" if captured == route[-1:] else "It"
        remarks.append(f"{mover} captures {position.pieces_on(captured)}.")
    if forked:
        remarks.append(f"From {name(route[-1])} it forks {position.pieces_on(forked)}.")
        if attackers := attackers_of(route[-1], position):
            remarks.append(
                f"But {name(route[-1])} is attacked by {position.pieces_on(attackers)}. Add `safe` to avoid that."
            )
        if others := [name(end) for end in routes.ends if end != route[-1]]:
            remarks.append(f"A fork from {listed(others, last='or')} is just as quick.")
    if not task.all and not (forked and attacked_on(route, task.layout) == route[-1:]):
        remarks.append(danger_on(route, task.layout))
    return remarks


def _no_route(task: Task, goals: list[Square]) -> Solution:
    position = task.position
    start = task.start
    reason = obstacles.to_a_fork(goals, position) if task.fork else obstacles.to_squares(start, goals, position)
    if task.fork or task.stars:
        text = f"There is no route to {_aim(task, goals)}: {reason}."
    else:
        text = f"There is no route {_journey(task, goals)}: {reason}."
    diagram = Diagram("route", position, [start], () if task.fork else goals, flipped=task.flipped)
    facts: dict[str, Any] = {"moves": None, "route": None, "count": 0, "reason": reason}
    if goals == [task.end] and (route := obstacles.way_to_an_outpost(start, goals[0], task.layout)):
        way = f"The safe way there, with only the last square attacked, takes {counted(len(route) - 1, 'knight move')}."
        text = lines(text, way, route_text(route, position.board))
        diagram = replace(diagram, path=route, stars=())
        facts["safe_way"] = list(map(position.board.name, route))
    if task.fork and not position.targets:
        text = lines(text, _fork_with_a_bishop(task))
    return Solution(text, diagram, facts)


def _fork_with_a_bishop(task: Task) -> str:
    """Name the quickest fork that counts bishops too, if there is one."""
    position = replace(task.position, targets=tuple(task.position.enemies("kqrb")))
    routes = fork(task.start, position.forkable, position.search_board(fork_squares(position.forkable)))
    if not routes:
        return ""
    route = routes.first
    return (
        f"Counting bishops, {route_text(route, position.board)} forks "
        f"{position.pieces_on(position.forked_from(route[-1]))} in {counted(routes.moves, 'knight move')}."
    )


def knight_map(task: Task) -> Solution:
    position = task.position
    start = task.start
    board = task.position.board
    distances = distance_map(start, board)
    farthest = max(moves or 0 for moves in distances)
    names = [board.name(square) for square, moves in enumerate(distances) if moves == farthest]
    are = f"{'square is' if len(names) == 1 else 'squares are'} {listed(names, 20)}"
    sentences = [
        f"From {board.name(start)} on {a_board(board)}, the farthest {are}: {counted(farthest, 'knight move')}."
    ]
    if not farthest:
        sentences = [f"The knight on {board.name(start)} has no free square to go to."]
    if stranded := distances.count(None) - len(board.blocked):
        sentences.append(f"It cannot reach {counted(stranded, 'free square')} (the dots).")
    captures = []
    for capturable in sorted(position.capturable):
        if approaches := [moves for square in board.moves(capturable) if (moves := distances[square]) is not None]:
            captures.append(f"{board.name(capturable)} in {min(approaches) + 1}")
    if captures:
        sentences.append(f"It can capture on {listed(captures, 16)}.")
    by_rank = [distances[first : first + board.files] for first in range(0, board.area, board.files)]
    diagram = Diagram("map", position, [start], distances=distances, flipped=task.flipped)
    return Solution(lines(*sentences), diagram, {"distances": by_rank, "farthest": farthest})
