import re

import chess
import pytest

from tests.support.oracles import assert_tour


def path_on(board):
    cells = [cell for row in reversed(board.splitlines()[:-1]) for cell in row.split()[1:]]
    return [cells.index(str(number)) for number in range(1, sum(map(str.isdigit, cells)) + 1)]


async def test_the_board_and_the_move_list_show_a_tour_from_every_start(ann):
    for start in chess.SQUARES:
        reply = await ann.say(f"!tour {chess.square_name(start)}")
        assert_tour(path_on(reply.board), 8, 8, start)
        assert reply.text.splitlines()[1].split() == [chess.square_name(square) for square in path_on(reply.board)]


async def test_options(ann):
    assert_tour(path_on((await ann.say("!tour")).board), 8, 8, 0)
    assert_tour(path_on((await ann.say("!tour closed 6×5 b1")).board), 6, 5, 1, closed=True)
    assert_tour(path_on((await ann.say("!tour d4 to e6")).board), 8, 8, chess.D4, chess.E6)
    assert_tour(path_on((await ann.say("!tour avoid b1 from a1")).board), 8, 8, 0, blocked={1})


@pytest.mark.parametrize(
    ("words", "nearest"),
    [
        ("b1 5x5", "a1 works"),
        ("a1 4x4", "A 5x5 board works"),
        ("a1 5x5 closed", "An open tour"),
        ("a1 to h8", "Ending on h7"),
        ("c2 9x4", "c1 works"),
        ("b2 2x2", "5x5"),
        ("a1 avoid b3 c2", "Avoiding nothing"),
    ],
)
async def test_a_refusal_suggests_a_request_that_works(ann, words, nearest):
    refusal, suggestion = (await ann.say(f"!tour {words}")).text.splitlines()
    assert re.match("No (closed )?tour starts on", refusal)
    assert nearest in suggestion
    assert (await ann.say(suggestion.split("`")[1])).text.startswith("A knight's tour")


async def test_a_search_that_gives_up_says_none_found(ann, monkeypatch):
    monkeypatch.setattr("engine.tours.holes._MERGING_WORK_A_SQUARE", 0)
    monkeypatch.setattr("engine.tours.holes._EXHAUSTIVE_WORK", 200)
    text = (await ann.say("!tour a1 avoid b1")).text
    assert text.startswith("None found")
    assert "may still exist" in text


async def test_the_classic_methods_say_how_far_they_got(ann):
    assert "got stuck on a4 after 60 squares" in (await ann.say("!tour e3 warnsdorff")).text
    assert "completed a tour of 64 squares, ending on c4" in (await ann.say("!tour d4 warnsdorff")).text
    first = await ann.say("!tour d4 random")
    assert f"after {len(path_on(first.board))} squares" in first.text
    assert await ann.say(f"!tour d4 random {first.text.split('`')[1]}") == first


@pytest.mark.parametrize(
    "drawing",
    [
        "\nN . . .\n. . . .\n. . . .\n. . . #\n. . . #",
        "```\nN...\n....\n....\n...#\n...#\n```",
        "1 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0\n0 0 0",
        "N... / .... / .... / ...x / ...x",
        "a5\n5  .  .  .  .\n4  .  .  .  .\n3  .  .  .  .\n2  .  .  .  #\n1  .  .  .  #\n   a  b  c  d",
    ],
)
async def test_a_drawn_board(ann, drawing):
    assert (await ann.say(f"!tour {drawing}")).text == (await ann.say("!tour a5 4x5 avoid d1 d2")).text


async def test_a_drawing_that_could_mean_two_things_is_refused(ann):
    assert "cannot tell the squares from the holes" in (await ann.say("!tour 1 1 0\n1 0 0\n0 1 1")).text


async def test_coordinates_are_answered_in_coordinates(ann):
    assert "(1,0) is light.\n(0,0) works: `!tour (0,0) 5x5`" in (await ann.say("!tour 1,0 5x5")).text


async def test_variations_openings_and_the_way_on_from_a_random_walk(ann):
    usual = await ann.say("!tour d4")
    second = await ann.press(usual, "Another", "Another")
    assert second == await ann.say("!tour d4 variation 2")
    assert path_on(second.board) != path_on(usual.board)
    opened = path_on((await ann.say("!tour a1 b3 c5")).board)
    assert opened[:3] == [chess.A1, chess.B3, chess.C5]
    assert_tour(opened, 8, 8, 0)
    assert "The start alone works: `!tour c2`" in (await ann.say("!tour c2 d4 b3 a1")).text
    assert "`!tour d4 variation 7`" in (await ann.say("!tour d4 random seed 7")).text


@pytest.mark.parametrize("board", ["3x10 closed", "3x8"])
async def test_a_variation_that_repeats_an_earlier_one_says_so(ann, board):
    seen = [(await ann.say(f"!tour a1 {board}")).board]
    for number in range(1, 12):
        reply = await ann.say(f"!tour a1 {board} variation {number}")
        assert ("repeat" in reply.text) == (reply.board in seen)
        seen.append(reply.board)
