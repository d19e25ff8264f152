"""Help, apart from the command so that the command line can show it without loading that."""

from bot.core.command_help import CommandHelp

WORKSHEET = CommandHelp(
    "worksheet",
    "Puzzles to print, with answers",
    ("worksheet 12", "worksheet 6 easy fork letter", "worksheet 12 collect seed 7"),
    options={
        "puzzles": "How many, 1 to 60; six fit a page",
        "level": "easy, normal or hard",
        "kind": "A kind of puzzle, as in practice, or mixed",
        "paper": "a4 or letter; either prints on both",
        "seed": "The number at the foot of a sheet, to make it again",
    },
    audience="Run a club",
)
