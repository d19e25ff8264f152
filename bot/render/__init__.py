"""Replies that show a board, as text or as a picture."""

from bot.position import Diagram
from bot.render.text import board_text, legend
from bot.replies import Reply


def with_board(text: str, diagram: Diagram) -> Reply:
    return Reply("\n".join(filter(None, (text, legend(diagram)))), board_text(diagram))


def with_picture(text: str, diagram: Diagram, *, animate: bool = False) -> Reply:
    from bot.render.pictures import picture  # Pillow is slow to import, and most runs never need it

    text = "\n".join(filter(None, (text, legend(diagram, letters=False))))
    return Reply(text, board_text(diagram), attachment=picture(diagram, Reply(text).plain, animate=animate))
