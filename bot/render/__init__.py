"""Replies that show a board, as text or as a picture."""

from functools import partial
from typing import Literal

from bot.core.position import Diagram
from bot.core.replies import Attachment, Reply
from bot.core.wording import lines, unmarked
from bot.render.text import board_text, legend

Show = Literal["picture", "animate"] | None


def with_board(text: str, diagram: Diagram, show: Show = None) -> Reply:
    """A picture is left for `Reply.painted` to draw, so that this stays quick."""
    text = lines(text, legend(diagram, letters=not show))
    painter = partial(_paint, diagram, unmarked(text), show == "animate") if show else None
    return Reply(text, board_text(diagram), painter=painter)


def _paint(diagram: Diagram, description: str, animate: bool) -> Attachment:
    from bot.render.pictures import picture  # Pillow is slow to import, and most runs never need it

    return picture(diagram, description, animate=animate)
