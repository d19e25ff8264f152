"""A typed answer that is for the quiz: which of its questions takes it, and what others may learn of it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from bot.core import attention
from bot.core.context import Context
from bot.core.replies import BUTTON_ID_LIMIT, Button, Reply
from bot.errors import UserError
from bot.features.quiz import quizzes
from bot.features.quiz.divisions import CLUB
from bot.features.quiz.playing.sittings import QuizSitting
from bot.features.quiz.quizzes import Quiz
from bot.language import _, filled, later, spaced
from bot.notation.words import is_square, split_words
from bot.puzzles.attempts import Answer


@dataclass(frozen=True)
class QuizForTyping:
    """A club's open quiz, if it has one, as it takes one member's typed answer."""

    ctx: Context
    quiz: Quiz | None

    @classmethod
    async def load(cls, ctx: Context) -> Self:
        return cls(ctx, await quizzes.open_now(ctx.db, ctx.club_id, ctx.now()))

    @property
    def opened_at(self) -> int | None:
        return self.quiz.opened_at if self.quiz else None

    def owns(self, answer_id: str) -> bool:
        return answer_id.startswith(f"{QuizSitting.actions.guess}:")

    async def offers(self, text: str) -> list[Button]:
        if not self.quiz:
            return []
        sitting = await QuizSitting.enter(self.ctx, self.quiz.id)
        return _offer(sitting, text) + _see_next(sitting)

    async def take(self, text: str, question: int | None) -> Reply:
        if not self.quiz:
            raise UserError(_("No quiz is open here."), "quiz")
        set_id = (await QuizSitting.enter(self.ctx, self.quiz.id)).set_id
        async with self.ctx.transaction() as db:
            sitting = await QuizSitting.load(self.ctx, db, set_id)
            if not sitting.is_open:
                raise sitting.closed()
            return await _record(sitting, text, question)


def _see_next(sitting: QuizSitting) -> list[Button]:
    return [
        Button(_("See question {number}", number=number), f"onward:{sitting.set_id}", primary=True)
        for number in sitting.unanswered[:1]
    ]


def _offer(sitting: QuizSitting, text: str) -> list[Button]:
    """Make the button that gives an answer to the quiz's next question, if it can be an answer to that.

    There is none at another level than the post's, since the answer may have been read off the post.
    """
    if not sitting.unanswered or sitting.division != CLUB:
        return []
    number = sitting.unanswered[0]
    try:
        given = sitting.read(number, text)
    except UserError:
        return []
    ctx = sitting.ctx
    words = str(given) if isinstance(given, int) else "".join(map(sitting.puzzles[number - 1].board.name, given))
    button_id = f"quizanswer:{sitting.set_id}:{number}:{ctx.user_id}:{ctx.caller.heard_by_others:d}:{words}"
    button = Button(_("Use it for quiz question {number}", number=number), button_id)
    return [button] if len(button_id) <= BUTTON_ID_LIMIT else []


async def press_offer(ctx: Context, set_id: int, number: int, user_id: int, overheard: int, text: str) -> Reply:
    """Give the quiz an answer that was in doubt. One that was typed in public stays overheard."""
    async with ctx.transaction() as db:
        sitting = await QuizSitting.at_question(ctx, db, set_id, number)
        if user_id != ctx.user_id:
            raise UserError(_("That answer is someone else's."), "quiz", lead=later("To give your own, try {command}."))
        counted = await sitting.answer(number, sitting.read(number, text), overheard=bool(overheard))
        return await sitting.outcome(number, counted)


async def _was_shown(sitting: QuizSitting, number: int) -> bool:
    """Say whether a question is in front of the member. The post shows the club's first to all who are not busy."""
    ctx = sitting.ctx
    shown = await attention.last_shown(sitting.db, ctx.user_id, ctx.club_id)
    if shown and not shown.has_ended and shown.answer_id == sitting.controls(number).answer:
        return True
    if ctx.caller.is_piped:  # a script may answer each question in turn
        return sitting.division == CLUB or bool(sitting.attempts)
    is_busy = shown is not None and attention.is_lately(shown.shown_at, ctx.now())
    has_a_post = sitting.quiz.announced and not sitting.quiz.unposted
    return number == 1 and sitting.division == CLUB and has_a_post and not is_busy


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


async def _record(sitting: QuizSitting, text: str, question: int | None) -> Reply:
    ctx = sitting.ctx
    count = len(sitting.puzzles)
    if question is not None and not 1 <= question <= count:
        raise UserError(_("The questions are q1 to q{count}.", count=count), "answer q2 4")
    number = question or await _meant_by(sitting, text)
    if number in sitting.unanswered and number and sitting.division != CLUB and not await _was_shown(sitting, number):
        number = None  # they may have read it off the post, which shows the club's level
    if not number:
        return _not_spent(sitting, text)
    try:
        given = sitting.read(number, text)
    except UserError as error:
        raise UserError(spaced(error.cause, _("That cost no attempt.")), f"answer q{number} 4") from None
    is_first = number not in sitting.attempts
    counted = await sitting.answer(number, given, overheard=ctx.caller.heard_by_others)
    if not ctx.caller.heard_by_others:
        return await sitting.outcome(number, counted)
    return _receipt(sitting, number, given, is_first=is_first)


def _not_spent(sitting: QuizSitting, text: str) -> Reply:
    """Say why an answer went to no question."""
    if not sitting.unanswered:
        raise UserError(_("You have answered all of today's questions."), "stats")
    news = _("You may not have seen question {number} yet, so that cost no attempt.", number=sitting.unanswered[0])
    return Reply(news, buttons=[_see_next(sitting) + _offer(sitting, text)], private=True)


def _receipt(sitting: QuizSitting, number: int, given: Answer, *, is_first: bool) -> Reply:
    """Acknowledge an answer in public, with nothing that shows whether it was right."""
    if is_first:
        news = _("Your answer to question {number} is saved.", number=number)
    elif isinstance(given, int):
        news = _("You have already answered question {number}, and your first answer stands.", number=number)
    else:
        news = _(
            "I have your route for question {number}. It counts only as the ride after a right number.", number=number
        )
    buttons = [Button(_("See my verdict"), f"verdict:{sitting.set_id}:{number}", primary=True)]
    if sitting.unanswered:
        buttons.append(Button(_("Next question"), f"onward:{sitting.set_id}"))
    return Reply(filled("<@{user_id}> {news}", user_id=sitting.ctx.user_id, news=news), buttons=[buttons])
