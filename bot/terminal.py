"""`knightbot chat`: the chat commands at a prompt, or from a pipe."""

import asyncio
import re
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from datetime import datetime
from itertools import takewhile

from bot.commands.chat import COMMANDS, guarded, press
from bot.commands.context import Caller, Services, open_services
from bot.commands.questions import ROUTE_LABEL
from bot.config import Settings
from bot.notation.words import is_square, normalise, split_words, unknown_word
from bot.render.files import save
from bot.replies import Button, Reply, UserError
from bot.textfile import read_lines

PLAYER = Caller(user_id=0)  # no Discord user has this id


class Conversation:
    """Answers lines, remembering the last buttons so that typing a label presses one."""

    def __init__(self, services: Services, prefix: str = "!") -> None:
        self._services, self._prefix = services, prefix
        self._buttons: dict[str, Button] = {}

    async def answer(self, line: str) -> str:
        reply = await guarded(self._reply_and_save(normalise(line).strip()))
        if reply.form:
            return f"{reply.form.label} ({reply.form.placeholder}):"
        lines = [self._in_words(reply.plain)]
        if reply.buttons:
            self._buttons = {button.label.lower(): button for row in reply.buttons for button in row}
            lines.append(f"[type: {' | '.join(self._buttons)}]")
        return "\n".join(lines)

    async def _reply_and_save(self, line: str) -> Reply:
        reply = await self._reply(line)
        return reply.with_note(f"Saved to {save(reply.attachment)}") if reply.attachment else reply

    async def _reply(self, line: str) -> Reply:
        if button := self._buttons.get(line.lower()):
            return await press(self._services, PLAYER, button.id)
        name, text = self.split(line)
        if name in COMMANDS:
            return await COMMANDS[name](self._services, PLAYER, text)
        if (button := self._buttons.get(ROUTE_LABEL.lower())) and any(map(is_square, split_words(line))):
            opened = await press(self._services, PLAYER, button.id)
            return await press(self._services, PLAYER, f"{opened.form.id}:{line}") if opened.form else opened
        raise UserError(f"{unknown_word(name or line, [*COMMANDS, *self._buttons])} Try `!help`.")

    def split(self, line: str) -> tuple[str, str]:
        """The command's name, and the rest."""
        name, *text = line.removeprefix(self._prefix).lstrip("!/").split(maxsplit=1) or [""]
        return name.lower(), "".join(text)

    def _in_words(self, text: str) -> str:
        """Spell out the markup that Discord's app would draw."""
        zone = self._services.zone
        text = re.sub(r"<t:(\d+):\w>", lambda m: f"{datetime.fromtimestamp(int(m[1]), zone):%a %d %b %H:%M %Z}", text)
        return text.replace(f"<@{PLAYER.user_id}>", "You").removeprefix("You: ")


def chat(settings: Settings) -> None:
    # Input is read on the main thread, between runs of the loop: a thread blocked in input() would survive Ctrl-C.
    with asyncio.Runner() as runner, suppress(KeyboardInterrupt):
        stack = AsyncExitStack()
        try:
            services = runner.run(stack.enter_async_context(open_services(settings, processes=0)))
            conversation = Conversation(services, settings.prefix)
            lines = _typed_lines() if sys.stdin.isatty() else read_lines(sys.stdin.buffer)
            for line in filter(str.strip, lines):
                name, text = conversation.split(line.strip())
                if name in ("quit", "exit"):
                    break
                if name == "check" and text in ("", "```"):
                    line = "\n".join([line, *_pasted_grid(lines)])
                print(runner.run(conversation.answer(line)), end="\n\n", flush=True)
        finally:
            runner.run(stack.aclose())


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):  # Windows has no readline, and its console edits lines itself
        import readline  # noqa: F401
    print("Knightbot. Try knight a1 h8, tour d4, quiz or help. Leave with quit.")
    with suppress(EOFError):
        while True:
            yield input("> ")


def _pasted_grid(lines: Iterator[str]) -> list[str]:
    if sys.stdin.isatty():
        print("Paste the grid, then an empty line.")
    return list(takewhile(lambda line: line.strip() not in ("", "```"), lines))
