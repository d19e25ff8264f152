import io
from dataclasses import replace

import chess
import pytest
from PIL import Image, ImageChops

from bot.core.workers import Workers

CELL, MARGIN = 56, 22
LIGHT, DARK = (0xFF, 0xCE, 0x9E), (0xD1, 0x8B, 0x47)  # python-chess's


def opened(reply):
    return Image.open(io.BytesIO(reply.attachment.data))


def square_of(image, square):
    left, top = MARGIN + square % 8 * CELL, MARGIN + (7 - square // 8) * CELL
    return image.convert("RGB").crop((left, top, left + CELL, top + CELL))


def drawn_on(image):
    return {square for square in chess.SQUARES if len(square_of(image, square).getcolors(CELL * CELL)) > 1}


async def test_marks_land_on_their_squares(ann):
    image = opened(await ann.say("!knight a1 h8 avoid b3 c2 vs Pe5 picture"))
    assert drawn_on(image) == set(map(chess.parse_square, ["a1", "h8", "b3", "c2", "e5", "d4", "f4"]))
    assert [square_of(image, square).getpixel((5, 5)) for square in (chess.B1, chess.C1)] == [LIGHT, DARK]


async def test_a_map_reads_without_colour(ann):
    image = opened(await ann.say("!map a1 picture"))
    shades = {}
    for square in range(1, 64):
        shades[chess.square_knight_distance(0, square)] = square_of(image, square).convert("L").getpixel((5, 5))
    assert sorted(shades, key=shades.get, reverse=True) == [1, 2, 3, 4, 5, 6]


async def test_an_animation_moves_one_square_a_frame_and_rests_on_the_last(ann):
    reply = await ann.say("!tour e3 warnsdorff animate")
    path, gif, durations = reply.text.splitlines()[1].split(), opened(reply), []
    assert gif.n_frames == len(path) == 60
    knight = square_of(gif, chess.E3).convert("L").crop((22, 28, 42, 48))  # the middle of its body
    for index, name in enumerate(path):
        gif.seek(index)
        here = square_of(gif, chess.parse_square(name)).convert("L").crop((22, 28, 42, 48))
        assert ImageChops.difference(here, knight).getextrema()[1] < 110
        durations.append(gif.info["duration"])
    assert durations[-1] > 5 * max(durations[:-1])


@pytest.mark.parametrize("words", ["1x1", "26x26", "26x3", "3x26", "a1 avoid b1"])
@pytest.mark.parametrize("show", ["picture", "animate"])
async def test_every_size_renders_within_the_limits(ann, words, show):
    reply = await ann.say(f"!tour {show} {words}")
    assert opened(reply).format == {"picture": "PNG", "animate": "GIF"}[show]
    assert "tour from a1" in reply.attachment.alt_text


@pytest.mark.parametrize(
    "line",
    [
        "!knight a1 z26 26x26 avoid b3 c3",
        "!knight g8 f2 fen start b safe",
        "!knight f3 e5 fen r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8",
        "!map c8 vs Qd5 bB2",
        "!tour d4 to e6",
        "!knight [0,0] [7,7] avoid 1,2 flip",
        "!knight a1 collect b2 c3 d4",
        "!knight g1 fork vs Ke8 Ra8",
        "!knight a1 via d4 e5 to h8",
        "!tour a1 6x6 closed",
        "!tour d4 random seed 0",
    ],
)
async def test_the_button_draws_the_same_request(ann, line):
    assert await ann.press(await ann.say(line), "Picture") == await ann.say(f"{line} picture")


async def test_a_request_too_long_for_its_button_says_so(ann):
    reply = await ann.say(f"!map z26 26x26 avoid {' '.join(chess.SQUARE_NAMES)}")
    assert "Send it again with `picture`" in (await ann.press(reply, "Picture")).text


async def test_a_full_queue_gives_the_text_and_says_why(ann):
    ann.services = replace(ann.services, workers=Workers(0, queue_limit=0))
    reply = await ann.say("!knight a1 h8 animate")
    assert reply.attachment is None
    assert "Too many pictures" in reply.text
    assert "1  N  ." in reply.markdown


def has_colour(image, colour):
    return colour in {found for _, found in image.convert("RGB").getcolors(1 << 20)}


async def test_a_closed_tour_shows_its_closing_move_and_a_large_one_has_no_discs(ann):
    red, between = (
        (0xA3, 0x16, 0x1B),
        (MARGIN + CELL + 20, MARGIN + 7 * CELL - 4, MARGIN + 2 * CELL - 20, MARGIN + 7 * CELL + 4),
    )
    closed, not_closed = opened(await ann.say("!tour a1 picture")), opened(await ann.say("!tour a1 to h7 picture"))
    assert [has_colour(image.crop(between), red) for image in (closed, not_closed)] == [True, False]
    greys = [opened(await ann.say(f"!tour {side}x{side} picture")).convert("L").histogram() for side in (12, 13)]
    assert [histogram[255] / sum(histogram) > 0.01 for histogram in greys] == [True, False]


async def test_flip_turns_the_picture_round(ann):
    assert drawn_on(opened(await ann.say("!knight a1 h8 avoid b3 c2 flip picture"))) == {
        chess.H8,
        chess.A1,
        chess.G6,
        chess.F7,
    }
