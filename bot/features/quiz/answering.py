"""`!answer`: which question a typed answer is for, and what others may learn of it."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.core import attention
from bot.core.context import TERMINAL_USER, Context
from bot.core.dispatch import press
from bot.core.replies import Button, Reply
from bot.errors import UserError
from bot.features.quiz import quizzes
from bot.features.quiz.divisions import CLUB
from bot.features.quiz.quizzes import Quiz
from bot.features.quiz.sittings import QuizSitting
from bot.notation.words import is_square, normalise, split_words
from bot.puzzles import sets
from bot.puzzles.attempts import Answer

_QUESTION_NUMBER = re.compile(r"(?i)(?<![a-z\d])q(?:uestion)? ?(\d{1,9})(?!\d)[.:)]?")
_MID_ANSWER_SECONDS = 1800
_REPEAT_SECONDS = 3


@dataclass(frozen=True)
class TypedAnswer:
    """The words of `!answer`, and the question that they name."""

    text: str
    question: int | None = None


def read_typed_answer(text: str, question: int | None = None) -> TypedAnswer:
    text = normalise(text)
    if not (match := _QUESTION_NUMBER.search(text)):
        return TypedAnswer(text, question)
    if question not in (None, int(match[1])):
        raise UserError(f"Is that for question {question} or question {int(match[1])}?", "answer q2 4")
    return TypedAnswer(f"{text[: match.start()]} {text[match.end() :]}", int(match[1]))


async def answer(ctx: Context, typed: TypedAnswer) -> Reply:
    """Give a typed answer to the quiz question that it names, or else to the question that its member is looking at."""
    quiz = await quizzes.open_now(ctx.db, ctx.club_id, ctx.now())
    if typed.question is None and (answer_id := await _other_question(ctx, quiz)):
        return replace(await press(f"{answer_id}:{typed.text}", ctx), edits=False)
    if not quiz:
        raise UserError("No quiz is open here.", "quiz")
    set_id = (await QuizSitting.enter(ctx, quiz.id)).set_id
    async with ctx.transaction() as db:
        sitting = await QuizSitting.load(ctx, db, set_id)
        if not sitting.is_open:
            raise sitting.closed()
        return await _record(sitting, typed)


async def _other_question(ctx: Context, quiz: Quiz | None) -> str | None:
    """Give the answer id of a question outside the quiz that the member means. Raises UserError if that is in doubt."""
    shown = await attention.looking_at(ctx.db, ctx.user_id, ctx.club_id)
    for feature in ctx.services.registry.features:
        if feature.live_question and (live := await feature.live_question(ctx)):
            if not live.is_players and (quiz or shown):
                raise _in_doubt(ctx)
            return live.answer_id
    if not shown or QuizSitting.owns(shown.answer_id):
        return None
    # A post that came later may be what they are answering. In public, a verdict could spoil the quiz.
    if quiz and (quiz.opened_at > shown.shown_at or ctx.caller.heard_by_others):
        raise _in_doubt(ctx)
    return shown.answer_id


def _in_doubt(ctx: Context) -> UserError:
    return UserError(
        "Is that for your other question or for the daily quiz? It cost no attempt. "
        f"Tap a number under the question, or for the quiz try {ctx.spell('answer q1 4')}."
    )


async def _was_shown(sitting: QuizSitting, number: int) -> bool:
    """Say whether the member has seen a question. The post shows the club's first to all who are not busy."""
    ctx = sitting.ctx
    shown = await attention.looking_at(sitting.db, ctx.user_id, ctx.club_id)
    if shown and shown.answer_id == sitting.controls(number).answer:
        return True
    if not ctx.caller.server_id:  # a script may answer each question in turn
        return sitting.division == CLUB or bool(sitting.attempts)
    is_busy = shown is not None and abs(ctx.now() - shown.shown_at) < _MID_ANSWER_SECONDS
    return number == 1 and sitting.division == CLUB and sitting.quiz.announced and not is_busy


async def _meant_by(sitting: QuizSitting, text: str) -> int | None:
    """Choose the question for an answer that names none. In public, that must not depend on what was right."""
    upcoming = [number for number in sitting.unanswered[:1] if await _was_shown(sitting, number)]
    if not any(map(is_square, split_words(text))):
        return upcoming[0] if upcoming else None
    rides = [] if sitting.ctx.caller.heard_by_others else sitting.rides
    candidates = [*rides, *upcoming, *reversed(sitting.attempts)]
    for number in candidates:
        with suppress(UserError):
            sitting.read(number, text)
            return number
    return candidates[0] if candidates else None


async def _is_sent_twice(sitting: QuizSitting, given: Answer) -> bool:
    """Say whether an answer in a DM repeats the one just before it. A script in the terminal may mean to do that."""
    ctx = sitting.ctx
    if ctx.caller.server_id or ctx.user_id == TERMINAL_USER:
        return False
    recent = await sets.answered_since(sitting.db, sitting.set_id, ctx.user_id, ctx.now() - _REPEAT_SECONDS)
    return any(sitting.attempts[number].moves == given for number in recent)


async def _record(sitting: QuizSitting, typed: TypedAnswer) -> Reply:
    ctx = sitting.ctx
    count = len(sitting.puzzles)
    if typed.question is not None and not 1 <= typed.question <= count:
        raise UserError(f"The questions are q1 to q{count}.", "answer q2 4")
    number = typed.question or await _meant_by(sitting, typed.text)
    if number in sitting.unanswered and number and sitting.division != CLUB and not await _was_shown(sitting, number):
        number = None  # they may have read it off the post, which shows the club's level
    if not number:
        return _not_spent(sitting)
    try:
        given = sitting.read(number, typed.text)
    except UserError as error:
        raise UserError(f"{error} That cost no attempt.", f"answer q{number} 4") from None
    is_first = number not in sitting.attempts
    if is_first and not typed.question and await _is_sent_twice(sitting, given):
        raise UserError(
            "You sent that twice, so the second cost no attempt.", f"answer q{number} 4", lead="If you meant it, try"
        )
    counted = await sitting.answer(number, given)
    if not ctx.caller.heard_by_others:
        return await sitting.outcome(number, counted)
    return _receipt(sitting, number, given, is_first=is_first)


def _not_spent(sitting: QuizSitting) -> Reply:
    """Say why an answer went to no question."""
    if not sitting.unanswered:
        raise UserError("You have answered all of today's questions.", "stats")
    unseen = sitting.unanswered[0]
    button = Button(f"See question {unseen}", f"onward:{sitting.set_id}", primary=True)
    reply = Reply(
        f"You have not seen question {unseen} yet, so that cost no attempt.", buttons=[[button]], private=True
    )
    return reply.with_note(f"To answer it unseen, add `q{unseen}`.") if sitting.division == CLUB else reply


def _receipt(sitting: QuizSitting, number: int, given: Answer, *, is_first: bool) -> Reply:
    """Acknowledge an answer in public, with nothing that shows whether it was right."""
    if is_first:
        news = f"Your answer to question {number} is saved."
    elif isinstance(given, int):
        news = f"You have already answered question {number}, and your first answer stands."
    else:
        news = f"I have your route for question {number}. It counts only as the ride after a right number."
    buttons = [Button("See my verdict", f"verdict:{sitting.set_id}:{number}", primary=True)]
    if sitting.unanswered:
        buttons.append(Button("Next question", f"onward:{sitting.set_id}"))
    return Reply(f"<@{sitting.ctx.user_id}> {news}", buttons=[buttons])
