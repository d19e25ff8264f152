"""Every chat command and button by name, and the one boundary that turns their errors into replies."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.commands import daily, play, practice, standings
from bot.commands.check import check
from bot.commands.context import Caller, Services, dead_button
from bot.commands.help import explain
from bot.commands.puzzles import CHAT_MAX_SIDE, is_slow, read_puzzle, solve
from bot.commands.questions import PICTURES_ARE_BUSY
from bot.daily import rounds
from bot.replies import Reply, UserError
from bot.store import drills
from bot.store.database import StorageError
from bot.workers import Busy

log = logging.getLogger(__name__)

Command = Callable[[Services, Caller, str], Awaitable[Reply]]


async def _puzzle(command: str, services: Services, caller: Caller, text: str) -> Reply:
    request = read_puzzle(command, text, CHAT_MAX_SIDE, services.rng)
    with suppress(StorageError):  # a route needs no database, so trouble there must not withhold it
        await daily.refuse_spoilers(services, caller, request)
    if not is_slow(request):
        return solve(request)
    try:
        return await services.workers.run(partial(solve, request))
    except Busy:
        if is_slow(as_text := replace(request, show=None)):
            raise
        return solve(as_text).with_note(PICTURES_ARE_BUSY)


async def _check(services: Services, caller: Caller, text: str) -> Reply:
    return await services.workers.run(partial(check, text, CHAT_MAX_SIDE))


async def _answer(services: Services, caller: Caller, text: str) -> Reply:
    """While a practice question is open, only an answer that names its question goes to the daily quiz."""
    db, now = services.database.reader, services.now()
    if daily.names_a_question(text) or not (drill := await drills.current(db, caller.user_id, caller.club_id, now)):
        return await daily.answer_command(services, caller, text)
    quiz = await rounds.open_quiz(db, caller.club_id, now)
    if quiz and (caller.heard_by_others or quiz.opened_at > drill.asked_at):  # a public verdict could spoil the quiz
        raise UserError("Is that for practice or for the daily quiz? Try `!practice 4` or `!answer q1 4`.")
    return await practice.answer_command(services, caller, text)


async def _help(services: Services, caller: Caller, text: str) -> Reply:
    return explain(text)


async def _show(show: str, services: Services, caller: Caller, words: str) -> Reply:
    command, _, text = words.partition(" ")
    if command not in ("knight", "map", "tour"):
        raise UserError(f"That request is too long for a button. Send it again with `{show}` at the end.")
    return await _puzzle(command, services, caller, f"{text} {show}")


COMMANDS: dict[str, Command] = {
    "knight": partial(_puzzle, "knight"),
    "map": partial(_puzzle, "map"),
    "tour": partial(_puzzle, "tour"),
    "check": _check,
    "quiz": daily.quiz_command,
    "answer": _answer,
    "practice": practice.practice_command,
    "play": play.play_command,
    "leaderboard": standings.leaderboard,
    "stats": standings.stats,
    "forgetme": standings.forget_me,
    "help": _help,
}
_BUTTONS: dict[str, Command] = {
    "picture": partial(_show, "picture"),
    "animate": partial(_show, "animate"),
    "quiz": daily.press_play,
    "post": daily.press_play,
    "guess": daily.press_guess,
    "route": daily.press_route,
    "diagram": daily.press_diagram,
    "verdict": daily.press_verdict,
    "score": daily.press_score,
    "reveal": daily.press_score,
    "forget": standings.press_forget,
    "drill": practice.press_answer,
    "drillroute": practice.press_route,
    "drillhint": practice.press_hint,
    "drillskip": practice.press_give_up,
    "drillpicture": practice.press_picture,
    "move": play.press_move,
    "solver": play.press_solver,
}


async def press(services: Services, caller: Caller, button_id: str) -> Reply:
    """A button's id is `action:arguments`. It comes from the user's client, so each action checks its arguments."""
    action, _, arguments = button_id.partition(":")
    if action not in _BUTTONS:
        raise dead_button()
    return await _BUTTONS[action](services, caller, arguments)


async def guarded(work: Awaitable[Reply]) -> Reply:
    try:
        return await work
    except Exception as error:
        return error_reply(error)


def error_reply(error: BaseException) -> Reply:
    """A mistake gets its line; anything else gets an apology, and a traceback in the log."""
    if isinstance(error, UserError):
        return Reply(str(error), private=True)
    if isinstance(error, StorageError):
        log.error("A command could not use the database: %s", error)
        return Reply("Sorry, I could not use my database, so that was not saved. Please try again.", private=True)
    log.error("A command failed", exc_info=error)
    return Reply("Sorry, that went wrong on my side. Please try again.", private=True)
