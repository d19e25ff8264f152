"""`knightbot chat`: the chat commands at a prompt, or from a pipe."""

import asyncio
import re
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from datetime import datetime
from functools import partial
from itertools import takewhile

from bot.app import REGISTRY, open_services
from bot.config import Settings
from bot.core.context import TERMINAL_USER, Caller, Context, Services
from bot.core.dispatch import context_for, find_command, first_word, guarded, press, run_typed
from bot.core.replies import Button, Reply
from bot.errors import UserError
from bot.notation.textfile import read_lines
from bot.notation.words import is_square, normalise, number_in, split_words, unknown_word
from bot.terminal.saving import save
from bot.wording import counted, listed


class Conversation:
    """Answers lines, remembering the last buttons so that typing a label presses one."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._buttons: dict[str, Button] = {}
        self._answer_id = ""

    async def answer(self, line: str) -> str:
        ctx = await context_for(self._services, Caller(TERMINAL_USER))
        reply = await guarded(ctx, partial(self._reply, normalise(line).strip()))
        if reply.form:
            return f"{reply.form.label} ({reply.form.placeholder}):"
        told = [self._in_words(reply.plain)]
        if reply.attachment:
            try:
                told.append(f"Saved to {save(reply.attachment)}")
            except UserError as error:
                told += [reply.board, str(error)]
        if reply.buttons:
            self._buttons = {button.label.lower(): button for row in reply.buttons for button in row}
            self._answer_id = reply.answer_id
            told.append(f"[type: {' | '.join(self._buttons)}]")
        return "\n".join(filter(None, told))

    async def _reply(self, line: str, ctx: Context) -> Reply:
        if button := self._buttons.get(line.lower()):
            return await press(button.id, ctx)
        registry = self._services.registry
        bare = without_prefix(line, ctx.spell.prefix, self._services.prefix)
        command, text = find_command(registry, bare)
        if command:
            return await run_typed(command, text, ctx)
        words = split_words(line)
        begins_as_answer = any(is_square(word) or number_in(word) is not None for word in words[:1])
        if self._answer_id and (begins_as_answer or any(map(is_square, words))):
            return await press(f"{self._answer_id}:{line}", ctx)
        if self._buttons and begins_as_answer:
            raise UserError(f"That is not on offer just now. Type {listed(list(self._buttons), last='or')}.")
        if len(begun := [b for label, b in self._buttons.items() if label.startswith(f"{line.lower()} ")]) == 1:
            return await press(begun[0].id, ctx)
        raise UserError(str(unknown_word(first_word(bare)[0] or line, [*registry.first_words, *self._buttons])), "help")

    def _in_words(self, text: str) -> str:
        """Spell out the markup that Discord's app would draw."""

        def when(stamp: re.Match[str]) -> str:
            if stamp[2] == "R":
                return f"in {counted(round(int(stamp[1]) - self._services.clock()), 'second')}"
            return f"{datetime.fromtimestamp(int(stamp[1]), self._services.zone):%a %d %b %H:%M %Z}"

        return re.sub(r"<t:(\d+):(\w)>", when, text).replace(f"<@{TERMINAL_USER}>", "You").removeprefix("You: ")


def without_prefix(line: str, *prefixes: str) -> str:
    """None is needed here, and a prefix made of letters must not bite into a command."""
    for prefix in prefixes:
        if line.startswith(prefix) and first_word(line)[0] not in (*REGISTRY.first_words, "quit", "exit"):
            return line.removeprefix(prefix).lstrip("!/")
    return line.lstrip("!/")


def chat(settings: Settings) -> None:
    # Input is read on the main thread, between runs of the loop: a thread blocked in input() would survive Ctrl-C.
    with asyncio.Runner() as runner, suppress(KeyboardInterrupt):
        stack = AsyncExitStack()
        try:
            services = runner.run(stack.enter_async_context(open_services(settings, processes=0)))
            conversation = Conversation(services)
            lines = _typed_lines() if sys.stdin.isatty() else read_lines(sys.stdin.buffer)
            for line in filter(str.strip, lines):
                name, text = first_word(without_prefix(line.strip(), services.prefix))
                if name in ("quit", "exit"):
                    break
                if (name, text.strip()) in (("check", ""), ("check", "```"), ("tour", "```")):
                    line = "\n".join([line, *_pasted_grid(lines)])
                print(runner.run(conversation.answer(line)), end="\n\n", flush=True)
        finally:
            runner.run(stack.aclose())


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):  # Windows has no readline, and its console edits lines itself
        import readline  # noqa: F401
    print("Knightbot. Try quiz, knight a1 h8, tour d4 or help. Leave with quit.")
    with suppress(EOFError):
        while True:
            yield input("> ")


def _pasted_grid(lines: Iterator[str]) -> list[str]:
    if sys.stdin.isatty():
        print("Paste the grid, then an empty line.")
    return list(takewhile(lambda line: line.strip() not in ("", "```"), lines))
