"""Help, apart from the command so that the command line can show it without loading that."""

from bot.core.command_help import CommandHelp

WORKSHEET = CommandHelp(
    "worksheet",
    "Puzzles to print, with answers",
    ("worksheet 12", "worksheet 6 easy fork letter", "worksheet 12 collect code 7"),
    options={
        "puzzles": "How many, 1 to 60; six fit a page",
        "level": "easy, normal or hard",
        "kind": "A kind of puzzle, as in practice, or mixed",
        "paper": "a4 or letter; either prints on both",
        "code": "The code at the foot of a sheet's answers, to make it again",
        "seed": "The same for an older sheet, which has a seed",
    },
    audience="Run a club",
)
