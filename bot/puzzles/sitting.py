"""One member working through one stored set, in one private message that every press edits."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.core import preferences
from bot.core.buttons import dead_button, read_choice, read_ids
from bot.core.context import Context
from bot.core.registry import Press
from bot.core.replies import Button, Reply
from bot.errors import UserError
from bot.puzzles import asking, sets
from bot.puzzles.asking import Controls
from bot.puzzles.attempts import MOST_POINTS, SCORED, Answer, Attempt, end_ride, first_attempt, read_answer, ride_on
from bot.puzzles.explaining import verdict
from bot.puzzles.puzzle import Puzzle
from bot.store.database import Connection
from bot.wording import counted

_MARKS = "⬛🟨🟩"  # by points


@dataclass
class Sitting(ABC):
    ctx: Context
    db: Connection
    set_id: int
    puzzles: Sequence[Puzzle]
    attempts: dict[int, Attempt]
    is_open: bool

    prefix: ClassVar[str]  # of its buttons' actions

    @classmethod
    @abstractmethod
    async def load(cls, ctx: Context, db: Connection, set_id: int) -> Self:
        """Open or closed. Raises UserError unless the set belongs to the caller's club."""

    @abstractmethod
    def closed(self) -> UserError: ...

    @abstractmethod
    async def summary(self) -> str:
        """The member's score, for when they have finished."""

    async def on_scored(self, number: int, before: Attempt | None, after: Attempt) -> None:  # noqa: B027
        """In the transaction that saves an answer or its second point."""

    @property
    def unanswered(self) -> list[int]:
        return [number for number in range(1, len(self.puzzles) + 1) if number not in self.attempts]

    @property
    def rides(self) -> list[int]:
        return [number for number, attempt in self.attempts.items() if attempt.riding and self.is_open]

    @property
    def score(self) -> str:
        """'🟩🟨⬛ 3/6'"""
        points = [self.attempts[n].points if n in self.attempts else 0 for n in range(1, len(self.puzzles) + 1)]
        return f"{''.join(_MARKS[score] for score in points)} {sum(points)}/{MOST_POINTS * len(points)}"

    def read(self, number: int, text: str) -> Answer:
        ridden = self.attempts[number].route if number in self.rides and not self.ctx.caller.heard_by_others else ()
        return read_answer(text, self.puzzles[number - 1], ridden)

    async def answer(self, number: int, answer: Answer) -> bool:
        """Whether it counted: as the first answer or, if it is a route after a right number, as the ride."""
        puzzle = self.puzzles[number - 1]
        before = self.attempts.get(number)
        if before and (isinstance(answer, int) or not before.riding):
            return False
        after = (
            end_ride(puzzle, before, answer)
            if before and not isinstance(answer, int)
            else first_attempt(puzzle, answer)
        )
        await self.save(number, replace(after, overheard=after.overheard or self.ctx.caller.heard_by_others))
        return True

    async def save(self, number: int, after: Attempt) -> None:
        if (before := self.attempts.get(number)) != after:
            await sets.save(self.db, self.set_id, self.ctx.user_id, number, after, now=self.ctx.now())
            self.attempts[number] = after
            if not before or before.points != after.points:
                await self.on_scored(number, before, after)

    async def resume(self, *, rides_first: bool) -> Reply:
        """Whatever is next to do."""
        waiting = self.rides + self.unanswered if rides_first else self.unanswered + self.rides
        if not waiting:
            return Reply(
                f"You have answered all the questions.\n{await self.summary()}", private=True, ends_questions=True
            )
        return await self.view(waiting[0])

    async def view(self, number: int) -> Reply:
        """One question as it stands: asked, being ridden, or over."""
        puzzle = self.puzzles[number - 1]
        controls = self.controls(number)
        pictures = await self.ctx.wants_pictures(self.db)
        if not (attempt := self.attempts.get(number)):
            return asking.question(puzzle, f"Question {number} of {len(self.puzzles)}", controls, pictures)
        heading = f"Question {number}, {counted(attempt.points, 'point')}."
        if number in self.rides:
            text = f"{heading} {asking.ride_text(puzzle, attempt, SCORED)}"
            return asking.ride(puzzle, attempt, SCORED, text, controls, pictures, asking.route_button(controls))
        text, diagram = verdict(puzzle, replace(attempt, route=()) if attempt.riding else attempt)
        reply = replace(asking.shown(f"{heading} {text}", diagram, pictures), private=True)
        switch = asking.boards_button(controls, pictures)
        if not self.is_open or not (self.unanswered or self.rides):
            return replace(reply, buttons=[switch], footer=await self.summary(), ends_questions=True)
        label = "Next question" if self.unanswered else f"Ride question {self.rides[0]}"
        return replace(reply, buttons=[[Button(label, f"{self.prefix}next:{self.set_id}", primary=True), *switch]])

    async def outcome(self, number: int, counted: bool) -> Reply:
        news = "" if counted else f"You have already answered question {number}, and your first answer stands."
        return (await self.view(number)).with_lead(news)

    def controls(self, number: int) -> Controls:
        return Controls(
            *(f"{self.prefix}{action}:{self.set_id}:{number}" for action in ("guess", "route", "ride", "boards"))
        )

    @classmethod
    def owns(cls, answer_id: str) -> bool:
        """Say whether an answer id is that of a question in this kind of sitting."""
        return answer_id.startswith(f"{cls.prefix}guess:")

    @classmethod
    async def named_by(
        cls, ctx: Context, db: Connection, arguments: str, *, even_closed: bool = False
    ) -> tuple[Self, int, str]:
        """The sitting and the question that a button's arguments name, and the rest of them."""
        (set_id, number), rest = read_ids(arguments, 2)
        sitting = await cls.load(ctx, db, set_id)
        if not 1 <= number <= len(sitting.puzzles):
            raise dead_button()
        if not sitting.is_open and not even_closed:
            raise sitting.closed()
        return sitting, number, rest

    @classmethod
    async def press_start(cls, ctx: Context, arguments: str, *, rides_first: bool = True) -> Reply:
        """A button on a public message, which opens the private one."""
        [set_id], _ = read_ids(arguments, 1)
        if not (sitting := await cls.load(ctx, ctx.db, set_id)).is_open:
            raise sitting.closed()
        return await sitting.resume(rides_first=rides_first)

    @classmethod
    async def _press_next(cls, ctx: Context, arguments: str) -> Reply:
        return replace(await cls.press_start(ctx, arguments, rides_first=False), edits=True)

    @classmethod
    async def _press_guess(cls, ctx: Context, arguments: str) -> Reply:
        """A number button, or the form coming back. The reply is made before the commit, so an error saves nothing."""
        if ctx.caller.heard_by_others:
            raise UserError("Others would see the verdict, so that cost no attempt. Tap the number, or use `/answer`.")
        async with ctx.transaction() as db:
            sitting, number, text = await cls.named_by(ctx, db, arguments)
            try:
                answer = sitting.read(number, text)
            except UserError as error:
                raise UserError(f"{error} That cost no attempt.") from None
            return replace(await sitting.outcome(number, await sitting.answer(number, answer)), edits=True)

    @classmethod
    async def _press_route(cls, ctx: Context, arguments: str) -> Reply:
        sitting, number, _ = await cls.named_by(ctx, ctx.db, arguments)
        return asking.route_form(sitting.puzzles[number - 1], sitting.controls(number))

    @classmethod
    async def _press_ride(cls, ctx: Context, arguments: str) -> Reply:
        """A stale press redraws the question as it stands, in case an earlier edit was lost."""
        async with ctx.transaction() as db:
            sitting, number, rest = await cls.named_by(ctx, db, arguments)
            [turn], choice = read_ids(rest, 1)
            if not (attempt := sitting.attempts.get(number)):
                raise dead_button()
            await sitting.save(number, ride_on(sitting.puzzles[number - 1], attempt, SCORED, turn, choice))
            return replace(await sitting.view(number), edits=True)

    @classmethod
    async def _press_boards(cls, ctx: Context, arguments: str) -> Reply:
        async with ctx.transaction() as db:
            sitting, number, choice = await cls.named_by(ctx, db, arguments, even_closed=True)
            await preferences.choose_pictures(db, ctx.user_id, read_choice(choice, ("text", "pictures")) == "pictures")
            return replace(await sitting.view(number), edits=True)

    @classmethod
    def buttons(cls) -> dict[str, Press]:
        presses: dict[str, Press] = {
            "next": cls._press_next,
            "guess": cls._press_guess,
            "route": cls._press_route,
            "ride": cls._press_ride,
            "boards": cls._press_boards,
        }
        return {f"{cls.prefix}{action}": press for action, press in presses.items()}
