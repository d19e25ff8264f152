"""What commands give back. Text is Discord's Markdown, which the terminal strips."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.core.wording import lines, unmarked

MESSAGE_LIMIT = 2000
BUTTON_ID_LIMIT = 100
BUTTONS_IN_A_ROW = 5
UPLOAD_LIMIT = (10 << 20) - 10_000  # Discord's limit is on the whole request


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
    """Asks for one line of text, which comes back on the end of `id` as a button press does."""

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
    painter: Callable[[], Attachment] | None = None  # a picture that is yet to be drawn, outside any transaction
    answer_id: str = ""  # it shows a question, and a typed answer goes on the end of this id
    ends_questions: bool = False  # it leaves its member with no question to answer
    role_id: int | None = None  # the one role that it pings
    refusal: bool = False  # it names a mistake, and nothing was done
    file_name: str = "board.txt"  # for the whole reply, if it is too long for a message

    @property
    def pings(self) -> bool:
        return self.role_id is not None

    @property
    def markdown(self) -> str:
        ping = f"<@&{self.role_id}> " if self.role_id else ""
        return lines(ping + self.text, f"```\n{self.board}\n```" if self._shows_board else "", self.footer)

    @property
    def plain(self) -> str:
        return lines(unmarked(self.text), self.board if self._shows_board else "", unmarked(self.footer))

    @property
    def _shows_board(self) -> bool:
        """An attachment stands in for the board."""
        return bool(self.board) and not self.attachment

    def with_note(self, note: str) -> "Reply":
        return replace(self, text=lines(self.text, note))

    def with_lead(self, news: str) -> "Reply":
        return replace(self, text=lines(news, self.text))

    def painted(self) -> "Reply":
        return replace(self, attachment=self.painter(), painter=None) if self.painter else self

    def fitted(self, *, can_attach: bool = True, upload_limit: int = UPLOAD_LIMIT) -> "Reply":
        """Give the reply as one message. What is too long goes whole into a text file, if files are allowed."""
        reply = self
        if len(self.markdown) > MESSAGE_LIMIT:
            file = Attachment(self.file_name, f"{self.plain}\n".encode(), "The whole reply, as text")
            reply = replace(self._abridged(), attachment=self.attachment or file)
        if not reply.attachment or (can_attach and len(reply.attachment.data) <= upload_limit):
            return reply
        note = "I need the Attach Files permission here to send the rest."
        if can_attach:
            note = "The rest is more than Discord lets me upload."
        bare = replace(reply._abridged(), attachment=None).with_note(note)
        return bare if len(bare.markdown) <= MESSAGE_LIMIT else replace(bare, board="")

    def _abridged(self) -> "Reply":
        """Keep the whole lines that fit, less any long list of moves, and leave room for a note."""
        room = MESSAGE_LIMIT - 100 - len(self.footer)
        kept = []
        for line in self.text.splitlines():
            if len(line) > MESSAGE_LIMIT // 3:
                continue
            room -= len(line) + 1
            if room < 0:
                break
            kept.append(line)
        return replace(self, text="\n".join(kept))


def in_rows(buttons: Sequence[Button]) -> list[Sequence[Button]]:
    return [buttons[index : index + BUTTONS_IN_A_ROW] for index in range(0, len(buttons), BUTTONS_IN_A_ROW)]
