"""`!homework` and its buttons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from bot.core.buttons import dead_button, read_ids
from bot.core.calendar import end_of, local_day
from bot.core.command_help import CommandHelp
from bot.core.context import Context
from bot.core.names import shown_names
from bot.core.registry import Command, Feature, Secret
from bot.core.replies import Button, Reply, command_button, in_rows
from bot.errors import UserError, suggesting
from bot.features.homework import sql
from bot.features.homework.assignment import MOST, Assignment, due_day, own_puzzles, read_assignment
from bot.features.homework.report import report
from bot.features.homework.sql import Homework
from bot.notation.words import Words, no_words
from bot.puzzles import sets
from bot.puzzles.making import SPEC_OPTIONS, make_set
from bot.puzzles.puzzle import Puzzle
from bot.puzzles.sitting import Sitting
from bot.store.database import Connection
from bot.wording import counted, lines, listed, timestamp

_USUAL = 10
_MOST_OPEN = 10
_NEWEST_LISTED = 5
_MOST_RECALLED = 100

_EXAMPLE = "homework set 5 easy distance"


@dataclass
class HomeworkSitting(Sitting):
    """A pupil at work on one set."""

    work: Homework
    prefix = "hw"

    @classmethod
    async def load(cls, ctx: Context, db: Connection, set_id: int) -> Self:
        if not (work := await sql.by_id(db, set_id)) or work.club_id != ctx.club_id:
            raise dead_button()
        puzzles = await sets.puzzles(db, set_id)
        attempts = await sets.attempts(db, set_id, ctx.user_id)
        return cls(ctx, db, set_id, puzzles, attempts, work.is_open(ctx.now()), work)

    def closed(self) -> UserError:
        return UserError(f"Homework #{self.work.number} is closed. You scored {self.score}.")

    def title_of(self, number: int) -> str:
        return f"Homework #{self.work.number}: question {number} of {len(self.puzzles)}"

    async def last_screen(self) -> Reply:
        practise = command_button("Practise", "practice mixed", primary=True)
        return Reply(self.score, title=f"Homework #{self.work.number} is done", buttons=[[practise]])


def _require_coach(ctx: Context) -> None:
    if not ctx.manages_club and ctx.preferences.coach_role_id not in ctx.caller.role_ids:
        raise UserError("That is for coaches: members with Manage Server, or with the coach role in the settings.")


def _described(work: Homework, now: int) -> str:
    state = "closed" if not work.is_open(now) else f"due {timestamp(work.due_at)}" if work.due_at else "open"
    return f"**Homework #{work.number}**: {work.title}, {state}."


async def _set(ctx: Context, assignment: Assignment) -> Reply:
    _require_coach(ctx)
    with suggesting(_EXAMPLE):
        today = local_day(ctx.now(), ctx.zone)
        due_at = end_of(due_day(assignment.due, today), ctx.zone) - 60 if assignment.due else None  # shown as 23:59
        if due_at is not None and due_at <= ctx.now():
            raise UserError("Today is over at 23:59, so choose a later day.")
    if assignment.role_id:
        if not ctx.caller.server:
            raise UserError("A role is for a Discord server.", _EXAMPLE)
        ctx.caller.server.check_can_post(ctx.caller.channel_id, assignment.role_id)
    puzzles, title, readings = await _puzzles_for(ctx, assignment)
    async with ctx.transaction() as db:
        if len(await sql.still_open(db, ctx.club_id, ctx.now())) >= _MOST_OPEN:
            raise UserError(f"{_MOST_OPEN} sets are open already.", "homework close 1", lead="Close one first, as in")
        work = await sql.add(db, ctx.club_id, puzzles, title=title, now=ctx.now(), due_at=due_at)
    return Reply(
        lines(_described(work, ctx.now()), *readings),
        small_print="You can stop, and come back later. Your coach sees your results for this homework.",
        buttons=[[Button("Start", f"hwstart:{work.id}", primary=True)]],
        role_id=assignment.role_id,
    )


async def _puzzles_for(ctx: Context, assignment: Assignment) -> tuple[list[Puzzle], str, list[str]]:
    """Give the set's puzzles, its title, and a line on how each of the coach's games was read."""
    spec = assignment.spec
    if assignment.positions:
        with suggesting("homework set a1 h8; g1 fork vs Ke8 Ra8"):
            if spec.count or spec.kind:
                raise UserError("Give positions of your own, or a number and a kind, not both.")
            puzzles, readings = await ctx.in_worker(partial(own_puzzles, assignment.positions, spec.level or "normal"))
        return puzzles, f"{counted(len(puzzles), 'position')} from your coach", readings
    with suggesting(_EXAMPLE):
        count, level, kind = spec.settled(_USUAL, 1, MOST)
    puzzles = await ctx.in_worker(partial(make_set, count, level, kind, ctx.services.rng.getrandbits(64)), quick=True)
    return puzzles, f"{counted(count, 'question')} ({level}, {kind})", []


async def _list(ctx: Context, _: None) -> Reply:
    still_open = await sql.still_open(ctx.db, ctx.club_id, ctx.now())
    if not (listing := sorted({*still_open, *await sql.newest(ctx.db, ctx.club_id, _NEWEST_LISTED)}, reverse=True)):
        return Reply(f"There is no homework here. A coach can set some with {ctx.spell(_EXAMPLE)}.", private=True)
    buttons = [Button(f"Start #{work.number}", f"hwstart:{work.id}", primary=True) for work in still_open]
    return Reply(lines(*(_described(work, ctx.now()) for work in listing)), buttons=in_rows(buttons), private=True)


def _read_bare(text: str) -> None:
    Words(text).finish("set", "report", "list", "close")


def _read_number(text: str) -> int | None:
    words = Words(text)
    number = words.number()
    words.finish()
    return number


async def _numbered(ctx: Context, db: Connection, number: int | None) -> Homework:
    """Find a club's set by its number, or with none its newest."""
    found = await sql.newest(db, ctx.club_id, 1) if number is None else [await sql.by_number(db, ctx.club_id, number)]
    if not found or not found[0]:
        raise UserError(f"There is no homework {'here' if number is None else f'#{number}'}.", "homework list")
    return found[0]


async def _report(ctx: Context, number: int | None) -> Reply:
    _require_coach(ctx)
    work = await _numbered(ctx, ctx.db, number)
    if ctx.caller.heard_by_others:
        button = Button("See the report", f"hwreport:{work.number}", primary=True)
        return Reply(f"The report on homework #{work.number} is private. Only a coach can open it.", buttons=[[button]])
    async with ctx.services.database.long_read(ctx.club_id) as db:
        puzzles = await sets.puzzles(db, work.id)
        by_pupil = await sets.all_attempts(db, work.id)
    names = await shown_names(ctx.names, by_pupil)
    text = await ctx.in_worker(partial(report, _described(work, ctx.now()), puzzles, by_pupil, names), quick=True)
    return Reply(text, private=True, file_name=f"homework-{work.number}.txt")


async def _press_report(ctx: Context, arguments: str) -> Reply:
    [number], _ = read_ids(arguments, 1)
    return await _report(ctx, number)


async def _close(ctx: Context, number: int | None) -> Reply:
    _require_coach(ctx)
    async with ctx.transaction() as db:
        numbers = [work.number for work in await sql.still_open(db, ctx.club_id, ctx.now())]
        if number is None and len(numbers) != 1:
            which = (
                f"Which one: {listed([f'#{each}' for each in numbers], last='or')}?"
                if numbers
                else "No homework is open."
            )
            raise UserError(which, f"homework close {numbers[0]}" if numbers else "homework list")
        work = await _numbered(ctx, db, numbers[0] if number is None else number)
        await sql.close(db, work.id)
    return Reply(
        f"Homework #{work.number} is closed. Its results stay in {ctx.spell(f'homework report {work.number}')}."
    )


async def _stats(ctx: Context) -> list[str]:
    begun, answered, correct = await sql.record_of(ctx.db, ctx.club_id, ctx.user_id)
    return ["**Homework**", f"{correct} of {answered} right, in {counted(begun, 'set')}"] if begun else []


async def _closed_sets(ctx: Context) -> list[int]:
    return [work.id for work in await sql.newest(ctx.db, ctx.club_id, _MOST_RECALLED) if not work.is_open(ctx.now())]


async def _secrets(ctx: Context) -> Mapping[str, Sequence[Secret]]:
    unclosed = await ctx.services.database.read_memoized(sql.unclosed, ctx.club_id)
    return {f"homework #{work.number}": puzzles for work, puzzles in unclosed if work.is_open(ctx.now())}


_WHICH = {"number": "Which homework"}
HOMEWORK = Command(CommandHelp("homework", "The homework that is open", ("homework",)), _read_bare, _list, private=True)
LIST = replace(
    HOMEWORK,
    topic=CommandHelp("homework list", "The homework that is open, and the latest", ("homework list",)),
    read=no_words,
)
SET = Command(
    CommandHelp(
        "homework set",
        "Give the class a set of questions",
        (_EXAMPLE, "homework set 10 fork due friday @role", "homework set a1 h8; g1 fork vs Ke8 Ra8"),
        options={
            "questions": f"How many, 1 to {MOST}",
            **SPEC_OPTIONS,
            "due": "When it closes, such as friday, tomorrow or 2027-01-31",
            "role": "A role to ping",
            "positions": "Your own, in the words of the knight command, with a semicolon between them",
        },
        note="It is for coaches: members with Manage Server, or with the coach role in the settings.",
        audience="Run a club",
    ),
    read_assignment,
    _set,
    reads_files=True,
)
REPORT = Command(
    CommandHelp(
        "homework report",
        "Scores and weak spots, for coaches",
        ("homework report", "homework report 2"),
        options=_WHICH,
    ),
    _read_number,
    _report,
    private=True,
)
CLOSE = Command(
    CommandHelp("homework close", "Take no more answers", ("homework close", "homework close 2"), options=_WHICH),
    _read_number,
    _close,
)
FEATURE = Feature(
    [HOMEWORK, SET, REPORT, LIST, CLOSE],
    {**HomeworkSitting.buttons(), "hwstart": HomeworkSitting.press_start, "hwreport": _press_report},
    secrets=_secrets,  # its rows hold no member's id, and go with a club's sets
    results=sql.results,
    stats=_stats,
    closed_sets=_closed_sets,
)
