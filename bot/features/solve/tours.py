"""`!tour`."""

from dataclasses import replace

from bot.boards.diagram import Diagram
from bot.errors import UserError
from bot.features.solve.solution import Solution
from bot.notation.nearby_tours import a_board_with_holes, find_tour, refusal
from bot.notation.tasks import Task
from bot.wording import Spelling, counted, lines
from engine import (
    BACKTRACKING_BUDGET,
    NoTour,
    SearchLimit,
    Square,
    backtrack,
    first_fault,
    random_walk,
    warnsdorff_walk,
)
from engine.tours.rules import check_colours, check_rectangle

_LONGEST_MOVE_LIST = 26 * 26
_SQUARES_COMPARED = 3000


def knight_tour(task: Task, spell: Spelling) -> Solution:
    if task.method == "backtrack":
        return _backtracking(task, spell)
    if task.method:
        return _classic_walk(task, spell)
    board = task.layout.board
    where = f"from {board.name(task.start)} on {a_board_with_holes(board)}"
    try:
        path = find_tour(task)
    except NoTour as reason:
        return Solution(refusal(task, reason, spell), facts={"result": "none", "tour": None, "reason": str(reason)})
    except SearchLimit as limit:
        wanted = "closed tour" if task.closed else "tour"
        text = f"None found: {limit}. A {wanted} {where} may still exist."
        return Solution(text, facts={"result": "undecided", "tour": None, "reason": str(limit)})

    closes = ", one move from the start, so it is closed" if board.is_jump(path[0], path[-1]) else ""
    variation = f" This is `variation {task.variation}`." if task.variation else ""
    text = (
        f"A knight's tour {where}: {counted(len(path), 'square')}, ending on {board.name(path[-1])}{closes}.{variation}"
    )
    repeated = _earlier_variation(task, path)
    if repeated is not None:
        earlier = f"`variation {repeated}`" if repeated else "the usual tour"
        text += f" It is a repeat of {earlier}: I find few others here."
    return _with_moves(text, path, task)


def _earlier_variation(task: Task, path: list[Square]) -> int | None:
    """Find a lower variation that gives the same tour, among as many as can be compared quickly."""
    board = task.layout.board
    is_searched = board.blocked or task.stops  # each comparison would repeat the search
    compared = 1 if is_searched else max(_SQUARES_COMPARED // board.area, 1)
    for variation in range(min(task.variation, compared)):
        if find_tour(replace(task, variation=variation)) == path:
            return variation
    return None


def check_opening(task: Task) -> None:
    board = task.layout.board
    opening = [task.start, *task.stops]
    if not task.stops or not (fault := first_fault(opening, board)):
        return
    square = board.name(opening[fault.index])
    if fault.kind == "not a move":
        hop = f"{board.name(opening[fault.index - 1])} to {square}"
        raise UserError(f"{hop} is not a knight's move. Put `to` before an end square.", "tour d4 to e6")
    raise UserError(
        f"That opening {'lands twice on' if fault.kind == 'repeated' else 'does not avoid'} {square}.", "tour a1 b3 c5"
    )


def _classic_walk(task: Task, spell: Spelling) -> Solution:
    board = task.layout.board
    if task.seed is None:
        method = "Warnsdorff's rule"
        path = warnsdorff_walk(task.start, board)
    else:
        method = f"A random walk (`seed {task.seed}`)"
        path = random_walk(task.start, board, seed=task.seed)
    last = board.name(path[-1])
    advice = ""
    if len(path) == board.free_count:
        outcome = f"completed a tour of {counted(len(path), 'square')}, ending on {last}"
    else:
        outcome = f"got stuck on {last} after {counted(len(path), 'square')} of {board.free_count:,}"
        advice = _why_none_exists(task) if board.free_count > 1 else ""
        if task.seed is not None and not advice:
            varied = replace(task, method=None, seed=None, variation=max(task.seed, 1))
            advice = f"Random walks nearly always do. For whole tours that vary, try {spell(varied.words())}."
    solution = _with_moves(f"{method} from {board.name(task.start)} {outcome}.", path, task)
    return replace(solution, text=lines(solution.text, advice))


def _why_none_exists(task: Task) -> str:
    """Say why no method could have found a tour from that start, if a rule shows it with no search."""
    board = task.layout.board
    try:
        if board.blocked:
            check_colours(task.start, None, closed=False, board=board)
        else:
            check_rectangle(task.start, None, closed=False, board=board)
    except NoTour as reason:
        return f"No tour starts on {board.name(task.start)} at all: {reason}."
    return ""


def _backtracking(task: Task, spell: Spelling) -> Solution:
    board = task.layout.board
    search = backtrack(task.start, board)
    start = board.name(task.start)
    work = f"It tried {counted(search.tried, 'move')} and took back {search.taken_back:,}."
    facts = {"tried": search.tried, "taken_back": search.taken_back}
    if search.result == "tour":
        solution = _with_moves(f"Backtracking from {start} found a tour. {work}", search.path, task)
        return replace(solution, facts=solution.facts | facts)
    if search.result == "none":
        reason = "it tried every path"
        text = f"Backtracking proves that no tour starts on {start}. {work}"
    else:
        reason = f"it used its budget of {BACKTRACKING_BUDGET:,} moves"
        quicker = spell(replace(task, method="warnsdorff").words())
        text = lines(
            f"Backtracking from {start} gave up: {reason}, and took back {search.taken_back:,} of them.",
            _why_none_exists(task) or f"It tries every way on before it takes an early move back. Compare {quicker}.",
        )
    diagram = Diagram("tour", task.position, search.path, flipped=task.flipped)
    return Solution(text, diagram, facts | {"result": search.result, "tour": None, "reason": reason})


def _with_moves(text: str, path: list[Square], task: Task) -> Solution:
    board = task.layout.board
    if len(path) <= _LONGEST_MOVE_LIST:
        text += "\n" + " ".join(map(board.name, path))
    whole = len(path) == board.free_count
    facts = {
        "result": "tour" if whole else "stuck",
        "tour": map(board.name, path),  # named only if it is printed, as there may be a million
        "closed": whole and board.is_jump(path[0], path[-1]),
    }
    return Solution(text, Diagram("tour", task.position, path, flipped=task.flipped), facts)
