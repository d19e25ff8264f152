"""Reading a button's id, which is `action:arguments`. It comes from the user's client, so nothing in it is trusted."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from bot.core.context import Context
from bot.core.replies import Button
from bot.errors import UserError
from bot.language import _

T = TypeVar("T", bound=str)

_CONFIRM_SECONDS = 600
_LARGEST_ID = (1 << 63) - 1  # that SQLite or Discord would ever give


def dead_button() -> UserError:
    return UserError(_("That button no longer works."))


def read_arguments(arguments: str, takes: Sequence[type[int] | type[str]]) -> list[int | str]:
    """Read the numbers that an action takes, and the rest as text if it takes that too."""
    count = takes.count(int)
    parts = arguments.split(":", count)
    if len(parts) < count:
        raise dead_button()
    numbers = [_read_number(part) for part in parts[:count]]
    rest = "".join(parts[count:])
    return [*numbers, rest] if str in takes else [*numbers]


def _read_number(part: str) -> int:
    if not (part.isascii() and part.isdigit() and len(part) <= 19) or int(part) > _LARGEST_ID:
        raise dead_button()
    return int(part)


def read_choice(argument: str, choices: Collection[T]) -> T:
    """Give the choice that a button's argument names. Raises UserError if it names none."""
    for choice in choices:
        if choice == argument:
            return choice
    raise dead_button()


def check_same(found_id: int, id_in_button: str) -> None:
    """Check that a number found the very thing that a button was made for, since a restore can free a number.

    Buttons from before version 1.3 have only the number.
    """
    if id_in_button not in ("", str(found_id)):
        raise dead_button()


def confirm_button(ctx: Context, label: str, action: str) -> Button:
    """Make a button that only the caller can press, and only for ten minutes."""
    return Button(label, f"{action}:{ctx.user_id}:{ctx.now()}")


def check_confirmation(ctx: Context, arguments: str, command: str) -> int:
    """Check that a confirmation is the caller's own and still fresh, and give the time at which it was asked for."""
    user, _colon, time = arguments.partition(":")
    user_id, asked_at = _read_number(user), _read_number(time)
    if user_id != ctx.user_id:
        raise UserError(_("That button is someone else's."), command)
    if abs(ctx.now() - asked_at) > _CONFIRM_SECONDS:
        raise UserError(_("That confirmation has expired, so nothing was changed."), command)
    return asked_at
