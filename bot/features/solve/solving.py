"""From a request to a finished reply, with no stored data. Safe to run in another process."""

from dataclasses import replace
from enum import Enum, auto

from bot.core.replies import BUTTON_ID_LIMIT, Button, Reply, with_board
from bot.errors import UserError
from bot.features.solve.captures import capture
from bot.features.solve.routes import knight, knight_map
from bot.features.solve.solution import Solution
from bot.features.solve.tours import check_opening, knight_tour
from bot.notation.requests import Name, Request
from bot.notation.tasks import CHAT_MAX_SIDE, Task, make_task
from bot.wording import Spelling, lines
from engine import STANDARD

SEEDS = 1_000_000  # for a random walk that was given none
_LARGEST_STILL_TOUR = 200
_MOST_FRAMES = 700  # a tour of the largest board in chat has 676


def task_for(command: Name, request: Request, max_side: int, spare_seed: int) -> Task:
    task = make_task(command, request, max_side)
    if command == "tour":
        check_opening(task)
    largest = _LARGEST_STILL_TOUR if (command, task.show) == ("tour", "picture") else CHAT_MAX_SIDE
    if task.show and max(task.layout.board.files, task.layout.board.ranks) > largest:
        raise UserError(f"Pictures of this kind go up to {largest}x{largest}; leave out `{task.show}` for text.")
    return replace(task, seed=spare_seed) if task.method == "random" and task.seed is None else task


class Effort(Enum):
    """How much work a task can be, on a board of a size that chat allows."""

    SMALL = auto()  # at most one pass over the board's 676 squares, so it may run on the event loop
    BOUNDED = auto()  # tours of at most nine blocks, or one search for each forking square
    LARGE = auto()  # anything else


def effort_of(task: Task) -> Effort:
    """Say how much work a task can be. Only what is known to be less counts as less than large."""
    board = task.layout.board
    if task.show or task.all or task.stars or task.stops or task.capture or task.variation:
        return Effort.LARGE
    if task.fork:
        return Effort.BOUNDED
    if task.command != "tour" or task.method:
        return Effort.SMALL
    if board == STANDARD and task.end is None:  # always the same loop, turned to begin at the start
        return Effort.SMALL
    return Effort.LARGE if board.blocked or min(board.files, board.ranks) < 6 else Effort.BOUNDED


def solve(task: Task, spell: Spelling) -> Solution:
    if task.command == "tour":
        solution = knight_tour(task, spell)
    elif task.command == "map":
        solution = knight_map(task)
    elif task.capture:
        solution = capture(task)
    else:
        solution = knight(task)
    return replace(solution, text=lines(solution.text, task.reading))


def reply_for(solution: Solution, task: Task | None = None) -> Reply:
    if not (diagram := solution.diagram) or not task:
        return Reply(solution.text, attachment=solution.file)
    if task.show == "animate" and len(diagram.path) > _MOST_FRAMES:
        raise UserError(f"An animation shows up to {_MOST_FRAMES} moves. Ask for a `picture` instead.")
    buttons = []
    if not task.show:
        words = task.words(gap="")
        shows = ["picture", "animate"] if len(diagram.path) > 1 else ["picture"]
        buttons += [_button(show.capitalize(), show, words) for show in shows]
    if task.command == "tour" and not task.method:
        following = replace(task, variation=task.variation + 1).words(gap="")
        buttons.append(_button("Another", "another", f"{following} {task.show or ''}".rstrip()))
    return replace(with_board(solution.text, diagram, task.show), buttons=[buttons] if buttons else []).render_picture()


def answer(task: Task, spell: Spelling) -> Reply:
    return reply_for(solve(task, spell), task)


def _button(label: str, action: str, words: str) -> Button:
    """Make a button whose id carries the whole request, so that it needs nothing stored and never expires."""
    button_id = f"{action}:{words}"
    return Button(label, button_id if len(button_id) <= BUTTON_ID_LIMIT else f"{action}:")
