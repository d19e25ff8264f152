"""The chat through a pseudo-terminal, read off an emulated screen."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import pyte
import pytest
from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from bot.cli import main


class Terminal:
    def __init__(self, *words, **environment):
        self.screen = pyte.Screen(60, 50)
        self._stream = pyte.ByteStream(self.screen)
        environment = os.environ | {"TERM": "xterm-256color", "NO_COLOR": ""} | environment
        self.child = pexpect.spawn(sys.executable, ["-m", "bot", *words], env=environment, dimensions=(50, 60))
        self.screen.write_process_input = self.child.send  # the answer to "where is the cursor?"

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def type(self, keys, then):
        self.child.send(keys)
        deadline = time.monotonic() + 60
        while not re.search(then, self.text):
            assert time.monotonic() < deadline, self.text
            with suppress(pexpect.TIMEOUT):
                self._stream.feed(self.child.read_nonblocking(10_000, 0.1))

    def backgrounds(self):
        return {character.bg for row in self.screen.buffer.values() for character in row.values()}

    def leave(self):
        self.child.sendeof()
        self.child.expect(pexpect.EOF)
        assert self.child.wait() == 0


@pytest.mark.slow
def test_a_game_redraws_in_place_and_history_lasts():
    terminal = Terminal("play", "a1", "5x5")
    terminal.type("", then=r"1 of 25[\s\S]*>$")
    assert len(terminal.backgrounds()) == 5  # the terminal's own, dark, light, the knight and its hops
    terminal.type("b3\r", then=r"2 of 25[\s\S]*>$")
    assert "1 of 25" not in terminal.text
    terminal.type("nonsense", then="> nonsense$")
    terminal.type("\x03", then=">$")
    terminal.type("kni\t", then="> knight$")
    terminal.type(" a1 h8\r", then=r"\(one of 108 shortest\s+routes\)[\s\S]*>$")
    terminal.leave()
    again = Terminal("chat")
    again.type("", then=">$")
    again.type("\x1b[A", then="> knight a1 h8$")
    again.type("\x03", then=">$")
    again.leave()


@pytest.mark.slow
def test_enter_starts_a_race_whose_clock_runs_without_colour():
    terminal = Terminal("race", "3", "distance", NO_COLOR="1")
    terminal.type("", then=r"\(Enter\)\n>$")
    terminal.type("\r", then="20 seconds left")
    terminal.type("", then="19 seconds left")
    assert terminal.backgrounds() == {"default"}
    terminal.type("9\r", then=r"Wrong: you said 9[\s\S]*>$")
    terminal.leave()


def test_help_needs_no_database(capsys):
    assert main(["help", "fork"]) == 0
    assert "attacks two pieces" in capsys.readouterr().out
    assert not Path("knightbot.db").exists()


def test_a_dumb_terminal_gets_plain_boards_and_no_escape_codes():
    terminal = Terminal("play", "a1", "5x5", TERM="dumb")
    terminal.child.expect("\n> ")
    assert b"\x1b" not in terminal.child.before
    assert b"1  N  .  :" in terminal.child.before
    terminal.leave()


def test_the_prompt_redraws_by_itself_only_while_a_clock_shows(monkeypatch):
    typed = ["practice", "race 3 distance", "start", "9", "quit"]
    intervals = []

    def prompt(session, message):
        intervals.append(session.refresh_interval)
        return typed.pop(0)

    monkeypatch.setattr(PromptSession, "prompt", prompt)
    monkeypatch.setenv("TERM", "xterm")
    for stream in sys.stdin, sys.stdout:
        monkeypatch.setattr(stream, "isatty", lambda: True)
    with create_app_session(input=DummyInput(), output=DummyOutput()):
        assert main(["chat"]) == 0
    assert intervals == [0, 0, 0, 0.25, 0]
