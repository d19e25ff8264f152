from itertools import pairwise, product

import chess
import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Board, count_routes, distance, distance_map, file_name, find_routes, shortest_route, tour
from tests.support.oracles import knight_graph


def test_every_standard_pair_agrees_with_python_chess():
    for start, end in product(chess.SQUARES, repeat=2):
        moves = chess.square_knight_distance(start, end)
        assert distance(start, end) == distance(start, end, Board()) == len(shortest_route(start, end)) - 1 == moves


@st.composite
def journeys(draw):
    files, ranks = draw(st.integers(1, 10)), draw(st.integers(1, 10))
    squares = st.integers(0, files * ranks - 1)
    start = draw(squares)
    return start, draw(squares), Board(files, ranks, draw(st.frozensets(squares)) - {start})


@given(journeys())
def test_random_boards_agree_with_networkx(journey):
    start, end, board = journey
    graph = knight_graph(board.files, board.ranks, board.blocked)
    expected = nx.single_source_shortest_path_length(graph, start)
    routes = list(nx.all_shortest_paths(graph, start, end)) if end in expected else []
    assert distance_map(start, board) == [expected.get(square) for square in range(board.area)]
    assert distance(start, end, board) == expected.get(end)
    assert count_routes(start, end, board) == len(routes)
    assert shortest_route(start, end, board) in (routes or [None])
    assert sorted(find_routes(start, end, board) or []) == sorted(routes)


def test_the_largest_board():
    board = Board(1000, 1000)
    route = shortest_route(0, board.area - 1, board)
    assert distance(0, board.area - 1, board) == len(route) - 1 == 666  # 1998 lines to cross, 3 a move
    assert all(board.is_jump(a, b) for a, b in pairwise(route))


def test_changing_a_result_does_not_change_the_next():
    distance_map(0)[63] = 99
    tour(0).clear()
    assert distance_map(0)[63] == 6
    assert len(tour(0)) == 64


@pytest.mark.parametrize("function", [distance, shortest_route, count_routes])
@pytest.mark.parametrize(("start", "end"), [(-1, 0), (0, -1), (64, 0), (0, 64), ("a1", 0), (0, 1.5)])
def test_a_square_off_the_board_is_refused(function, start, end):
    with pytest.raises(ValueError, match="not on the 8x8 board"):
        function(start, end)


def test_a_blocked_start_is_refused():
    with pytest.raises(ValueError, match="a1 is blocked"):
        distance(0, 1, Board(blocked={0}))


@pytest.mark.parametrize("arguments", [(0, 5), (5, 1001), (8.0, 8), (8, 8, {64})])
def test_an_impossible_board_is_refused(arguments):
    with pytest.raises(ValueError, match="board"):
        Board(*arguments)


def test_files_go_on_past_z():
    assert [file_name(file) for file in (0, 25, 26, 27, 701, 702, 999)] == ["a", "z", "aa", "ab", "zz", "aaa", "all"]


@pytest.mark.parametrize("board", [Board(), Board(3, 5), Board(1000, 2)])
def test_parse_is_the_inverse_of_name(board):
    assert [board.parse(board.name(square)) for square in range(board.area)] == list(range(board.area))
    for name in ("a0", "a9", "alm1", "", "1a", "a1 ", 7):
        with pytest.raises(ValueError, match="is not a square of"):
            board.parse(name)


@pytest.mark.parametrize("function", [distance, shortest_route, lambda start, _: tour(start)])
@pytest.mark.parametrize(
    ("square", "advice"), [("h8", r"parse\('h8'\)"), ((1, 2), r"square\(1, 2\)"), ([1, 2], "square")]
)
def test_a_name_or_a_pair_gets_advice(function, square, advice):
    with pytest.raises(ValueError, match=f"use board.{advice}"):
        function(square, 0)
