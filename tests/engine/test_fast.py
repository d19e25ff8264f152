from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from engine import Board, breadth_first, distance, endless_distance
from engine.fast import walled_search


def test_the_formula_agrees_with_the_search_on_every_pair_of_every_small_board():
    for files, ranks in [*product(range(5, 10), repeat=2), (5, 14), (13, 5), (4, 9), (3, 8)]:
        board = Board(files, ranks)
        for start in range(board.area if min(files, ranks) > 4 else 4):
            assert [distance(start, end, board) for end in range(board.area)] == breadth_first(start, board)


def test_the_endless_board_is_the_middle_of_a_large_one():
    board = Board(61, 61)
    distances = breadth_first(board.square(30, 30), board)
    for across, up in product(range(-25, 26), repeat=2):
        assert endless_distance(across, up) == distances[board.square(30 + across, 30 + up)]


@given(st.integers(1, 14), st.integers(1, 14), st.data())
def test_the_walled_search_agrees_with_the_plain_one(files, ranks, data):
    squares = st.integers(0, files * ranks - 1)
    start = data.draw(squares)
    board = Board(files, ranks, data.draw(st.frozensets(squares)) - {start})
    assert walled_search(start, board) == breadth_first(start, board)
