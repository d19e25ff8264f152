"""What every setting of a club has, and the simplest kind: a choice among some words."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal

from bot.core.context import Context
from bot.core.replies import Button
from bot.notation.words import Words


class Setting(ABC):
    """One setting's name and help, how it is read and how it is shown."""

    name: ClassVar[str]  # as it is typed, and as its slash option is called
    column: ClassVar[str]  # its field in Preferences
    help: ClassVar[str]
    choices: ClassVar[Sequence[str]] = ()  # each of which may be typed without the name, as in `settings easy`
    option: ClassVar[Literal["text", "role"]] = "text"  # what its slash option takes, if it has no choices
    is_for_servers: ClassVar[bool] = False

    def read(self, text: str) -> str:
        """Check the typed words, and give them as the slash option would. Raises UserError."""
        if not self.choices:
            return text
        words = Words(text)
        choice = words.choice(self.choices)
        words.finish()
        return choice or ""

    def value(self, ctx: Context, text: str) -> object:
        """Give what to store for those words. Raises UserError if this club cannot have it."""
        return text

    @abstractmethod
    def shown(self, ctx: Context) -> str:
        """Give the setting's line in `!settings`."""

    def consequences(self, ctx: Context) -> list[str]:
        """Say what follows from a change that has just been saved."""
        return []

    def offers(self) -> list[str]:
        """List commands to offer as buttons, when the setting is named with no value."""
        return []

    def own_choice(self, text: str) -> list[Button]:
        """Give a button with which a member who may not change the setting makes that choice for themselves."""
        return []
