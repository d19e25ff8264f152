"""Help, apart from the command so that the command line can show it without loading that."""

from bot.core.command_help import CommandHelp
from bot.language import _

CHECK = CommandHelp(
    "check",
    _("Find the first fault in your route or tour"),
    (
        "check a1 b3 c5",
        "check [0,0] [1,2] [3,3]",
        "check route a1 c5 b3 c5",
        "check tour 4x3 1 4 7 10 8 11 2 5 3 6 9 12",
    ),
    options={
        "route": _("Squares, coordinates, a grid of visit numbers or a table of distances"),
        "as": _("What it is meant to be: tour, closed tour, route a1 h8 or distances; and from 0 or from 1"),
        "size": _("Files by ranks, such as 10x10"),
        "avoid": _("Squares the knight may not land on, such as b3 c2"),
        "file": _("A text file that holds your program's output"),
    },
    note=_("Paste or attach it as your program prints it. Say what it is meant to be, and I hold it to that."),
    audience="Solve",
)
