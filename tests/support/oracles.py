"""Independent judges. They share no code with the engine."""

from functools import cache
from itertools import dropwhile, pairwise

import networkx as nx


def a_move_apart(a, b, files):
    return sorted((abs(a % files - b % files), abs(a // files - b // files))) == [1, 2]


def knight_graph(files, ranks, blocked=()):
    free = [square for square in range(files * ranks) if square not in blocked]
    graph = nx.Graph((a, b) for a in free for b in free if a_move_apart(a, b, files))
    graph.add_nodes_from(free)
    return graph


def assert_tour(path, files, ranks, start, end=None, closed=False, blocked=frozenset()):
    assert sorted(path) == [square for square in range(files * ranks) if square not in blocked]
    assert all(a_move_apart(a, b, files) for a, b in pairwise(path))
    assert path[0] == start
    assert end is None or path[-1] == end
    assert not closed or a_move_apart(path[0], path[-1], files)


def tour_ends(files, ranks, start, blocked=()):
    """Every square on which a tour from the start can end, by trying all sets of visited squares."""
    graph = knight_graph(files, ranks, blocked)
    states = {(1 << start, start)}
    for _ in range(len(graph) - 1):
        states = {(seen | 1 << b, b) for seen, a in states for b in graph[a] if not seen >> b & 1}
    return {head for _, head in states}


def routes_by_state(graph, start, advance, finished, progress):
    """Every shortest route to a goal, by a search over (square, progress). The start need not be in the graph."""
    paths, seen = {(start, advance(progress, start)): [[start]]}, set()
    while paths:
        if done := [route for state, routes in paths.items() if finished(*state) for route in routes]:
            return sorted(done)
        seen |= paths.keys()
        before, paths = paths, {}
        for (square, made), routes in before.items():
            for target in graph(square):
                if (state := (target, advance(made, target))) not in seen:
                    paths.setdefault(state, []).extend([*route, target] for route in routes)
    return []


def hops(files, ranks, blocked=()):
    free = [square for square in range(files * ranks) if square not in blocked]
    return cache(lambda square: [target for target in free if a_move_apart(square, target, files)])


def collecting_routes(graph, start, stars):
    return routes_by_state(graph, start, lambda left, at: left - {at}, lambda _, left: not left, frozenset(stars))


def routes_in_order(graph, start, stops):
    def advance(left, at):
        return tuple(dropwhile(lambda stop: stop == at, left))

    return routes_by_state(graph, start, advance, lambda _, left: not left, tuple(stops))


def forking_routes(graph, start, targets, files=8):
    def forks(at, _):
        return sum(a_move_apart(at, target, files) for target in targets) >= 2

    return routes_by_state(graph, start, lambda *_: None, forks, None)
