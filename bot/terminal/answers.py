"""`knightbot knight`, `map`, `tour` and `check`: one answer, on boards up to the engine's largest."""

import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from random import randrange
from typing import Any

from bot.errors import UserError, suggesting
from bot.features.check.judge import Paste, check
from bot.features.check.readings import holds_only_options
from bot.features.solve.endless import endless, read_journey
from bot.features.solve.solution import Solution
from bot.features.solve.solver import SEEDS, reply_for, solve, task_for
from bot.features.solve.topics import TOPICS
from bot.features.solve.tour_counts import count
from bot.language import _
from bot.notation.requests import Request, read_request
from bot.notation.tasks import Task
from bot.terminal.input_files import read_input, with_files_read
from bot.terminal.saved_files import save
from bot.terminal.signs import is_dumb_terminal
from bot.wording import SHELL, without_markdown
from engine import MAX_SIDE
from engine.tours.counting import USUAL_BUDGET

_AIMS = ("tour", "closed", "route", "distances")


def puzzle(options: Namespace) -> int:
    """Answer `knightbot knight`, `map` or `tour`, and give the exit status."""
    text = with_files_read(options.words)
    with suggesting(TOPICS[options.name].examples[0]):
        request = _with_output(read_request(options.name, text), options.output)
        task = None if request.endless else task_for(options.name, request, MAX_SIDE, randrange(SEEDS))
        solution = _solve(task) if task else endless(read_journey(request))
    shows_board = not (options.json or options.no_board) or bool(task and task.show)
    reply = reply_for(solution, task if shows_board else None).reworded()
    saved = save(reply.attachment, options.output) if reply.attachment and not solution.file else None
    if options.json:
        facts = solution.facts | (_setting_of(task) if task else {})
        _print_json(facts | ({"picture": str(saved)} if saved else {}), solution.text)
        return 0
    print(reply.plain)
    if request.steps and options.no_board:
        print(*(step["text"] for step in solution.facts["steps"]), sep="\n")
    elif solution.file:
        print(solution.file.data.decode(), end="")
    if saved:
        print(_("Saved to {saved}", saved=saved))
    return 0


def _solve(task: Task) -> Solution:
    if task.steps and task.show:
        raise UserError(_("The command line prints `steps` as text. For pictures, use `animate`."))
    if not task.count:
        return solve(task, SHELL)
    if not sys.stderr.isatty() or is_dumb_terminal():
        return count(task, SHELL, budget=USUAL_BUDGET)
    try:
        return count(task, SHELL, budget=USUAL_BUDGET, progress=_show_progress)
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)  # clears the line


def _show_progress(share: float) -> None:
    print(
        "\r" + _("Counting: {share:.0%} of the knight's moves are settled", share=share),
        end="",
        file=sys.stderr,
        flush=True,
    )


def _setting_of(task: Task) -> dict[str, str | None]:
    board = task.layout.board
    from_anywhere = task.compare or (task.count and not task.has_start)
    return {"size": board.size, "start": None if from_anywhere else board.name(task.start)}


def _with_output(request: Request, output: Path | None) -> Request:
    if not output:
        return request
    if output.suffix.lower() not in (".png", ".gif"):
        raise UserError(_("--output takes a file ending in .png or .gif, not {name}.", name=output.name))
    return replace(request, animate=True) if output.suffix.lower() == ".gif" else replace(request, picture=True)


def check_input(options: Namespace) -> int:
    """Answer `knightbot check`, and give the exit status."""
    report = check(_paste_of(options.words), MAX_SIDE)
    if options.json:
        _print_json(report.facts(), report.text())
    else:
        print(without_markdown(report.text()))
    return int(options.strict and not report.is_valid)


def _paste_of(words: list[str]) -> Paste:
    """Take the output from the file that one of the words names, or from the words themselves, or else from stdin."""
    name = next((word for word in words if _names_a_file(word, words)), None)
    if not name:
        typed = Paste.typed(" ".join(words))
        if not holds_only_options(typed.text):
            return typed
        name = "-"
    if name == "-" and sys.stdin.isatty():
        print(_("Paste a route or a grid, then end the input with Ctrl-D (Ctrl-Z on Windows)."), file=sys.stderr)
    return Paste(read_input(name), meant=" ".join(word for word in words if word != name))


def _names_a_file(word: str, words: list[str]) -> bool:
    if word in _AIMS:  # in `./tour | knightbot check tour`, the file called tour is the program
        return words == [word] and Path(word).is_file() and not os.access(word, os.X_OK)
    if len(word) >= 255 or (word == "-" and word not in (words[0], words[-1])):
        return False
    is_first_or_last = word in (words[0], words[-1])
    has_an_extension = re.fullmatch(r"[^\s\[(]+\.[A-Za-z]{2,4}", word) is not None
    return word == "-" or has_an_extension or Path(word).is_file() or (is_first_or_last and Path(word).is_dir())


def _print_json(facts: Mapping[str, Any], text: str) -> None:
    print(json.dumps({**facts, "text": without_markdown(text)}, default=list))
