import csv
from itertools import combinations, pairwise, permutations, product
from pathlib import Path
from random import Random

import chess
import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import (
    Board,
    NoTour,
    SearchLimit,
    finish_tour,
    is_semi_magic,
    is_symmetric,
    random_walk,
    tour,
    warnsdorff_walk,
)
from engine.tours.blocks import Problem, block_tour, standard_form
from engine.tours.exhaustive import exhaustive_search
from engine.tours.loops import Obstacle, merged_loops
from engine.tours.rules import check_rectangle
from engine.tours.search import links_of
from engine.tours.tiling import SIDES, band_edges, find_hinge
from tests.support.oracles import assert_tour, knight_graph, tour_ends

KNOWN = list(
    csv.DictReader((Path(__file__).parents[1] / "data/tour_starts.tsv").read_text().splitlines(), delimiter="\t")
)


def has_tour(start, board, **options):
    """Whether the engine finds a tour; any that it finds is validated."""
    try:
        path = tour(start, board, **options)
    except NoTour:
        return False
    assert_tour(path, board.files, board.ranks, start, blocked=board.blocked, **options)
    return True


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: f"{row['files']}x{row['ranks']}")
@pytest.mark.slow
def test_starts_agree_with_the_table_made_by_cp_sat(row):
    files, ranks = int(row["files"]), int(row["ranks"])
    for square, digit in enumerate(row["starts"]):
        turned = square % files * ranks + square // files
        for start, board in ((square, Board(files, ranks)), (turned, Board(ranks, files))):
            assert has_tour(start, board) == (digit == "1")
            assert has_tour(start, board, closed=True) == (row["closed_exists"] == "1")


def test_all_pairs_on_the_standard_board():
    for start, end in permutations(range(64), 2):
        assert has_tour(start, Board(), end=end) == (chess.square_knight_distance(start, end) % 2 == 1)


@pytest.mark.parametrize(
    ("files", "ranks"), [(3, 4), (7, 3), (3, 8), (4, 5), pytest.param(5, 5, marks=pytest.mark.slow)]
)
def test_all_pairs_on_small_boards_agree_with_brute_force(files, ranks):
    board = Board(files, ranks)
    for start in range(board.area // 2 + 1):
        assert {end for end in range(board.area) if has_tour(start, board, end=end)} == tour_ends(files, ranks, start)


def colours_allow(start, end, files, ranks):
    first, last = ((square % files + square // files) % 2 for square in (start, end))
    return start != end and (first == last == 0 if files * ranks % 2 else first != last)


@given(st.integers(6, 45), st.integers(6, 45), st.data())
def test_from_six_wide_only_colour_forbids_a_tour(files, ranks, data):
    start, end = (data.draw(st.integers(0, files * ranks - 1)) for _ in range(2))
    assert has_tour(start, Board(files, ranks), end=end) == colours_allow(start, end, files, ranks)


@given(st.integers(7, 120), st.booleans(), st.data())
def test_five_wide_fails_only_by_colour_or_the_shared_corner_square(length, upright, data):
    files, ranks = (5, length) if upright else (length, 5)
    cells = st.tuples(st.integers(0, length - 1), st.sampled_from([0, 1, 2, 2, 2, 3, 4]))
    a, b = data.draw(cells), data.draw(cells)
    start, end = (along * 5 + across if upright else across * length + along for along, across in (a, b))
    forced = {(1, 2): [(0, 0), (0, 4)], (length - 2, 2): [(length - 1, 0), (length - 1, 4)]}
    corners_allow = b in forced.get(a, [b]) and a in forced.get(b, [a])
    assert has_tour(start, Board(files, ranks), end=end) == (colours_allow(start, end, files, ranks) and corners_allow)


@settings(max_examples=30)
@given(st.integers(3, 5), st.integers(9, 1000), st.booleans(), st.data())
def test_long_narrow_boards_follow_the_known_rules(width, length, upright, data):
    along, across = data.draw(st.integers(0, length - 1)), data.draw(st.integers(0, width - 1))
    board = Board(width, length) if upright else Board(length, width)
    start = along * width + across if upright else across * length + along
    expected = across in (0, 3) if width == 4 else width * length % 2 == 0 or (along + across) % 2 == 0
    assert has_tour(start, board) == expected


@pytest.mark.parametrize(("side", "options"), [(1000, {"closed": True}), (999, {"end": 2})])
@pytest.mark.slow
def test_the_largest_boards(side, options):
    assert has_tour(500_000, Board(side, side), **options)


@given(st.integers(3, 5), st.integers(3, 4), st.data())
def test_small_boards_with_holes_agree_with_brute_force(files, ranks, data):
    squares = st.integers(0, files * ranks - 1)
    start = data.draw(squares)
    board = Board(files, ranks, data.draw(st.frozensets(squares, min_size=1, max_size=5)) - {start})
    ends = tour_ends(files, ranks, start, board.blocked)
    closing = ends & set(knight_graph(files, ranks, board.blocked)[start])
    assert has_tour(start, board) == bool(ends)
    assert has_tour(start, board, closed=True) == bool(closing)
    assert {end for end in range(board.area) if has_tour(start, board, end=end)} == ends


@given(st.integers(0, 19), st.frozensets(st.integers(0, 19), max_size=4), st.frozensets(st.integers(0, 19), min_size=1))
@pytest.mark.slow
def test_the_exhaustive_search_alone_agrees_with_brute_force(start, holes, ends):
    board = Board(5, 4, holes - {start})
    ends = ends - board.blocked - {start}
    path = exhaustive_search(links_of(board), start, ends, 10**6)
    assert bool(path) == bool(tour_ends(5, 4, start, board.blocked) & ends)
    if path:
        assert path[-1] in ends
        assert_tour(path, 5, 4, start, blocked=board.blocked)


def test_the_standard_board_with_any_one_hole():
    for hole in range(1, 64):
        assert has_tour(0, Board(blocked={hole})) == (chess.square_knight_distance(0, hole) % 2 == 1)


def test_giving_up_is_not_called_impossible():
    with pytest.raises(SearchLimit):
        tour(0, Board(400, 400, {1}))


@pytest.mark.parametrize(
    ("start", "board", "options", "reason"),
    [
        (1, Board(5, 5), {}, "13 dark and 12 light squares, so a tour starts and ends on dark, but b1 is light"),
        (0, Board(4, 4), {}, "exhaustive search"),
        (0, Board(5, 5), {"closed": True}, "a loop needs as many of each"),
        (0, Board(), {"end": 63}, "a1 and h8 are both dark"),
        (8, Board(8, 4), {}, "a2 is inner"),
        (0, Board(3, 3), {}, "b2, has no moves"),
        (0, Board(2, 9), {}, "two squares wide"),
        (0, Board(), {"end": 0}, "only once"),
        (0, Board(), {"end": 1, "closed": True}, "one move from its start"),
        (63, Board(blocked={10, 17}), {}, "a1 has no moves"),
        (0, Board(blocked={33, 42, 11, 15}), {}, "too few free squares to serve a7"),
    ],
)
def test_each_refusal_has_its_own_reason(start, board, options, reason):
    with pytest.raises(NoTour, match=reason):
        tour(start, board, **options)


def test_warnsdorff_fails_only_from_e3():
    walks = {start: warnsdorff_walk(start) for start in range(64)}
    stuck = walks.pop(chess.E3)
    assert len(stuck) == 60
    assert stuck[-1] == chess.A4
    assert " ".join(map(chess.square_name, walks[chess.D4][:6] + walks[chess.D4][-1:])) == "d4 e2 g1 h3 f2 h1 c4"
    for start, walk in walks.items():
        assert_tour(walk, 8, 8, start)


@given(st.integers(0, 63), st.integers(0, 10**9))
def test_a_random_walk_is_a_path_that_ends_stuck_and_repeats_by_seed(start, seed):
    walk = random_walk(start, seed=seed)
    assert_tour(walk, 8, 8, start, blocked=set(range(64)) - set(walk))
    assert set(knight_graph(8, 8)[walk[-1]]) <= set(walk)
    assert random_walk(start, seed=seed) == walk


def test_every_beginning_of_a_tour_can_be_finished():
    whole = warnsdorff_walk(chess.D4)
    for length in range(1, 65):
        finished = finish_tour(whole[:length])
        assert finished[:length] == whole[:length]
        assert_tour(finished, 8, 8, chess.D4)


BLOCK_SIZES = [(m, n) for m in range(5, 16) for n in range(m, 22 if m == 5 else 16)]


def test_cutting_makes_only_blocks_that_the_sweep_covers():
    for width, length in product((5, 6), range(6, 48)):
        board = Board(length, width)
        for start, end in product(range(length), repeat=2):
            edges = band_edges(0, (start, 2), (end, 2), board)
            assert {(width, high - low) for low, high in pairwise(edges)} <= set(BLOCK_SIZES)


@pytest.mark.slow
@pytest.mark.parametrize(("files", "ranks"), BLOCK_SIZES)
def test_every_block_problem_is_solved(files, ranks):
    board, impossible = Board(files, ranks), 0
    for start, end in permutations(range(board.area), 2):
        problem = Problem(files, ranks, board.coordinates(start), board.coordinates(end))
        in_first_quarter = 2 * problem.start[0] < files and 2 * problem.start[1] < ranks
        if not in_first_quarter or not colours_allow(start, end, files, ranks) or problem != standard_form(problem)[0]:
            continue
        try:
            check_rectangle(start, end, False, board)
        except NoTour:
            continue
        if (cells := block_tour(problem)) is None:
            impossible += 1
            continue
        assert_tour([rank * files + file for file, rank in cells], files, ranks, start, end)
        if ranks >= 8:
            assert len({find_hinge(problem, side)[0] for side in SIDES}) == 4
    assert impossible == 0 or (files, ranks) == (5, 6)


@pytest.mark.slow
def test_5x6_has_the_22_exceptions_that_cp_sat_proves():
    board, exceptions = Board(5, 6), 0
    for start, end in combinations(range(30), 2):
        try:
            assert_tour(tour(start, board, end=end), 5, 6, start, end)
        except NoTour as reason:
            exceptions += "exhaustive" in str(reason)
    assert exceptions == 22


def with_holes(side, holes, rng):
    """Half of them on each colour."""
    squares = rng.sample(range(side * side), side * side)
    colours = [[square for square in squares if (square % side + square // side) % 2 == dark] for dark in (0, 1)]
    return colours[0][-1], Board(side, side, colours[0][: holes // 2] + colours[1][: holes // 2])


def test_merging_loops_agrees_with_the_exhaustive_search():
    rng, obstacles = Random(8), set()
    for _ in range(600):
        start, board = with_holes(rng.choice([6, 8]), rng.choice([4, 6, 8]), rng)
        links = links_of(board)
        ends = rng.choice([links[start], [square for square in links if board.is_dark(square) != board.is_dark(start)]])
        try:
            path = merged_loops(links, start, ends, 20_000)
        except Obstacle as obstacle:
            obstacles.add(type(obstacle).__name__)
            assert exhaustive_search(links, start, ends, 10**6) is None
        except SearchLimit:
            continue
        else:
            assert_tour(path, board.files, board.ranks, start, blocked=board.blocked)
            assert path[-1] in ends
    assert obstacles == {"Shortfall", "Island"}


def test_large_boards_with_holes_are_decided():
    rng = Random(60)
    assert sum(has_tour(*with_holes(60, 200, rng)) for _ in range(6)) >= 2


@pytest.mark.parametrize(
    ("board", "options"),
    [(Board(), {}), (Board(), {"closed": True}), (Board(), {"end": 17}), (Board(7, 6, {1, 2}), {})],
)
def test_each_variation_is_a_tour_of_its_own_and_always_the_same(board, options):
    tours = [tour(0, board, variation=number, **options) for number in range(6)]
    for path in tours:
        assert_tour(path, board.files, board.ranks, 0, blocked=board.blocked, **options)
    assert len(set(map(tuple, tours))) == 6
    assert tours[3] == tour(0, board, variation=3, **options)


def test_an_opening_can_be_finished_closed_or_on_a_chosen_end():
    for options in ({"closed": True}, {"end": chess.H7}):
        path = finish_tour([0, 17, 34], **options)
        assert path[:3] == [0, 17, 34]
        assert_tour(path, 8, 8, 0, **options)
    with pytest.raises(NoTour, match="ends a move from a1"):
        finish_tour([0, 17, 27, 10, 16], closed=True)


def test_the_virtues_of_every_4x3_tour():
    """Of its three shapes of tour, two are symmetric, and none can be semi-magic, as 78 is no multiple of 4."""
    graph, board = knight_graph(4, 3), Board(4, 3)
    tours = [path for a, b in combinations(graph, 2) for path in nx.all_simple_paths(graph, a, b) if len(path) == 12]
    images = [lambda s: 11 - s, lambda s: s // 4 * 4 + 3 - s % 4, lambda s: (2 - s // 4) * 4 + s % 4]
    for path in tours:
        assert is_symmetric(path, board) == any([*map(image, path)] == path[::-1] for image in images)
        assert not is_semi_magic(path, board)
    assert len(tours) == 8
    assert sum(is_symmetric(path, board) for path in tours) == 4
