"""`!help`, and its buttons."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.command_help import Audience, CommandHelp, Explainer
from bot.core.context import Context
from bot.core.registry import Action, Command, Feature, Registry
from bot.core.replies import Button, Reply, command_button, in_rows
from bot.errors import suggesting
from bot.notation.words import split_words, unknown_word
from bot.puzzles.kinds import KINDS
from bot.wording import Spelling, lines

_FIRST_FIVE = ("quiz", "learn", "practice", "race", "knight")
_SECTIONS: dict[str, Audience] = {"games": "Play", "solver": "Solve", "club": "Run a club", "more": "More"}


def read_name(text: str) -> str:
    """Read what help is wanted for. `quiz today` is the slash form of `quiz`."""
    return " ".join(split_words(text)).lower().removesuffix(" today")


def explain(registry: Registry, name: str, spell: Spelling) -> Reply:
    """Explain a command, a section of commands or a part of the game; or with no name, where to begin."""
    commands = {name: command.topic for name, command in registry.commands.items()}
    explainers = {kind: Explainer(puzzle.rules, kind.capitalize()) for kind, puzzle in KINDS.items()}
    explainers |= registry.explainers
    name = registry.aliases[name].topic.name if name in registry.aliases else name
    back = [Button("Back", "help:")]

    def entries(listing: Iterable[CommandHelp]) -> list[str]:
        return [f"{spell(command.examples[0])}: {command.summary}" for command in listing]

    if not name:
        sections = [Button(section.capitalize(), f"help:{section}") for section in ("rules", *_SECTIONS)]
        text = lines(*entries(commands[name] for name in _FIRST_FIVE))
        return Reply(text, title="Knightbot", buttons=in_rows(sections, 3))
    if name in _SECTIONS:
        text = lines(*entries(command for command in commands.values() if command.audience == _SECTIONS[name]))
        small_print = f"For more on one, try {spell('help tour')}."
        return Reply(text, title=_SECTIONS[name], small_print=small_print, buttons=[back])
    if name == "rules":
        kinds = [Button(kind.capitalize(), f"help:{kind}") for kind in KINDS]
        return Reply(explainers[name].text, title=explainers[name].title, buttons=[*in_rows(kinds, 3), back])
    practise = [command_button("Try one", f"practice {name} easy", primary=True)] if name in KINDS else []
    if name not in commands and name in explainers:
        return _explained(explainers[name], spell, practise + back)
    if name not in commands:
        with suggesting("help tour"):
            raise unknown_word(name, [*commands, *explainers])
    command = commands[name]
    as_a_puzzle = f"\nAs a puzzle: {explainers[name].text}" if name in explainers else ""
    options = [f"**{option}**: {meaning}." for option, meaning in command.options.items()]
    subcommands = entries(other for other in commands.values() if other.name.startswith(f"{name} "))
    text = lines(*map(spell, command.examples), *options, command.note, *subcommands, as_a_puzzle)
    return Reply(text, title=command.summary, buttons=[practise + back])


def _explained(explainer: Explainer, spell: Spelling, buttons: list[Button]) -> Reply:
    if not explainer.example:
        return Reply(explainer.text, title=explainer.title, buttons=[buttons])
    text = lines(explainer.text, f"Watch it work: {spell(explainer.example)}")
    watch = command_button("Watch", explainer.example, primary=True)
    return Reply(text, title=explainer.title, buttons=[[watch, *buttons]])


async def _help(ctx: Context, name: str) -> Reply:
    return replace(explain(ctx.services.registry, name, ctx.spell), private=True)


async def _press_help(ctx: Context, name: str) -> Reply:
    return await _help(ctx, read_name(name))


HELP = Command(
    CommandHelp(
        "help",
        "The rules, or more on one command",
        ("help rules", "help fork", "help tour"),
        options={"command": "A command, a kind of puzzle, or rules"},
        audience="More",
    ),
    read_name,
    _help,
    private=True,
)
FEATURE = Feature([HELP], {"help": Action(_press_help, takes=(str,), edits=True)})
