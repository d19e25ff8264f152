"""Advice on a tour that has been begun."""

from bot.language import _, plural, spaced
from engine import Board, NoTour, SearchLimit, Square, finish_tour


def advise(path: list[Square], board: Board) -> tuple[list[Square] | None, str]:
    """Give a whole tour that begins with the path, if one is found, and a hint."""
    try:
        whole = finish_tour(path, board)
    except NoTour:
        return None, spaced(_("No full tour is possible from here."), _way_back(path, board))
    except SearchLimit:
        return None, _("Undecided: my search found no way to finish from here, but could not rule one out.")
    return whole, _("Hint: {square} still leads to a full tour.", square=board.name(whole[len(path)]))


def _way_back(path: list[Square], board: Board) -> str:
    """Bisect for the longest beginning that can be finished. The first square alone always can."""
    good = 1
    bad = len(path)
    caveat = ""
    whole = finish_tour(path[:good], board)
    while bad - good > 1:
        middle = (good + bad) // 2
        try:
            whole = finish_tour(path[:middle], board)
            good = middle
        except NoTour:
            bad = middle
            caveat = ""
        except SearchLimit:
            bad = middle
            caveat = _("Fewer may do; I could not decide.")
    back, onward = board.name(path[good - 1]), board.name(whole[good])
    return spaced(
        plural(
            "Undo {count} move, back to {back}, then go to {onward}.",
            "Undo {count} moves, back to {back}, then go to {onward}.",
            len(path) - good,
            back=back,
            onward=onward,
        ),
        caveat,
    )
