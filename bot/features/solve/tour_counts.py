"""`!tour 5x5 count`."""

from collections.abc import Callable

from bot.boards.reasons import reason_for
from bot.features.solve.solution import Solution
from bot.language import _, plural, spaced
from bot.notation.nearby_tours import a_board_with_holes
from bot.notation.tasks import Task
from bot.wording import Spelling, lines
from engine import STANDARD, SearchLimit, count_tours

CHAT_BUDGET = 2_000_000  # states visited; the open tours of 6x6 need 770,000
_MIRRORS = _("A tour that mirrors another is counted too.")
_PUBLISHED = _(
    "The 8x8 board has 13,267,364,410,532 closed tours. That is the published count (OEIS A001230), not mine."
)


def _headline(task: Task, total: int) -> str:
    board = a_board_with_holes(task.layout.board)
    start = task.layout.board.name(task.start)
    end = "" if task.end is None else task.layout.board.name(task.end)
    if task.has_start and end:
        return plural(
            "On {board} there is {count} tour from {start} to {end}.",
            "On {board} there are {count} tours from {start} to {end}.",
            total,
            board=board,
            start=start,
            end=end,
        )
    if task.closed:
        return plural(
            "On {board} there is {count} closed tour.", "On {board} there are {count} closed tours.", total, board=board
        )
    if task.has_start:
        return plural(
            "On {board} there is {count} tour from {start}.",
            "On {board} there are {count} tours from {start}.",
            total,
            board=board,
            start=start,
        )
    if end:
        return plural(
            "On {board} there is {count} tour to {end}.",
            "On {board} there are {count} tours to {end}.",
            total,
            board=board,
            end=end,
        )
    return plural("On {board} there is {count} tour.", "On {board} there are {count} tours.", total, board=board)


def _meaning(task: Task, total: int) -> str:
    """Say what was counted as one tour."""
    if task.has_start and task.end is not None:
        return _("Each order of the squares is one tour.")
    if task.closed:
        return _("A loop is one tour, wherever it begins and whichever way it runs.")
    if task.has_start or task.end is not None:
        return _("Each order of the squares is one tour, closed or not.")
    return _("A path and its reverse are one tour here; counted separately, they make {number:,}.", number=2 * total)


def count(
    task: Task, spell: Spelling, *, budget: int = CHAT_BUDGET, progress: Callable[[float], None] | None = None
) -> Solution:
    """Count the tours that a task asks for, and say what counts as one."""
    board = task.layout.board
    start = task.start if task.has_start else None
    try:
        total = count_tours(board, start=start, end=task.end, closed=task.closed, budget=budget, progress=progress)
    except SearchLimit as limit:
        too_large = _("I cannot count the tours of {board}: it is too large.", board=a_board_with_holes(board))
        published = _PUBLISHED if board.size == STANDARD.size and not board.blocked else ""
        text = lines(too_large, published, _("Try a smaller one, such as {command}.", command=spell("tour 6x6 count")))
        return Solution(text, facts={"result": "undecided", "count": None, "reason": reason_for(limit)})

    headline, meaning = _headline(task, total), spaced(_meaning(task, total), _MIRRORS)
    has_meaning = total and board.free_count > 1
    return Solution(lines(headline, meaning if has_meaning else ""), facts={"result": "counted", "count": total})
