"""How a question is put to a player, in the daily quiz and in practice alike."""

from dataclasses import replace
from functools import partial

from bot.commands.context import Services
from bot.quiz.questions import MOST_MOVES, Question
from bot.render import with_board, with_picture
from bot.replies import Button, Form, Reply
from bot.workers import Busy

ROUTE_LABEL = "Give the route"
PICTURES_ARE_BUSY = "Too many pictures are being drawn just now, so here it is as text."


def number_buttons(id_start: str) -> list[Button]:
    return [Button(str(moves), f"{id_start}:{moves}") for moves in range(1, MOST_MOVES + 1)]


def route_button(button_id: str) -> Button:
    return Button(ROUTE_LABEL, button_id, primary=True)


def route_form(form_id: str, question: Question) -> Reply:
    label = f"Your route {question.journey}"
    form = Form(form_id, ROUTE_LABEL, label, "each square in turn, with spaces between")
    return Reply("That took me too long. Press the button again.", private=True, form=form)  # shown if the form is late


async def question_picture(services: Services, question: Question) -> Reply:
    text = f"The question is {question.journey}. {question.setting}"
    try:
        reply = await services.workers.run(partial(with_picture, text, question.diagram))
    except Busy:
        reply = with_board(text, question.diagram).with_note(PICTURES_ARE_BUSY)
    return replace(reply, private=True)
