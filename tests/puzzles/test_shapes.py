import chess

from bot.puzzles.shapes import pairs_by_shape, rule


def test_a_shape_settles_the_distance_and_its_rule_gives_it():
    assert len(pairs_by_shape()) == 36
    for pairs in pairs_by_shape().values():
        [moves] = {chess.square_knight_distance(*pair) for pair in pairs}
        text = rule(*pairs[0])
        assert f"takes {moves}" in text
        if "too far" in text:  # a move crosses at most 2 lines one way and 3 in all
            across, up = chess.square_distance(*pairs[0]), chess.square_manhattan_distance(*pairs[0])
            assert across > 2 * (moves - 2) or up > 3 * (moves - 2)
