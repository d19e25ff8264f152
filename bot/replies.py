"""What commands give back. Text is Discord's Markdown, which the terminal strips."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

MESSAGE_LIMIT = 2000
BUTTON_ID_LIMIT = 100
BUTTONS_IN_A_ROW = 5


class UserError(Exception):
    """A mistake that the user can mend. The message is the whole reply: one line that names the cause."""


class Failure(Exception):
    """The program cannot go on. The message tells whoever runs it how to mend that."""


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    primary: bool = False


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes
    alt_text: str


@dataclass(frozen=True)
class Form:
    """Asks for one line of text, which comes back with `id` as a button press does."""

    id: str
    title: str
    label: str
    placeholder: str


@dataclass(frozen=True)
class Reply:
    text: str
    board: str = ""
    buttons: Sequence[Sequence[Button]] = ()
    attachment: Attachment | None = None
    private: bool = False  # where the platform can: slash commands and buttons
    edits: bool = False  # replaces the message whose button was pressed
    form: Form | None = None
    footer: str = ""  # below the board

    @property
    def markdown(self) -> str:
        return self._joined(self.text, f"```\n{self.board}\n```")

    @property
    def plain(self) -> str:
        return self._joined(re.sub(r"`|\|\||\*\*", "", self.text), self.board)

    def _joined(self, text: str, board: str) -> str:
        """An attachment stands in for the board."""
        return "\n".join(filter(None, (text, board if self.board and not self.attachment else "", self.footer)))

    def with_note(self, note: str) -> "Reply":
        return replace(self, text=f"{self.text}\n{note}")

    def fitted(self, *, can_attach: bool = True) -> "Reply":
        """The reply as one message. What is too long goes whole into a text file, if files are allowed."""
        reply = self
        if len(self.markdown) > MESSAGE_LIMIT:
            file = Attachment("board.txt", f"{self.plain}\n".encode(), "The whole reply, as text")
            reply = replace(self._abridged(), attachment=self.attachment or file)
        if can_attach or not reply.attachment:
            return reply
        note = "I need the Attach Files permission here to send the rest."
        bare = replace(reply._abridged(), attachment=None).with_note(note)
        return bare if len(bare.markdown) <= MESSAGE_LIMIT else replace(bare, board="")

    def _abridged(self) -> "Reply":
        """Without a long list of moves, and with room left for a note."""
        lines = [line for line in self.text.splitlines() if len(line) <= MESSAGE_LIMIT // 3]
        return replace(self, text="\n".join(lines)[: MESSAGE_LIMIT - 100])


@contextmanager
def suggesting(example: str) -> Iterator[None]:
    """End any UserError raised inside with an example that works."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{error} Try `{example}`.") from None


def in_rows(buttons: Sequence[Button]) -> list[Sequence[Button]]:
    return [buttons[index : index + BUTTONS_IN_A_ROW] for index in range(0, len(buttons), BUTTONS_IN_A_ROW)]


def quoted(text: str) -> str:
    """A short echo of the user's text that cannot ping, link or format."""
    safe = " ".join("".join(c if c.isalnum() or c in "+-" else " " for c in text[:200]).split())
    if not safe:
        return f"the {unicodedata.name(text[0], 'unknown').lower()[:40]} character" if text else "nothing"
    return f'"{safe[:20]}{"…" if len(safe) > 20 else ""}"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], limit: int = 12, last: str = "and") -> str:
    """'a, b and c', or 'a, b and 9 more'."""
    names = [*names[:limit], f"{len(names) - limit:,} more"] if len(names) > limit else names
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)
