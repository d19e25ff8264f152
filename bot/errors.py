"""The two errors whose message is written for a person."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class UserError(Exception):
    """A mistake that the user can mend. Its reply is one line: the cause, then any command that it points to.

    Commands are kept apart from the cause, with no prefix, since each place spells them in its own way.
    """

    def __init__(self, cause: str, example: str = "", *, lead: str = "Try") -> None:
        super().__init__(cause)
        self.pointers = {lead: example} if example else {}
        self.slip: tuple[str, str] | None = None  # a word as it was typed, and any that was probably meant
        self.offers: list[str] = []  # commands to offer as buttons

    def worded(self, spell: Callable[[str], str]) -> str:
        return " ".join([str(self), *(f"{lead} {spell(command)}." for lead, command in self.pointers.items())]).strip()


class Failure(Exception):
    """The program cannot go on. The message tells whoever runs it how to mend that."""


@contextmanager
def suggesting(example: str) -> Iterator[None]:
    """End any UserError raised inside with an example that works, unless it has one."""
    try:
        yield
    except UserError as error:
        error.pointers.setdefault("Try", example)
        raise
