from collections import Counter
from random import Random

import chess
import networkx as nx
import pytest

from bot.quiz.questions import Question, daily_questions
from bot.quiz.scoring import read_answer, verdict
from tests.support.oracles import knight_graph
from tests.support.quiz import names

CORNERS = Question(chess.A1, chess.H8, "", 6)
QUEEN = Question(chess.C8, chess.B8, "8/8/8/3q4/8/8/8/8", 9)


def test_a_year_of_questions_is_right_balanced_and_like_chess():
    rng, graph = Random(3), knight_graph(8, 8)
    year = [daily_questions(rng, ()) for _ in range(365)]
    for question in (question for day in year for question in day):
        pieces = chess.BaseBoard(question.pieces or None)
        free = [s for s in chess.SQUARES if not pieces.piece_at(s) and not pieces.is_attacked_by(chess.BLACK, s)]
        assert nx.shortest_path_length(graph.subgraph(free), question.start, question.target) == question.moves
        assert not pieces.pawns & chess.BB_BACKRANKS
        assert len(pieces.piece_map()) <= 6
    plain, own, enemy = zip(*year, strict=True)
    assert {(question.pieces, question.moves) for question in plain} == {("", 2), ("", 3), ("", 4), ("", 5)}
    assert all(question.pieces.isupper() for question in own)
    assert all(question.pieces.islower() and question.moves <= 9 for question in enemy)
    for questions in (own, enemy):
        assert sum(q.moves != chess.square_knight_distance(q.start, q.target) for q in questions) > 0.6 * 365
    assert max(Counter(question.moves for question in plain + own + enemy).values()) < 0.3 * 3 * 365


def test_each_of_the_108_shortest_routes_is_right():
    routes = list(nx.all_shortest_paths(knight_graph(8, 8), chess.A1, chess.H8))
    assert [read_answer(names(route[1:]), CORNERS).points(CORNERS) for route in routes] == [2] * 108


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("6", 1),
        ("||6||", 1),
        ("６ moves.", 1),
        ("4", 0),
        ("a1 b3 c5 d7 f8 g6 h8", 2),
        ("||Nb3 Nc5 Nd7 Nf8 Ng6 Nh8||", 2),
        ("a1b3 b3c5 c5d7 d7f8 f8g6 g6h8", 2),
        ("1. Nb3 2. Nc5 3. Nd7 4. Nf8 5. Ng6 6. Nh8", 2),
        ("b3 c5 d7 f8 g7 h8", 0),
    ],
)
def test_points(text, points):
    assert read_answer(text, CORNERS).points(CORNERS) == points


@pytest.mark.parametrize(
    ("question", "text", "lesson"),
    [
        (CORNERS, "5", "changes colour at each move, and these two squares are the same colour, so the answer is even"),
        (CORNERS, "b3 c5 d6 f7 h8", "hop c5 → d6 is not a knight's move"),
        (CORNERS, "b3 a1 b3 c5 d7 f8 g6 h8", "takes 8. The first wasted hop is b3 → a1"),
        (QUEEN, "a7 c6 b8", "hop a7 → c6 lands on an attacked square"),
        (QUEEN, "b6 d5 b8", "hop b6 → d5 lands on the black queen"),
    ],
)
def test_a_wrong_answer_is_taught(question, text, lesson):
    words, diagram = verdict(question, read_answer(text, question))
    assert words.startswith("Wrong")
    assert lesson in words
    assert len(diagram.path) - 1 == question.moves


def test_a_guess_with_the_right_parity_gets_no_lecture_on_colour():
    assert "colour" not in verdict(CORNERS, read_answer("4", CORNERS))[0]
