import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import STANDARD, Board, collect, fork, fork_squares, via
from tests.support.oracles import collecting_routes, forking_routes, hops, routes_in_order


def squares(names):
    return [chess.parse_square(name) for name in names.split()]


@st.composite
def goals(draw):
    """The start may be blocked, and so may a goal."""
    files, ranks = draw(st.integers(3, 6)), draw(st.integers(3, 5))
    square = st.integers(0, files * ranks - 1)
    board = Board(files, ranks, draw(st.frozensets(square, max_size=4)))
    return draw(square), draw(st.lists(square, max_size=4)), board


def assert_same(routes, expected):
    assert sorted(routes or []) == expected
    if routes:
        assert routes.moves == len(expected[0]) - 1
        assert routes.count == len(expected)
        assert routes.first in expected
        assert routes.ends == sorted({route[-1] for route in expected})


@given(goals())
def test_each_goal_agrees_with_a_search_over_states(goal):
    start, wanted, board = goal
    graph = hops(board.files, board.ranks, board.blocked)
    assert_same(collect(start, wanted, board), collecting_routes(graph, start, wanted))
    assert_same(via(start, wanted[:3], board), routes_in_order(graph, start, wanted[:3]))
    assert_same(fork(start, wanted, board), forking_routes(graph, start, set(wanted), board.files))


@pytest.mark.parametrize(("names", "moves", "count"), [("a1 b2 c3 d4", 6, 8), ("g1 e4 d5 c6 f7", 9, 240)])
def test_known_collections(names, moves, count):
    start, *stars = squares(names)
    routes = collect(start, stars)
    assert routes.moves == moves
    assert routes.count == count


def test_the_four_corners_and_the_most_stars():
    assert collect(chess.D4, STANDARD.corners).moves == 17
    tour = squares("a1 b3 c5 d7 f8 g6 h8 f7 d8 b7 a5 c4 e3 g2")
    assert collect(tour[0], tour[1:13]).moves == 12
    with pytest.raises(ValueError, match="at most 12"):
        collect(tour[0], tour[1:])


def test_fork_squares():
    assert fork_squares(squares("g8 d5")) == squares("f6 e7")
    assert fork_squares(squares("g8 a8")) == []


@pytest.mark.parametrize("search", [collect, via, fork])
def test_a_goal_off_the_board_is_refused(search):
    with pytest.raises(ValueError, match="not on the 8x8 board"):
        search(0, [5, 64])
