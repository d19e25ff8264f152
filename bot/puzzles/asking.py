"""How a puzzle is put to a player: the question, then the ride."""

from dataclasses import replace
from typing import NamedTuple

from bot.boards.diagram import Diagram
from bot.boards.position import route_text
from bot.core.replies import Button, Form, Reply, in_rows, with_board
from bot.puzzles.attempts import Attempt, Rules, can_undo, open_hops
from bot.puzzles.explaining import illegal_hop
from bot.puzzles.puzzle import MOST_MOVES, Puzzle
from bot.wording import counted, lines

_ROUTE_LABEL = "Give the route"
_FORM_LABEL_LIMIT = 45


class Controls(NamedTuple):
    """What the ids of one question's buttons start with."""

    answer: str
    form: str
    ride: str
    boards: str


def shown(text: str, diagram: Diagram, pictures: bool | None) -> Reply:
    """As a picture, as text, or with None in words alone."""
    return Reply(text) if pictures is None else with_board(text, diagram, "picture" if pictures else None)


def question_text(puzzle: Puzzle, heading: str) -> str:
    return lines(f"{heading}: {puzzle.question}", puzzle.setting)


def number_buttons(id_start: str) -> list[Button]:
    return [Button(str(moves), f"{id_start}:{moves}") for moves in range(1, MOST_MOVES + 1)]


def route_button(controls: Controls) -> Button:
    return Button(_ROUTE_LABEL, controls.form)


def boards_button(controls: Controls, pictures: bool | None) -> list[Button]:
    if pictures is None:
        return []
    return [Button("Text", f"{controls.boards}:text") if pictures else Button("Picture", f"{controls.boards}:pictures")]


def route_form(puzzle: Puzzle, controls: Controls) -> Reply:
    label = f"Your route {puzzle.journey}"
    if len(label) > _FORM_LABEL_LIMIT:
        label = f"Your route from {puzzle.board.name(puzzle.start)}"
    form = Form(controls.answer, _ROUTE_LABEL, label, "each square in turn, with spaces between")
    return Reply("That took me too long. Press the button again.", private=True, form=form)  # shown if the form is late


def question(puzzle: Puzzle, heading: str, controls: Controls, pictures: bool | None, *aids: Button) -> Reply:
    buttons = [
        *in_rows(number_buttons(controls.answer)),
        [route_button(controls), *aids, *boards_button(controls, pictures)],
    ]
    reply = shown(question_text(puzzle, heading), puzzle.diagram(), pictures)
    return replace(reply, buttons=buttons, private=True, answer_id=controls.answer)


def ride_text(puzzle: Puzzle, attempt: Attempt, rules: Rules) -> str:
    route = attempt.route
    task = f"the knight {puzzle.journey}"
    setting = puzzle.setting if puzzle.board.blocked else ""
    if len(route) == 1:
        return lines(f"Right: {counted(puzzle.moves, 'move')}! For a second point, ride {task}.", setting)
    if open_hops(puzzle, attempt, rules):
        state = f"{counted(puzzle.moves + 1 - len(route), 'move')} left."
    else:
        state = f"{illegal_hop(puzzle, route) or 'That was your last move, and you are not there.'} Undo it, or skip."
    return lines(f"Ride {task}.", setting, f"{route_text(route, puzzle.board)}. {state}")


def ride(
    puzzle: Puzzle, attempt: Attempt, rules: Rules, text: str, controls: Controls, pictures: bool | None, *aids: Button
) -> Reply:
    """Nothing in it tells a good hop from a bad one."""
    ids = f"{controls.ride}:{attempt.turn}"
    hops = [Button(puzzle.board.name(hop), f"{ids}:{hop}", primary=True) for hop in open_hops(puzzle, attempt, rules)]
    undo = [Button("Undo", f"{ids}:undo")] * can_undo(attempt, rules)
    buttons = [*in_rows(hops), [*undo, Button("Skip", f"{ids}:skip"), *aids, *boards_button(controls, pictures)]]
    reply = shown(text, puzzle.diagram(attempt.route), pictures)
    return replace(reply, buttons=buttons, private=True, answer_id=controls.answer)
