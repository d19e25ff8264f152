"""Independent judges. They share no code with the engine."""

from itertools import pairwise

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
