"""The map of an empty board, which needs no search, is what the plain search gives."""

from random import Random

import pytest

from engine import Board, breadth_first, distance_map


@pytest.mark.parametrize(("files", "ranks"), [(5, 5), (5, 6), (7, 5), (9, 9), (5, 17), (16, 6)])
def test_from_every_square_of_a_small_board(files, ranks):
    board = Board(files, ranks)
    for start in range(board.area):
        assert distance_map(start, board) == breadth_first(start, board)


def test_from_corners_and_random_squares_of_large_boards():
    rng = Random(34)
    for _ in range(12):
        board = Board(rng.randint(5, 70), rng.randint(5, 70))
        for start in 0, board.area - 1, rng.randrange(board.area):
            assert distance_map(start, board) == breadth_first(start, board)
