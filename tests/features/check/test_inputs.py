"""Input in the forms that public programs, judges and chess sites print. Each file stands for a kind."""

import csv
import re

import pytest

from bot.cli import main
from tests.support.formats import DATA

INPUTS = DATA / "inputs"
CASES = list(csv.DictReader((INPUTS / "expected.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
async def test_each_gives_its_right_result_on_the_command_line_and_in_chat(case, capsys, ann):
    text = (INPUTS / case["file"]).read_text()
    words = [{"FILE": str(INPUTS / case["file"]), "TEXT": text}.get(word, word) for word in case["knightbot"].split()]
    assert main(words) == 0
    assert re.search(case["reply"], capsys.readouterr().out)
    for pasted in (f"```\n{text}```", text.strip() if case["file"] != "sparse-tabs.txt" else text):
        line = re.sub("FILE|TEXT", lambda _, pasted=pasted: f"{pasted}\n", case["knightbot"])
        assert re.search(case["reply"], (await ann.say(f"!{line}")).text)
