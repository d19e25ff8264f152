"""Reading a button's id, which is `action:arguments`. It comes from the user's client, so nothing in it is trusted."""

from collections.abc import Collection
from typing import TypeVar

from bot.core.context import Context
from bot.core.replies import Button
from bot.errors import UserError

T = TypeVar("T", bound=str)

_CONFIRM_SECONDS = 600


def dead_button() -> UserError:
    return UserError("That button no longer works.")


def read_ids(arguments: str, count: int) -> tuple[list[int], str]:
    """Split off the numbers that a button's arguments start with, and keep the rest."""
    parts = arguments.split(":", count)
    if len(parts) < count or not all(part.isascii() and part.isdigit() and len(part) <= 19 for part in parts[:count]):
        raise dead_button()
    numbers = [int(part) for part in parts[:count]]
    if max(numbers) >= 1 << 63:  # more than SQLite or Discord would ever give
        raise dead_button()
    return numbers, "".join(parts[count:])


def read_choice(argument: str, choices: Collection[T]) -> T:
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
    return Button(label, f"{action}:{ctx.user_id}:{ctx.now()}")


def check_confirmation(ctx: Context, arguments: str, command: str) -> int:
    """Check that a confirmation is the caller's own and still fresh, and give the time at which it was asked for."""
    (user_id, asked_at), _ = read_ids(arguments, 2)
    if user_id != ctx.user_id:
        raise UserError("That button is someone else's.", command)
    if abs(ctx.now() - asked_at) > _CONFIRM_SECONDS:
        raise UserError("That confirmation has expired, so nothing was changed.", command)
    return asked_at
