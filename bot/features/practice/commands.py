"""`!practice` and its buttons."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.core import preferences
from bot.core.buttons import read_ids
from bot.core.command_help import CommandHelp
from bot.core.context import Context
from bot.core.preferences import Level
from bot.core.registry import Command, Feature
from bot.core.replies import Reply, command_button
from bot.errors import UserError
from bot.features.practice import climb, missed, records, sql, walks
from bot.features.practice.session import Practice, ask, controls, leaving_a_run
from bot.features.practice.sql import OWN_LEVEL, Drill, Plan
from bot.notation.words import Words, number_in
from bot.puzzles.generator import KIND_NAMES, KIND_WORDS, LEVELS
from bot.puzzles.screens import route_form
from bot.store.database import Connection
from bot.wording import listed

MODES = (*KIND_WORDS, "route", climb.MODE, missed.MODE, *walks.WALKS, "stop")
LARGEST_SET = 50
_USUAL_SET = 10


@dataclass(frozen=True)
class PracticeRequest:
    """What is asked of `!practice`: new questions, or an answer to the open one."""

    mode: str | None = None
    level: Level | None = None
    blindfold: bool = False
    set_of: int | None = None
    answer: str = ""

    @property
    def words(self) -> str:
        """The words that ask for the same again."""
        words = [self.mode, self.level]
        if self.blindfold:
            words.append("blindfold")
        if self.set_of:
            words.append(f"set {self.set_of}")
        return " ".join(word for word in words if word)


def read_practice(text: str) -> PracticeRequest:
    """Read the words of `!practice`. A number by itself is an answer, and beside other words the size of a set."""
    words = Words(text)
    mode = words.choice(MODES)
    level = words.choice(LEVELS)
    blindfold = words.flag("blindfold")
    is_set = words.flag("set")
    has_options = bool(mode or level or blindfold or is_set)
    if not has_options and any(number_in(word) is not None or any(map(str.isdigit, word)) for word in words.left):
        return PracticeRequest(answer=text)
    words.skip("of", "questions")
    set_of = words.number()
    words.finish()
    return PracticeRequest(mode, level, blindfold, _USUAL_SET if is_set and set_of is None else set_of)


async def _practice(ctx: Context, request: PracticeRequest) -> Reply:
    if request.set_of is not None and not 1 <= request.set_of <= LARGEST_SET:
        raise UserError(f"A set has 1 to {LARGEST_SET} questions.", "practice set of 10")
    if request.mode in walks.WALKS and (request.set_of or request.level not in (None, "normal")):
        raise UserError("A walk is always the same, with no sets or levels.", f"practice {request.mode}")
    if request.mode == climb.MODE and (request.set_of or request.level):
        raise UserError("A climb goes through every level, until three answers are wrong.", "practice climb")
    if request.answer and request.mode != "stop":
        return await _typed_answer(ctx, request.answer)
    async with ctx.transaction() as db:
        if run := await sql.run_in_progress(db, ctx.user_id, ctx.club_id, ctx.now()):
            is_same = request.mode == run.plan.mode
            return await Practice(ctx, db).view(run) if is_same else leaving_a_run(run, request.words)
        if request.mode == "stop":
            await sql.stop(db, ctx.user_id, ctx.club_id)
            stats = command_button("My stats", "stats", primary=True)
            return Reply("Practice is over.", buttons=[[stats]], private=True, ends_questions=True)
    plan = Plan(request.mode or "distance", request.level or OWN_LEVEL, request.blindfold, request.set_of or 0)
    return await ask(ctx, plan)


async def _typed_answer(ctx: Context, text: str) -> Reply:
    """Take a typed answer. One that comes after the verdict shows the next question, and is not spent on it."""
    async with ctx.transaction() as db:
        drill = await sql.current(db, ctx.user_id, ctx.club_id, ctx.now())
        if not drill:
            raise UserError("You have no practice question open here.", "practice")
        if not drill.is_over:
            return await Practice(ctx, db).answer(drill, text)
    return await ask(ctx, drill.plan, after=drill)


async def _press_next(ctx: Context, arguments: str) -> Reply:
    drill, _ = await _own_drill(ctx, ctx.db, arguments)
    reply = await ask(ctx, drill.plan, after=drill) if drill.is_over else await Practice(ctx, ctx.db).view(drill)
    return replace(reply, edits=True)


async def _own_drill(ctx: Context, db: Connection, arguments: str) -> tuple[Drill, str]:
    [drill_id], rest = read_ids(arguments, 1)
    drill = await sql.current(db, ctx.user_id, ctx.club_id, ctx.now())
    if not drill or drill.id != drill_id:
        raise UserError("That question is over, or it is someone else's.", "practice", lead="For one of your own, try")
    return drill, rest


async def _press(act: Callable[[Practice, Drill, str], Awaitable[Reply]], ctx: Context, arguments: str) -> Reply:
    async with ctx.transaction() as db:
        return replace(await act(Practice(ctx, db), *await _own_drill(ctx, db, arguments)), edits=True)


async def _hop(practice: Practice, drill: Drill, rest: str) -> Reply:
    [turn], choice = read_ids(rest, 1)
    return await practice.hop(drill, turn, choice)


async def _switch_boards(practice: Practice, drill: Drill, choice: str) -> Reply:
    await preferences.choose_pictures(practice.db, practice.ctx.user_id, choice != "text")
    return await practice.view(drill)


async def _press_route(ctx: Context, arguments: str) -> Reply:
    drill, _ = await _own_drill(ctx, ctx.db, arguments)
    return route_form(drill.puzzle, controls(drill))


async def _press_again(ctx: Context, words: str) -> Reply:
    return await _practice(ctx, replace(read_practice(words), answer=""))


async def _press_leave(ctx: Context, arguments: str) -> Reply:
    """Give up a walk or a climb, as the member has confirmed, and begin whatever they had asked for."""
    async with ctx.transaction() as db:
        drill, words = await _own_drill(ctx, db, arguments)
        left = await Practice(ctx, db).end(drill.plan, Reply(f"You left the {drill.plan.mode} unfinished."))
    return replace(left if words == "skip" else await _press_again(ctx, words), edits=True)


PRACTICE = Command(
    CommandHelp(
        "practice",
        "Untimed questions and drills",
        (
            "practice",
            "practice fork hard",
            "practice 5 easy",
            "practice climb",
            "practice queen walk",
            "practice route blindfold",
        ),
        options={
            "mode": "A kind of puzzle; or climb, missed, route, queen walk, pawn walk or stop",
            "level": "easy, normal or hard. With none, it finds your level",
            "set": "Stop after this many questions, with a score",
            "blindfold": "Words only, with no board",
            "answer": "A number of moves or a route, for the question that is open",
        },
        note=f"The kinds are {listed(KIND_NAMES)}. Only a climb has a leaderboard.",
        audience="Play",
    ),
    read_practice,
    _practice,
    aliases=["practise"],
    private=True,
)
FEATURE = Feature(
    [PRACTICE],
    {
        "drill": partial(_press, Practice.answer),
        "drillnext": _press_next,
        "drillride": partial(_press, _hop),
        "drillhint": partial(_press, lambda practice, drill, _: practice.hint(drill)),
        "drillskip": partial(_press, lambda practice, drill, _: practice.give_up(drill)),
        "drillpicture": partial(_press, _switch_boards),
        "drillroute": _press_route,
        "drillagain": _press_again,
        "drillback": partial(_press, lambda practice, drill, _: practice.view(drill)),
        "drillleave": _press_leave,
    },
    member_tables=[
        "drills",
        "shape_records",
        "practice_totals",
        "best_walks",
        "practice_ratings",
        "retries",
        "best_climbs",
    ],
    club_tables=["drills", "best_climbs"],
    secrets=climb.secrets,
    tables={climb.MODE: climb.table},
    expire=sql.expire,
    stats=records.stats,
)
