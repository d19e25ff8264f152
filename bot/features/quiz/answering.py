"""A member at the day's quiz: by buttons, as in any set, and by typed answers."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from bot.core import attention
from bot.core.buttons import dead_button
from bot.core.context import TERMINAL_USER, Context
from bot.core.dispatch import press
from bot.core.replies import Button, Reply, command_button
from bot.errors import UserError
from bot.features.quiz import quizzes, scores, streaks
from bot.features.quiz.quizzes import Quiz
from bot.notation.words import is_square, normalise, split_words
from bot.puzzles import sets
from bot.puzzles.attempts import Answer, Attempt
from bot.puzzles.sitting import Sitting
from bot.store.database import Connection

_QUESTION_NUMBER = re.compile(r"(?i)(?<![a-z\d])q(?:uestion)? ?(\d{1,9})(?!\d)[.:)]?")
_MID_ANSWER_SECONDS = 1800
_REPEAT_SECONDS = 3


@dataclass
class QuizSitting(Sitting):
    """A member at one day's quiz."""

    quiz: Quiz
    prefix = ""

    @classmethod
    async def load(cls, ctx: Context, db: Connection, set_id: int) -> Self:
        if not (quiz := await quizzes.by_id(db, set_id)):
            raise dead_button()
        if quiz.club_id != ctx.club_id:  # in a group DM, each member has a quiz of their own
            raise (
                dead_button()
                if ctx.caller.server_id
                else UserError("That is someone else's quiz.", "quiz", lead="For your own, try")
            )
        return await cls.at(ctx, db, quiz)

    @classmethod
    async def at(cls, ctx: Context, db: Connection, quiz: Quiz) -> Self:
        return cls(
            ctx,
            db,
            quiz.id,
            quiz.questions,
            await sets.attempts(db, quiz.id, ctx.user_id),
            quiz.is_open(ctx.now()),
            quiz,
        )

    def closed(self) -> UserError:
        return UserError("Sorry, this quiz is closed.", "quiz", lead="For today's, try")

    async def last_screen(self) -> Reply:
        streak = await streaks.of_member(self.db, self.ctx.club_id, self.ctx.user_id, self.ctx.now())
        buttons = [
            command_button("Practise", "practice mixed", primary=True),
            command_button("Table", "leaderboard week"),
        ]
        return Reply(
            f"{self.score}\n🔥 Your streak: {streak.current}",
            title=f"Knight quiz #{self.quiz.number}",
            buttons=[buttons],
        )

    async def first_aids(self) -> list[Button]:
        if await scores.has_played(self.db, self.ctx.user_id):
            return []
        return [command_button("New? Learn first", "learn")]

    async def on_scored(self, number: int, before: Attempt | None, after: Attempt) -> None:
        await scores.add(self.db, self.quiz, self.ctx.user_id, number, before=before, after=after, now=self.ctx.now())

    async def was_shown(self, number: int) -> bool:
        """Say whether the member has seen a question. The post shows the first to all who are not busy with another."""
        if not self.ctx.caller.server_id:
            return True
        shown = await attention.looking_at(self.db, self.ctx.user_id, self.ctx.club_id)
        if shown and shown.answer_id == self.controls(number).answer:
            return True
        is_busy = shown is not None and abs(self.ctx.now() - shown.shown_at) < _MID_ANSWER_SECONDS
        return number == 1 and self.quiz.announced and not is_busy

    async def meant_by(self, text: str) -> int | None:
        """Choose the question for an answer that names none. In public, that must not depend on what was right."""
        upcoming = [number for number in self.unanswered[:1] if await self.was_shown(number)]
        if not any(map(is_square, split_words(text))):
            return upcoming[0] if upcoming else None
        rides = [] if self.ctx.caller.heard_by_others else self.rides
        candidates = [*rides, *upcoming, *reversed(self.attempts)]
        for number in candidates:
            with suppress(UserError):
                self.read(number, text)
                return number
        return candidates[0] if candidates else None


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
    if typed.question is None and (answer_id := await _other_question(ctx)):
        return replace(await press(f"{answer_id}:{typed.text}", ctx), edits=False)
    async with ctx.transaction() as db:
        if not (quiz := await quizzes.open_now(db, ctx.club_id, ctx.now())):
            raise UserError("No quiz is open here.", "quiz")
        return await _record(await QuizSitting.at(ctx, db, quiz), typed)


async def _other_question(ctx: Context) -> str | None:
    """Give the answer id of a question outside the quiz that the member means. Raises UserError if that is in doubt."""
    quiz = await quizzes.open_now(ctx.db, ctx.club_id, ctx.now())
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
    if not (number := typed.question or await sitting.meant_by(typed.text)):
        if not sitting.unanswered:
            raise UserError("You have answered all of today's questions.", "stats")
        unseen = sitting.unanswered[0]
        text = (
            f"You have not seen question {unseen} yet, so that cost no attempt. To answer it unseen, add `q{unseen}`."
        )
        return Reply(
            text, buttons=[[Button(f"See question {unseen}", f"onward:{sitting.set_id}", primary=True)]], private=True
        )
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

    if is_first:
        news = f"Your answer to question {number} is saved."
    elif isinstance(given, int):
        news = f"You have already answered question {number}, and your first answer stands."
    else:
        news = f"I have your route for question {number}. It counts only as the ride after a right number."
    buttons = [Button("See my verdict", f"verdict:{sitting.set_id}:{number}", primary=True)]
    if sitting.unanswered:
        buttons.append(Button("Next question", f"onward:{sitting.set_id}"))
    return Reply(f"<@{ctx.user_id}> {news}", buttons=[buttons])
