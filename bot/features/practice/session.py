"""One member's practice: asking, grading and riding."""

from dataclasses import dataclass, replace

from bot.core.context import Context
from bot.core.replies import Button, Reply, command_button, more_button
from bot.errors import UserError
from bot.features.practice import climb, missed, records, sql, walks
from bot.features.practice.next_question import choose
from bot.features.practice.sql import OWN_LEVEL, Drill, Plan
from bot.puzzles.attempts import FREE, MOST_POINTS, Attempt, end_ride, first_attempt, read_answer, ride_on
from bot.puzzles.screens import Controls, Screens, boards_for
from bot.store.database import Connection
from bot.wording import counted, lines

_ACTIONS = ("drill", "drillroute", "drillride", "drillpicture", "drillback")  # in the order of the fields of Controls


def controls(drill: Drill) -> Controls:
    return Controls._make(f"{action}:{drill.id}" for action in _ACTIONS)


async def ask(ctx: Context, plan: Plan, after: Drill | None = None) -> Reply:
    """Ask a new question. A worker makes it before the write lock is taken, since that can take a while."""
    miss = None
    if plan.mode in walks.WALKS:
        puzzle = walks.walk(plan.mode)
    elif plan.mode == missed.MODE:
        found = await missed.next_miss(ctx)
        if not found:
            onward = command_button("Practise", "practice mixed", primary=True)
            text = "You have no misses left from quizzes and homework that have closed."
            return Reply(text, title="🎉 Nothing to mend", buttons=[[onward]], private=True)
        miss, puzzle = found
    else:
        puzzle = await choose(ctx, plan, after.puzzle if after else None)
    async with ctx.transaction() as db:
        practice = Practice(ctx, db)
        latest = await sql.current(db, ctx.user_id, ctx.club_id, ctx.now())
        if after and latest and latest.id != after.id:  # Next was pressed twice
            return await practice.view(latest)
        drill = await sql.ask(db, ctx.user_id, ctx.club_id, puzzle, plan=plan, now=ctx.now(), miss=miss)
        if plan.mode in walks.WALKS:
            return await practice.save(drill, first_attempt(puzzle, puzzle.moves))
        return await practice.view(drill)


def leaving_a_run(drill: Drill, next_words: str) -> Reply:
    """Ask before a walk or a climb is thrown away."""
    if drill.is_climb:
        text = f"Your climb is at height {drill.plan.correct}. If you leave it, it is over."
        label = "Keep climbing"
    else:
        moves = len(drill.attempt.route) - 1 if drill.attempt else 0
        text = f"You are {counted(moves, 'move')} into the {drill.plan.mode}. If you leave it, they are lost."
        label = "Keep walking"
    keep = Button(label, f"drillback:{drill.id}", primary=True)
    leave = Button("Leave it", f"drillleave:{drill.id}:{next_words}")
    return Reply(text, buttons=[[keep], [leave]], private=True)


@dataclass
class Practice:
    """What a member can do with their open practice question, inside one transaction."""

    ctx: Context
    db: Connection

    async def view(self, drill: Drill) -> Reply:
        """Show the question as it stands: asked, being ridden, or over."""
        screens = await self._screens(drill)
        attempt = drill.attempt
        hint = Button("Hint", f"drillhint:{drill.id}")
        if attempt and not attempt.riding:
            reply = screens.verdict(attempt, Button("Next question", f"drillnext:{drill.id}", primary=True))
            return replace(reply, small_print=screens.title) if drill.is_climb else reply
        if drill.is_climb:
            return replace(screens.question(), folded=[screens.boards_button()] if not drill.plan.blindfold else [])
        if attempt and drill.is_walk:
            return walks.with_progress(screens.ride(attempt, walks.RULES, hint), drill.plan.mode, attempt)
        if attempt:
            return screens.ride(attempt, FREE, hint)
        give_up = Button("Give up", f"drillskip:{drill.id}")
        reply = screens.question(hint, way_out=[give_up])
        if drill.plan.mode != "route":
            return reply
        buttons = [screens.route_button(primary=True), hint, more_button(screens.controls.view)]
        text = f"Give a shortest route {drill.puzzle.bold_journey}."
        return replace(reply, text=text, buttons=[buttons], folded=[[*screens.boards_button(), give_up]])

    async def _screens(self, drill: Drill) -> Screens:
        plan = drill.plan
        boards = "blindfold" if plan.blindfold else boards_for(await self.ctx.wants_pictures(self.db))
        title = f"Practice {plan.asked + 1} of {plan.total}" if plan.total else "Practice"
        if drill.is_climb:
            title = climb.title(plan)
        elif plan.level == OWN_LEVEL:
            title = f"{title} ({drill.puzzle.level})"
        return Screens(drill.puzzle, title, controls(drill), boards)

    async def answer(self, drill: Drill, text: str) -> Reply:
        """Take a number or a route. Once the number has been given, another changes nothing."""
        puzzle = drill.puzzle
        attempt = drill.attempt
        if drill.is_walk:
            raise UserError("A walk is ridden a hop at a time: choose one of the squares on offer.")
        if drill.is_over:
            return await self.view(drill)
        try:
            answer = read_answer(text, puzzle, attempt.route if attempt else ())
        except UserError as error:
            raise UserError(f"{error} Your practice question is still open.") from None
        if attempt:
            if isinstance(answer, int):
                return await self.view(drill)
            return await self.save(drill, end_ride(puzzle, attempt, answer))
        if drill.plan.mode == "route" and isinstance(answer, int):
            raise UserError(f"This practice question asks for the route {puzzle.journey}, square by square.")
        if drill.is_climb and not isinstance(answer, int):
            raise UserError("A climb asks only for the number.")
        attempt = first_attempt(puzzle, answer)
        if drill.is_climb:
            attempt = replace(attempt, riding=False)
        return await self._first_answer(drill, attempt)

    async def give_up(self, drill: Drill) -> Reply:
        return await self.view(drill) if drill.attempt else await self._first_answer(drill, Attempt(None))

    async def hop(self, drill: Drill, turn: int, choice: str) -> Reply:
        attempt = drill.attempt
        if not attempt or not attempt.riding:
            return await self.view(drill)
        if choice == "skip" and drill.is_walk and len(attempt.route) > 1:
            return leaving_a_run(drill, "skip")
        rules = walks.RULES if drill.is_walk else FREE
        return await self.save(drill, ride_on(drill.puzzle, attempt, rules, turn, choice))

    async def hint(self, drill: Drill) -> Reply:
        reply = await self.view(drill)
        if drill.is_over or drill.is_climb:
            return reply
        await sql.note_hint(self.db, drill.id)
        return replace(reply, footer=lines(reply.footer, f"💡 Hint: {_hint(drill)}"))

    async def _first_answer(self, drill: Drill, attempt: Attempt) -> Reply:
        await records.note_answer(self.db, self.ctx.user_id, drill, attempt)
        return await self.save(drill, attempt)

    async def save(self, drill: Drill, attempt: Attempt) -> Reply:
        """Store an attempt, count it if it has ended, and show the screen that follows."""
        plan = drill.plan
        if not attempt.riding:
            if drill.is_walk:
                return await self.end(plan, await walks.finish(self.db, self.ctx.user_id, drill, attempt))
            plan = plan.after(attempt.points)
            if not drill.puzzle.asks_number:  # its ride is its first answer
                await records.note_answer(self.db, self.ctx.user_id, drill, attempt)
        drill = replace(drill, plan=plan, attempt=attempt)
        if drill.is_climb:
            await climb.keep_best(self.db, self.ctx.club_id, self.ctx.user_id, plan.correct)
            if not climb.lives_left(plan):
                best = await climb.personal_best(self.db, self.ctx.user_id)
                result = f"**Climb over**: height {plan.correct}. Your best is {best}."
                return await self._last_verdict(drill, attempt, result)
        if plan.total and plan.asked == plan.total:
            score = f"{plan.correct} of {plan.total} right, {plan.points}/{MOST_POINTS * plan.total} points"
            return await self._last_verdict(drill, attempt, f"**Set finished**: {score}.")
        await sql.save(self.db, drill, self.ctx.user_id, self.ctx.now())
        return await self.view(drill)

    async def _last_verdict(self, drill: Drill, attempt: Attempt, result: str) -> Reply:
        verdict = (await self._screens(drill)).verdict(attempt)
        return await self.end(drill.plan, replace(verdict, footer=f"{verdict.footer}\n\n🏁 {result}"))

    async def end(self, plan: Plan, reply: Reply) -> Reply:
        """End the practice, and offer what to do next below that reply."""
        await sql.stop(self.db, self.ctx.user_id, self.ctx.club_id)
        buttons = [Button("Again", f"drillagain:{plan.words}", primary=True), command_button("My stats", "stats")]
        if plan.mode == climb.MODE:
            buttons.append(command_button("Table", "leaderboard climb"))
        return replace(reply, buttons=[buttons], private=True, ends_questions=True)


def _hint(drill: Drill) -> str:
    puzzle = drill.puzzle
    if not drill.attempt and drill.plan.mode != "route":
        return puzzle.hint()
    path = drill.attempt.route if drill.attempt else [puzzle.start]
    if drill.is_walk and (onward := puzzle.routes_after(path)):  # a walk goes on when it is over par
        return f"A shortest route goes to {puzzle.board.name(onward.first[1])} next."
    return puzzle.hint_after(path)
