"""`!tour 5x5 count`."""

from collections.abc import Callable

from bot.features.solve.solution import Solution
from bot.notation.nearby_tours import a_board_with_holes
from bot.notation.tasks import Task
from bot.wording import Spelling, counted, lines
from engine import STANDARD, SearchLimit, count_tours

CHAT_BUDGET = 2_000_000  # states visited; the open tours of 6x6 need 770,000
_MIRRORS = "A tour that mirrors another is counted too."
_PUBLISHED = "The 8x8 board has 13,267,364,410,532 closed tours. That is the published count (OEIS A001230), not mine."


def count(
    task: Task, spell: Spelling, *, budget: int = CHAT_BUDGET, progress: Callable[[float], None] | None = None
) -> Solution:
    """Count the tours that a task asks for, and say what counts as one."""
    board = task.layout.board
    start = task.start if task.has_start else None
    try:
        total = count_tours(board, start=start, end=task.end, closed=task.closed, budget=budget, progress=progress)
    except SearchLimit as limit:
        too_large = f"I cannot count the tours of {a_board_with_holes(board)}: it is too large."
        published = _PUBLISHED if board.size == STANDARD.size and not board.blocked else ""
        text = lines(too_large, published, f"Try a smaller one, such as {spell('tour 6x6 count')}.")
        return Solution(text, facts={"result": "undecided", "count": None, "reason": str(limit)})

    ends = [board.name(square) for square in (start, task.end) if square is not None]
    tours = counted(total, "tour")
    if len(ends) == 2:
        tours = f"{tours} from {ends[0]} to {ends[1]}"
        meaning = f"Each order of the squares is one tour. {_MIRRORS}"
    elif task.closed:
        tours = counted(total, "closed tour")
        meaning = f"A loop is one tour, wherever it begins and whichever way it runs. {_MIRRORS}"
    elif ends:
        tours = f"{tours} {'from' if task.has_start else 'to'} {ends[0]}"
        meaning = f"Each order of the squares is one tour, closed or not. {_MIRRORS}"
    else:
        meaning = f"A path and its reverse are one tour here; counted separately, they make {2 * total:,}. {_MIRRORS}"
    headline = f"On {a_board_with_holes(board)} there {'is' if total == 1 else 'are'} {tours}."
    has_meaning = total and board.free_count > 1
    return Solution(lines(headline, meaning if has_meaning else ""), facts={"result": "counted", "count": total})
