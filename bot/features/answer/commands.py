"""`!answer`."""

import re
from dataclasses import dataclass, replace

from bot.core.command_help import CommandHelp
from bot.core.context import Context
from bot.core.dispatch import press
from bot.core.registry import Command, Feature
from bot.core.replies import Reply, button_rows
from bot.errors import UserError
from bot.features.answer import typed_buttons
from bot.features.answer.evidence import IN_DOUBT, other_question
from bot.language import _
from bot.notation.words import normalise

_QUESTION_NUMBER = re.compile(r"(?i)(?<![a-z\d])q(?:uestion)? ?(\d{1,9})(?!\d)[.:)]?")


@dataclass(frozen=True)
class TypedAnswer:
    """The words of `!answer`, and the question that they name."""

    text: str
    question: int | None = None


def read_typed_answer(text: str, question: int | None = None) -> TypedAnswer:
    """Take a question's number, such as q2, out of the words of an answer."""
    text = normalise(text)
    if not (match := _QUESTION_NUMBER.search(text)):
        return TypedAnswer(text, question)
    if question not in (None, int(match[1])):
        raise UserError(
            _("Is that for question {question} or question {number}?", question=question, number=int(match[1])),
            "answer q2 4",
        )
    return TypedAnswer(f"{text[: match.start()]} {text[match.end() :]}", int(match[1]))


async def _answer(ctx: Context, typed: TypedAnswer) -> Reply:
    """Give a typed answer to the quiz question that it names, or else to the one that its member plainly means."""
    if (word := typed.text.strip().lower()) in typed_buttons.LABELS:
        return await typed_buttons.press_by_word(ctx, word)
    [find_quiz] = [feature.todays_quiz for feature in ctx.services.registry.features if feature.todays_quiz]
    quiz = await find_quiz(ctx)
    other = await other_question(ctx, quiz) if typed.question is None else None
    if other == IN_DOUBT:
        return Reply(
            _("I cannot tell which question that is for, so it cost no attempt. Tap your answer under the question."),
            buttons=button_rows(await quiz.offers(typed.text)),
            private=True,
            refusal=True,
        )
    if other:
        return replace(await press(f"{other}:{typed.text}", ctx), edits=False)
    return await quiz.take(typed.text, typed.question)


ANSWER = Command(
    CommandHelp(
        "answer",
        _("Answer the quiz by typing"),
        ("answer 4", "answer q2 ||b3 c5 d7||"),
        options={
            "answer": _("A number of moves, or a route such as b3 c5 d7"),
            "question": _("Which question, 1 to 3 (typed: q2); the one that you are on if left out"),
        },
        note=_("One attempt a question. In a server, the Play button and `/answer` keep it private."),
        audience="Play",
    ),
    read_typed_answer,
    _answer,
    private=True,
    secret=True,
)
FEATURE = Feature([ANSWER])
