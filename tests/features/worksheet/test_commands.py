import io
import re
from pathlib import Path

import chess
import pytest
from pypdf import PdfReader

from bot.cli import main


def pages(data):
    return [page.extract_text() for page in PdfReader(io.BytesIO(data)).pages]


async def test_six_to_a_page_with_right_answers_apart_and_a_seed_that_makes_it_again(ann):
    sheet = pages((await ann.say("!worksheet 7 distance")).attachment.data)
    assert [(len(re.findall(r"How +few", text)), text.startswith("Answers")) for text in sheet] == [
        (6, False),
        (1, False),
        (0, True),
        (0, True),
    ]
    answers = re.findall(r"From (\w\d) to (\w\d): It takes +(\d) move", "".join(sheet))
    assert [int(moves) for *_, moves in answers] == [
        chess.square_knight_distance(*map(chess.parse_square, ends)) for *ends, _ in answers
    ]
    assert len(answers) == 7
    assert main([*re.search(r"knightbot (worksheet .* code \d+)", sheet[0])[1].split(), "--output", "again.pdf"]) == 0
    assert pages(Path("again.pdf").read_bytes()) == sheet


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
async def test_its_words_keep_inside_both_papers(ann, paper, size):
    places = []
    for page in PdfReader(io.BytesIO((await ann.say(f"!worksheet 6 hard {paper}")).attachment.data)).pages:
        assert (round(page.mediabox.width), round(page.mediabox.height)) == size
        page.extract_text(visitor_text=lambda text, _, matrix, *__: places.append(matrix[4:]) if text.strip() else None)
    assert all(28 < x < 595 - 28 and 28 < size[1] - y < 792 - 28 for x, y in places)
    assert len(places) > 100


async def test_mistakes(ann, capsys):
    assert "1 to 60" in (await ann.say("!worksheet 61")).text
    assert "After `seed`" in (await ann.say("!worksheet seed x")).text
    assert main(["worksheet", "--output", "sheet.png"]) == 2
    assert ".pdf" in capsys.readouterr().err
