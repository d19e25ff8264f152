"""The `knightbot` command. Each action imports what it needs when it runs, so that one-off answers start quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from bot.replies import Failure, UserError
from bot.textfile import decode, read_chunks
from bot.topics import OPTIONS, TOPICS
from engine import MAX_SIDE

_CHECK_LIMIT_MB = 32


def main(arguments: Sequence[str] | None = None) -> int:
    """0 for an answer, 2 for bad input, 1 for a failure."""
    parser = _parser()
    options, strays = parser.parse_known_args(arguments)
    if strays and "words" not in options:
        parser.error(f"unrecognized arguments: {' '.join(strays)}")
    if flags := [word for word in strays if word.startswith("--")]:
        parser.error(f"unknown flag {flags[0]}; options are plain words, as in: knightbot tour d4 closed")
    if strays:  # argparse leaves over the words that follow a flag
        options.words += strays
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe may have no arrow in its code page
    try:
        options.action(options)
        sys.stdout.flush()
    except (UserError, Failure) as error:
        print(str(error).replace("`!", "`knightbot ").replace("`", ""), file=sys.stderr)
        return 2 if isinstance(error, UserError) else 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
    except OSError as error:
        print(f"knightbot: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="knightbot", description="Knight puzzles, on Discord and in a terminal.")
    config_help = "the settings file (default: ./config.toml, if it exists)"
    parser.add_argument("--config", type=Path, metavar="FILE", help=config_help)
    parser.set_defaults(action=lambda _: parser.print_help())
    actions = parser.add_subparsers(dest="name", metavar="COMMAND")
    parsers = {}
    for name, action, summary in (
        ("chat", _chat, "Use every chat command in this terminal"),
        ("run", _run, "Start the Discord bot"),
        ("knight", _puzzle, TOPICS["knight"].summary),
        ("map", _puzzle, TOPICS["map"].summary),
        ("tour", _puzzle, TOPICS["tour"].summary),
        ("check", _check, TOPICS["check"].summary),
        ("uva439", _uva439, "Solve the judge's problem UVa 439, Knight Moves"),
        ("doctor", _doctor, "Check the settings, the database and the login"),
        ("backup", _backup, "Copy the database, even while the bot runs"),
    ):
        parsers[name] = sub = actions.add_parser(
            name, help=summary, description=summary, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        sub.set_defaults(action=action)
        sub.add_argument("--config", type=Path, metavar="FILE", default=argparse.SUPPRESS, help=config_help)
        if topic := TOPICS.get(name):
            sub.add_argument("words", nargs="*", help="as in chat" + ", or a file, or stdin" * (action is _check))
            examples = [f"knightbot {example[1:]}" for example in topic.examples]
            sub.epilog = "\n".join([*examples, "", *(f"{option}: {OPTIONS[option]}" for option in topic.options)])
        if action is _puzzle:
            sub.add_argument("--output", type=Path, metavar="FILE", help="save a picture (.png) or animation (.gif)")
    parsers["uva439"].add_argument("file", nargs="?", default="-", metavar="FILE", help="default: stdin")
    parsers["backup"].add_argument("file", type=Path, metavar="FILE", help="a file that does not exist yet")
    return parser


def _chat(options: argparse.Namespace) -> None:
    from bot.config import load_settings
    from bot.terminal import chat

    chat(load_settings(options.config))


def _run(options: argparse.Namespace) -> None:
    from bot.config import load_settings
    from bot.discord_app.launch import run

    run(load_settings(options.config))


def _doctor(options: argparse.Namespace) -> None:
    from bot.doctor import doctor

    doctor(options.config)


def _backup(options: argparse.Namespace) -> None:
    from bot.config import load_settings
    from bot.store.files import back_up

    if options.file.exists():
        raise UserError(f"{options.file} exists already, and a backup never overwrites. Choose a new name.")
    back_up(load_settings(options.config).database, options.file)
    print(f"Saved to {options.file.resolve()}")


def _puzzle(options: argparse.Namespace) -> None:
    from random import SystemRandom

    from bot.commands.puzzles import read_puzzle, solve
    from bot.render.files import save

    text, output = " ".join(options.words), options.output
    if output:
        if output.suffix.lower() not in (".png", ".gif"):
            raise UserError(f"--output takes a file ending in .png or .gif, not {output.name}.")
        text += " animate" if output.suffix.lower() == ".gif" else " picture"
    reply = solve(read_puzzle(options.name, text, MAX_SIDE, SystemRandom()))
    print(reply.plain.replace("works: !", "works: knightbot "))
    if reply.attachment:
        print(f"Saved to {save(reply.attachment, output)}")


def _check(options: argparse.Namespace) -> None:
    from bot.commands.check import check

    text = " ".join(options.words)
    first, *others = options.words or ["-"]
    names_a_file = len(first) < 255 and (Path(first).exists() or Path(first).suffix[1:].isalpha())
    if first == "-" or names_a_file:
        if first == "-" and sys.stdin.isatty():
            print("Paste a route or a grid, then end the input with Ctrl-D (Ctrl-Z on Windows).", file=sys.stderr)
        with _open(first) as stream:
            data = stream.read((_CHECK_LIMIT_MB << 20) + 1)
        if len(data) > _CHECK_LIMIT_MB << 20:
            raise UserError(f"The input is over {_CHECK_LIMIT_MB} MB, which is more than the largest tour needs.")
        text = f"{decode(data)}\n{' '.join(others)}"
    print(check(text, MAX_SIDE).plain)


def _uva439(options: argparse.Namespace) -> None:
    from bot.uva439 import answers

    with _open(options.file) as stream:
        for output in answers(read_chunks(stream)):
            sys.stdout.buffer.write(output)  # as bytes, so that Windows adds no carriage returns
            sys.stdout.buffer.flush()


def _open(name: str) -> AbstractContextManager[BinaryIO]:
    try:
        return nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb")
    except OSError as error:
        raise UserError(f"Cannot read {name}: {error.strerror}.") from None
