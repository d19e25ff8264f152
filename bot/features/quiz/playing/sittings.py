"""A member at the day's quiz: its three questions, the tour that parts equal scores, and the last screen."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from bot.core.buttons import dead_button
from bot.core.context import Context
from bot.core.names import shown_name
from bot.core.replies import Button, Once, Reply, command_button
from bot.errors import UserError
from bot.features.quiz import divisions, quizzes
from bot.features.quiz.divisions import CLUB, Division, Part
from bot.features.quiz.playing.score_screen import last_screen
from bot.features.quiz.quizzes import Quiz
from bot.features.quiz.standings import scorekeeper, uptime
from bot.features.quiz.standings.scorekeeper import Day
from bot.language import _, filled, later
from bot.puzzles import sets
from bot.puzzles.attempts import Attempt
from bot.puzzles.screens import boards_for, solution_card
from bot.puzzles.sitting import ActionNames, Sitting
from bot.store.database import Connection, rows
from bot.wording import level_name, stopwatch

_FASTEST_HOP_SECONDS = 1  # so that neither a clock set back nor a route typed whole wins every tie


async def own_quiz(ctx: Context, db: Connection, quiz_id: int) -> Quiz:
    """Load a quiz that a button names. Raises UserError unless it is the caller's club's."""
    quiz = await quizzes.by_id(db, quiz_id)
    if not quiz or (quiz.club_id != ctx.club_id and ctx.caller.server_id):
        raise dead_button()
    if quiz.club_id != ctx.club_id:  # in a group DM, each member has a quiz of their own
        raise UserError(_("That is someone else's quiz."), "quiz", lead=later("For your own, try {command}."))
    return quiz


@dataclass
class _DailySitting(Sitting):
    """A member at one of the sets of a day's quiz."""

    quiz: Quiz
    division: Division

    @classmethod
    async def at(cls, ctx: Context, db: Connection, quiz: Quiz, part: Part) -> Self:
        puzzles = quiz.questions if part.set_id == quiz.id else await sets.puzzles(db, part.set_id)
        attempts = await sets.attempts(db, part.set_id, ctx.user_id)
        return cls(
            ctx, db, part.set_id, puzzles, attempts, is_open=quiz.is_open(ctx.now()), quiz=quiz, division=part.division
        )

    def closed(self) -> UserError:
        return UserError(_("Sorry, this quiz is closed."), "quiz", lead=later("For today's, try {command}."))


@dataclass
class QuizSitting(_DailySitting):
    """A member at a quiz's three questions, in their own division."""

    actions = ActionNames(
        guess="guess", route="route", ride="ride", boards="boards", view="view", hint="hint", next="next"
    )

    @classmethod
    async def load(cls, ctx: Context, db: Connection, set_id: int) -> Self:
        """Load the set named or, once the member has answered, the one of the division that they answered in."""
        part = await divisions.part_with_id(db, set_id)
        quiz = await own_quiz(ctx, db, part.quiz_id)
        if part.is_tour:
            raise dead_button()
        played = await divisions.played_in(db, quiz, ctx.user_id)
        if played and played != part.division:
            part = await divisions.find(db, quiz, played) or part
        return await cls.at(ctx, db, quiz, part)

    @classmethod
    async def at_question(
        cls, ctx: Context, db: Connection, set_id: int, number: int, *, even_closed: bool = False
    ) -> Self:
        sitting = await super().at_question(ctx, db, set_id, number, even_closed=even_closed)
        if sitting.set_id != set_id:
            raise UserError(_("You are playing at another level today, so that cost no attempt."), "quiz")
        return sitting

    @classmethod
    async def enter(cls, ctx: Context, set_id: int) -> Self:
        """Load the sitting that a button on a public message leads to, outside any transaction."""
        sitting = await cls.load(ctx, ctx.db, set_id)
        division = await divisions.of_member(ctx.db, sitting.quiz, ctx.user_id)
        if division == sitting.division or not sitting.is_open:
            return sitting
        return await cls.at(ctx, ctx.db, sitting.quiz, await divisions.provide(ctx, sitting.quiz, division))

    @classmethod
    async def press_start(cls, ctx: Context, set_id: int, *, rides_first: bool = True) -> Reply:
        """Open the private message, from a button on a public one."""
        sitting = await cls.enter(ctx, set_id)
        if not sitting.is_open:
            raise sitting.closed()
        return await sitting.resume(rides_first=rides_first)

    def title_of(self, number: int) -> str:
        title = super().title_of(number)
        if self.division == CLUB:
            return title
        return filled("{title} ({level})", title=title, level=level_name(self.division))

    async def welcome(self) -> list[Button]:
        if await rows(self.db, "SELECT 1 FROM kind_totals WHERE user_id = ? LIMIT 1", self.ctx.user_id):
            return []
        easier = [] if self.puzzles[0].level == "easy" else [Button(_("Play easy"), "levels:easy")]
        return [command_button(_("New? Learn first"), "learn"), *easier]

    async def on_scored(self, number: int, before: Attempt | None, after: Attempt) -> None:
        kind = self.puzzles[number - 1].kind
        await scorekeeper.add(self.ctx, self.db, self.quiz, self.division, kind=kind, before=before, after=after)

    def after_the_last(self) -> list[Button]:
        tour = [self.tour_button] if self.is_open else []
        return [*tour, Button(_("My score"), f"next:{self.set_id}", primary=not tour)]

    @property
    def tour_button(self) -> Button:
        return Button(_("Daily tour (starts a clock)"), f"dailytour:{self.quiz.id}", primary=True)

    async def last_screen(self) -> Reply:
        return await last_screen(self)

    @property
    def name(self) -> str:
        return _(
            "Knight quiz #{number} ({level})",
            number=self.quiz.number,
            level=level_name(divisions.level_of(self.quiz, self.division)),
        )

    def result(self, day: Day) -> str:
        """Give the member's marks and their tour's time, which spoil nothing."""
        return self.score if day.tour_ms is None else f"{self.score} · ⏱️ {stopwatch(day.tour_ms)}"


@dataclass
class TourSitting(_DailySitting):
    """A member at the daily tour, against the clock."""

    actions = ActionNames(
        guess="tourguess",
        route="tourroute",
        ride="tourride",
        boards="tourboards",
        view="tourview",
        hint="tourhint",
        next="tournext",
    )
    is_contest = True

    @classmethod
    async def load(cls, ctx: Context, db: Connection, set_id: int) -> Self:
        part = await divisions.part_with_id(db, set_id)
        quiz = await own_quiz(ctx, db, part.quiz_id)
        day = await scorekeeper.day_of(db, quiz.id, ctx.user_id)
        if not part.is_tour or not day or day.division != part.division or day.tour_shown_at is None:
            raise dead_button()  # nobody sees it before their clock has started
        return await cls.at(ctx, db, quiz, part)

    def title_of(self, number: int) -> str:
        return _("⏱️ Daily tour")

    async def view(self, number: int) -> Reply:
        attempt = self.attempts.get(number)
        if attempt and not attempt.riding and not attempt.points and self.is_open:  # others still have it to solve
            return replace(await self.last_screen(), private=True, confidential=True, ends_questions=True)
        reply = await super().view(number)
        day = await scorekeeper.day_of(self.db, self.quiz.id, self.ctx.user_id)
        if not day or day.tour_ms is None:
            return reply
        return replace(reply, title=_("✅ Solved in {time}", time=stopwatch(day.tour_ms)), small_print="")

    async def on_scored(self, number: int, before: Attempt | None, after: Attempt) -> None:
        day = await scorekeeper.day_of(self.db, self.quiz.id, self.ctx.user_id)
        if after.points and day and day.tour_shown_at is not None:
            seconds = await uptime.seconds_up(self.db, self.ctx.club_id, day.tour_shown_at, self.ctx.arrived)
            seconds = max(seconds, _FASTEST_HOP_SECONDS * (len(after.route) - 1))
            await scorekeeper.add_tour(self.db, self.quiz, day, round(1000 * seconds))

    async def last_screen(self) -> Reply:
        questions = await QuizSitting.load(self.ctx, self.db, self.quiz.id)
        return await questions.last_screen()


async def press_tour(ctx: Context, quiz_id: int) -> Reply:
    """Show the daily tour, and start the member's clock if this is the first time."""
    questions = await QuizSitting.load(ctx, ctx.db, quiz_id)
    quiz = questions.quiz
    if not questions.is_open:
        raise questions.closed()
    if questions.unanswered:
        raise UserError(_("The tour comes after the three questions."), "quiz")
    part = await divisions.provide(ctx, quiz, questions.division, is_tour=True)
    async with ctx.transaction() as db:
        day = await scorekeeper.day_of(db, quiz.id, ctx.user_id)
        if day and day.tour_shown_at is None:
            await scorekeeper.change_day(db, quiz.id, ctx.user_id, tour_shown_at=ctx.services.clock())
        tour = await TourSitting.load(ctx, db, part.set_id)
        return await tour.view(1)


async def press_tour_solution(ctx: Context, quiz_id: int) -> Reply:
    """Show the solution of the member's daily tour, once its quiz has closed."""
    async with ctx.transaction() as db:
        questions = await QuizSitting.load(ctx, db, quiz_id)
        tour = await divisions.find(db, questions.quiz, questions.division, is_tour=True)
        if questions.is_open or not tour:
            raise dead_button()
        await quizzes.close(db, questions.quiz.id)  # so that no clock can reopen it
        [puzzle] = await sets.puzzles(db, tour.set_id)
        card = solution_card(puzzle, _("⏱️ Daily tour"), boards_for(await ctx.wants_pictures(db)))
    return replace(card, buttons=[[Button(_("My score"), f"next:{questions.set_id}", primary=True)]], private=True)


async def press_share(ctx: Context, quiz_id: int) -> Reply:
    """Post a member's result in the channel, once."""
    name = await shown_name(ctx.names, ctx.user_id)
    async with ctx.transaction() as db:
        sitting = await QuizSitting.load(ctx, db, quiz_id)
        day = await scorekeeper.day_of(db, sitting.quiz.id, ctx.user_id)
        if not day:
            raise dead_button()
        if day.shared:
            raise UserError(_("You have shared this one already."))
        await scorekeeper.change_day(db, sitting.quiz.id, ctx.user_id, shared=True)
        once = Once(f"share {quiz_id} {ctx.user_id}", partial(_take_share_back, ctx, sitting.quiz.id))
        return Reply(
            filled("{name}: {quiz}\n{result}", name=name, quiz=sitting.name, result=sitting.result(day)),
            once=once,
        )


async def _take_share_back(ctx: Context, quiz_id: int) -> None:
    async with ctx.transaction() as db:
        await scorekeeper.change_day(db, quiz_id, ctx.user_id, shared=False)
