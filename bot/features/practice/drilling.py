"""One player's practice: asking, grading, riding and moving on. It runs inside one transaction."""

from dataclasses import dataclass, replace

from bot.core.context import Context
from bot.core.replies import Button, Reply
from bot.errors import UserError
from bot.features.practice import sql, walks
from bot.features.practice.choosing import next_puzzle, record_after
from bot.features.practice.sql import Drill, Plan, ShapeRecord
from bot.puzzles import asking
from bot.puzzles.asking import Controls
from bot.puzzles.attempts import FREE, MOST_POINTS, Attempt, end_ride, first_attempt, read_answer, ride_on, shape_tested
from bot.puzzles.explaining import verdict
from bot.puzzles.puzzle import Puzzle
from bot.store.database import Connection
from bot.wording import counted, lines


def controls(drill: Drill) -> Controls:
    return Controls(*(f"{action}:{drill.id}" for action in ("drill", "drillroute", "drillride", "drillpicture")))


def leaving_a_walk(drill: Drill, next_words: str) -> Reply:
    """Ask before a walk is thrown away."""
    moves = counted(len(drill.ride.route) - 1 if drill.ride else 0, "move")
    keep = Button("Keep walking", f"drillback:{drill.id}", primary=True)
    leave = Button("Leave it", f"drillleave:{drill.id}:{next_words}")
    text = f"You are {moves} into the {drill.plan.mode}. If you leave it, they are lost."
    return Reply(text, buttons=[[keep, leave]], private=True)


@dataclass
class Practice:
    ctx: Context
    db: Connection

    async def ask(self, plan: Plan, last: Puzzle | None = None) -> Reply:
        ctx = self.ctx
        db = self.db
        if plan.mode in walks.WALKS:
            puzzle = walks.walk(plan.mode)
            drill = await sql.ask(db, ctx.user_id, ctx.club_id, puzzle, plan=plan, now=ctx.now())
            return await self._ride(drill, first_attempt(puzzle, puzzle.moves))
        puzzle = next_puzzle(ctx.services.rng, plan, await sql.shape_records(db, ctx.user_id), last)
        return await self.view(await sql.ask(db, ctx.user_id, ctx.club_id, puzzle, plan=plan, now=ctx.now()))

    async def view(self, drill: Drill) -> Reply:
        plan = drill.plan
        puzzle = drill.puzzle
        ids = controls(drill)
        pictures = None if plan.blindfold else await self.ctx.wants_pictures(self.db)
        heading = f"**Practice {plan.asked + 1} of {plan.total}**" if plan.total else "**Practice**"
        hint = Button("Hint", f"drillhint:{drill.id}")
        if drill.ride and plan.mode in walks.WALKS:
            text = walks.progress(plan.mode, puzzle, drill.ride)
            return asking.ride(puzzle, drill.ride, walks.RULES, text, ids, pictures, hint)
        if drill.ride:
            text = f"{heading}. {asking.ride_text(puzzle, drill.ride, FREE)}"
            return asking.ride(puzzle, drill.ride, FREE, text, ids, pictures, hint)
        aids = hint, Button("Give up", f"drillskip:{drill.id}")
        if plan.mode != "route":
            return asking.question(puzzle, heading, ids, pictures, *aids)
        text = lines(f"{heading}: give a shortest route {puzzle.journey}.", puzzle.setting)
        buttons = [[asking.route_button(ids), *aids, *asking.boards_button(ids, pictures)]]
        return replace(
            asking.shown(text, puzzle.diagram(), pictures), buttons=buttons, private=True, answer_id=ids.answer
        )

    async def answer(self, drill: Drill, text: str, *, typed: bool) -> Reply:
        """In a ride, a typed number can only be meant for the next question, so it moves on and spends nothing."""
        puzzle = drill.puzzle
        ride = drill.ride
        if drill.plan.mode in walks.WALKS:
            raise UserError("A walk is ridden a hop at a time: choose one of the squares on offer.")
        try:
            answer = read_answer(text, puzzle, ride.route if ride else ())
        except UserError as error:
            raise UserError(f"{error} Your practice question is still open.") from None
        if ride and isinstance(answer, int):
            return await self._finish(drill, end_ride(puzzle, ride, ())) if typed else await self.view(drill)
        if ride and not isinstance(answer, int):
            return await self._finish(drill, end_ride(puzzle, ride, answer))
        if drill.plan.mode == "route" and isinstance(answer, int):
            raise UserError(f"This practice question asks for the route {puzzle.journey}, square by square.")
        attempt = first_attempt(puzzle, answer)
        await self._record(drill, attempt)
        return await self._ride(drill, attempt)

    async def give_up(self, drill: Drill) -> Reply:
        if drill.ride:
            return await self.view(drill)
        await self._record(drill, None)
        return await self._finish(drill, None)

    async def hop(self, drill: Drill, turn: int, choice: str) -> Reply:
        if not drill.ride:
            return await self.view(drill)
        if choice == "skip" and drill.plan.mode in walks.WALKS and len(drill.ride.route) > 1:
            return leaving_a_walk(drill, "skip")
        rules = walks.RULES if drill.plan.mode in walks.WALKS else FREE
        return await self._ride(drill, ride_on(drill.puzzle, drill.ride, rules, turn, choice))

    async def hint(self, drill: Drill) -> Reply:
        await sql.note_hint(self.db, drill.id)
        puzzle = drill.puzzle
        path = drill.ride.route if drill.ride else [drill.puzzle.start]
        onward = None if puzzle.first_illegal_hop(path) else puzzle.routes_after(path)
        if not drill.ride and drill.plan.mode != "route":
            hint = puzzle.hint()
        elif onward and (drill.plan.mode in walks.WALKS or len(path) - 1 + onward.moves == puzzle.moves):
            hint = f"A shortest route goes to {puzzle.board.name(onward.first[1])} next."
        else:
            hint = "You have left the shortest route, so undo."
        return replace(await self.view(drill), footer=f"Hint: {hint}")

    async def _record(self, drill: Drill, attempt: Attempt | None) -> None:
        db = self.db
        user_id = self.ctx.user_id
        right = bool(attempt and attempt.points)
        await sql.count_answer(db, user_id, right)
        if shape := shape_tested(drill.puzzle, attempt):
            record = (await sql.shape_records(db, user_id)).get(shape, ShapeRecord())
            await sql.put_shape_record(db, user_id, shape, record_after(record, right=right, hinted=drill.hinted))

    async def _ride(self, drill: Drill, attempt: Attempt) -> Reply:
        if not attempt.riding:
            return await (self._finish_walk if drill.plan.mode in walks.WALKS else self._finish)(drill, attempt)
        await sql.save_ride(self.db, drill, self.ctx.user_id, attempt, self.ctx.now())
        return await self.view(replace(drill, ride=attempt))

    async def _finish(self, drill: Drill, attempt: Attempt | None) -> Reply:
        """The verdict, then the next question or the set's score. No attempt means that the player gave up."""
        puzzle = drill.puzzle
        plan = drill.plan
        points = attempt.points if attempt else 0
        told = (
            verdict(puzzle, attempt)[0]
            if attempt
            else lines(f"The answer: {puzzle.solution(puzzle.route)}", puzzle.lesson(None))
        )
        plan = replace(plan, asked=plan.asked + 1, correct=plan.correct + bool(points), points=plan.points + points)
        if plan.asked != plan.total:
            return (await self.ask(plan, puzzle)).with_lead(f"{told}\n")
        score = f"{plan.correct} of {plan.total} right, {plan.points}/{MOST_POINTS * plan.total} points"
        return await self.over(plan, f"{told}\n\n**Set finished**: {score}.")

    async def _finish_walk(self, drill: Drill, attempt: Attempt) -> Reply:
        name = drill.plan.mode
        puzzle = drill.puzzle
        user_id = self.ctx.user_id
        if not attempt.route or puzzle.wanted(attempt.route):
            return await self.over(drill.plan, f"You left the {name} unfinished.")
        best = (await sql.best_walks(self.db, user_id)).get(name)
        moves = len(attempt.route) - 1
        if drill.hinted:
            return await self.over(
                drill.plan,
                f"**{name.capitalize()}** complete in {moves} moves (par {puzzle.moves}).\nA walk with "
                "hints sets no best.",
            )
        await sql.put_best_walk(self.db, user_id, name, min(moves, best or moves))
        return await self.over(drill.plan, walks.result(name, puzzle, moves, best))

    async def over(self, plan: Plan, text: str) -> Reply:
        await sql.stop(self.db, self.ctx.user_id)
        words = f"{plan.mode} {plan.level}{' blindfold' * plan.blindfold}{f' set {plan.total}' * bool(plan.total)}"
        return Reply(
            text, buttons=[[Button("Again", f"drillagain:{words}", primary=True)]], private=True, ends_questions=True
        )
