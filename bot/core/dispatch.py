"""From a front end to a command or a button, through the one boundary that turns errors into replies."""

import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from bot.core import attention, preferences
from bot.core.buttons import dead_button, read_arguments
from bot.core.context import Caller, Context, Services
from bot.core.preferences import Preferences
from bot.core.registry import Command, Registry
from bot.core.replies import Button, Reply, command_button, in_rows
from bot.core.vocabulary import OTHER_NAMES
from bot.core.workers import Busy
from bot.errors import UserError, suggesting
from bot.language import _, speaking
from bot.store.database import StorageError

log = logging.getLogger(__name__)

Work = Callable[[Context], Awaitable[Reply]]

PICTURES_ARE_BUSY = _("Too many pictures are being drawn just now, so here it is as text.")
LONGEST_TEXT_ON_THE_LOOP = 500  # characters; a worker reads anything longer, such as a whole game
_LONGEST_OFFER = 80  # Discord's limit for a label
_LONGEST_NAME = max(len(name.split()) for name in OTHER_NAMES)
_FIRST_WORD = re.compile(r"\s*(\S*)\s?(.*)", re.DOTALL)
_FIRST_LETTERS = re.compile(r"""[\s"'`*]*([A-Za-z]+)(?![^\s"'`*.,:!?])\S*(.*)""", re.DOTALL)


async def club_preferences(services: Services, club_id: int) -> Preferences:
    """Give a club's settings from the cache, or the defaults if the database cannot be read."""
    try:
        return await services.database.read_memoized(preferences.of_club, club_id)
    except StorageError:  # a route needs no database, so trouble there must not withhold it
        return Preferences()


async def context_for(services: Services, caller: Caller) -> Context:
    """Make the context of a command that arrives now."""
    arrived = services.clock()
    return Context(services, caller, await club_preferences(services, caller.club_id), arrived)


def first_word(line: str) -> tuple[str, str]:
    """Split off the first word, lower-cased, and keep the rest as typed."""
    match = _FIRST_WORD.fullmatch(line)
    assert match
    return match[1].lower(), match[2]


def find_command(registry: Registry, line: str) -> tuple[Command[Any] | None, str]:
    """Find the command that a line names, by its own name or another, and give it with its words."""
    name, text = first_word(_in_our_words(line))
    if text.strip().lower() in ("help", "?") and (name in registry.commands or name in registry.aliases):
        return registry.commands["help"], name
    if (second := _FIRST_LETTERS.match(text)) and (subcommand := registry.commands.get(f"{name} {second[1].lower()}")):
        return subcommand, second[2]
    return registry.commands.get(name) or registry.aliases.get(name), text


def _in_our_words(line: str) -> str:
    """Put the command's own name in place of any other name that a line begins with."""
    for count in range(_LONGEST_NAME, 0, -1):
        words = line.split(maxsplit=count)
        if name := OTHER_NAMES.get(" ".join(words[:count]).lower().rstrip("?!.,")):
            return " ".join([name, *words[count:]])
    return line


def begins_with_own_name(registry: Registry, line: str) -> bool:
    """Say whether a line's first word is a command's own name, as against one that other bots often have."""
    name, _text = first_word(line)
    return name in registry.commands or name in registry.aliases


def is_welcome(ctx: Context, command: Command[Any] | None) -> bool:
    """Say whether the server lets the command be used in this channel."""
    chosen = ctx.preferences.channel_ids
    caller = ctx.caller
    return not chosen or caller.channel_id in chosen or caller.parent_id in chosen or bool(command and command.anywhere)


async def run_typed(command: Command[Any], text: str, ctx: Context) -> Reply:
    """Read a command's typed words and run it. A mistake in them ends with an example, and a slip gets a button."""
    try:
        with suggesting(command.topic.examples[0]):
            is_long = len(text) > LONGEST_TEXT_ON_THE_LOOP
            request = await ctx.in_worker(partial(command.read, text), quick=True) if is_long else command.read(text)
        return await command.run(ctx, request)
    except UserError as error:
        if error.slip and not command.secret:
            error.offers = _mended(ctx.services.registry, command, text.strip(), *error.slip)
        raise


def _mended(registry: Registry, command: Command[Any], text: str, typed: str, meant: str) -> list[str]:
    """List what may have been meant: the line with a word put right or left out, or as a subcommand's; then help."""
    name = command.topic.name
    mended, count = re.subn(rf"(?i)(?<!\w){re.escape(typed)}(?!\w) ?", f"{meant} " if meant else "", text, count=1)
    offers = []
    if len(text) <= _LONGEST_OFFER:
        subcommands = [other for other in registry.commands.values() if other.topic.name.startswith(f"{name} ")]
        offers = [f"{other.topic.name} {text}" for other in subcommands if not meant and _can_read(other, text)]
        if count and (meant or _can_read(command, mended)):
            offers.append(f"{name} {mended}".strip())
    return [*offers[:2], f"help {name}"]


def _can_read(command: Command[Any], text: str) -> bool:
    try:
        command.read(text)
    except UserError:
        return False
    return True


def refusal_for(error: UserError, ctx: Context) -> Reply:
    """Make the reply to a mistake, with a button for each command that it offers and that fits one."""
    offers = [line for line in error.offers if len(line) <= _LONGEST_OFFER and line.isprintable()]
    buttons = [command_button(line, line, primary=line == offers[0], private=False) for line in offers]
    return Reply(error.worded(ctx.spell), buttons=in_rows(buttons, 3), private=True, refusal=True)


async def press(button_id: str, ctx: Context) -> Reply:
    """Do what a button's id says. Three actions belong to no feature: see `command_button` and `more_button`."""
    action, _colon, arguments = button_id.partition(":")
    if action in ("run", "peek"):
        command, text = find_command(ctx.services.registry, arguments)
        if not command:
            raise dead_button()
        if action == "run":
            return await run_typed(command, text, ctx)
        ctx.caller = replace(ctx.caller, expects_privacy=True)
        return replace(await run_typed(command, text, ctx), private=True)
    if action == "more":
        reply = await press(arguments, ctx)
        back = Button(_("Back"), arguments, primary=True)
        return replace(reply, buttons=[[back], *reply.folded]) if reply.folded else reply
    if action not in ctx.services.registry.buttons:
        raise dead_button()
    declared = ctx.services.registry.buttons[action]
    reply = await declared.run(ctx, *read_arguments(arguments, declared.takes))
    return replace(reply, edits=True) if declared.edits and not reply.refusal and not reply.form else reply


async def guarded(ctx: Context, work: Work) -> Reply:
    """Run a command, and give its reply ready to send.

    Who will read a reply is known only once it is made. So it is made in the likelier language, and then said again.
    """
    with speaking(await ctx.language_for(private=ctx.caller.expects_privacy)):
        reply = await _outcome(ctx, work)
    return await ready_to_send(ctx, reply)


async def _outcome(ctx: Context, work: Work) -> Reply:
    """Run a command. A mistake gets its own line; anything else gets an apology, and a traceback in the log."""
    try:
        return await work(ctx)
    except UserError as error:
        return refusal_for(error, ctx)
    except StorageError as error:
        log.error("A command could not use the database: %s", error)
        apology = _("Sorry, I could not use my database, so that was not saved. Please try again.")
    except Exception:
        log.exception("A command failed")
        apology = _("Sorry, that went wrong on my side. Please try again.")
    return Reply(
        _("That is saved, but I could not show you the result. Sorry.") if ctx.saved else apology, private=True
    )


async def ready_to_send(ctx: Context, reply: Reply) -> Reply:
    """Note the question that a reply shows, put it into its readers' language, and draw its picture."""
    try:
        await attention.note_reply(ctx, reply)
    except StorageError as error:
        log.error("Could not note which question was shown: %s", error)
    is_private = reply.private or reply.form is not None
    if reply.edits and ctx.caller.message_id:
        is_private = ctx.caller.on_private_message
    with speaking(reply.language or await ctx.language_for(private=is_private)):
        return await render_picture(ctx.services, reply.reworded(), ctx.user_id, ctx.club_id)


async def for_club(services: Services, club_id: int, reply: Reply, *, turn: int | None = None) -> Reply:
    """Make a job's message ready to post. Its picture waits its turn under the club's id, unless another is given."""
    with speaking(services.language_of(await club_preferences(services, club_id))):
        return await render_picture(services, reply.reworded(), turn or club_id, club_id)


async def render_picture(services: Services, reply: Reply, user_id: int, club_id: int) -> Reply:
    """Draw a reply's picture in a worker. What it reports may be saved already, so on trouble it goes as text."""
    if not reply.show:
        return reply
    try:
        return await services.quick_workers.run(reply.render_picture, user_id, club_id)
    except Busy:
        return replace(reply, show=None).with_note(PICTURES_ARE_BUSY)
    except Exception:
        log.exception("Could not draw a picture")
        return replace(reply, show=None)
