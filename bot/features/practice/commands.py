"""`!practice` and its buttons."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.core.command_help import CommandHelp, Explainer
from bot.core.context import Context
from bot.core.preferences import Level
from bot.core.registry import Action, Command, Feature
from bot.core.replies import Reply, command_button
from bot.errors import UserError
from bot.features.practice import records, sql
from bot.features.practice.modes import MODES, climb
from bot.features.practice.session import Practice, ask
from bot.features.practice.sql import OWN_LEVEL, Plan
from bot.language import _, later
from bot.notation.words import Words, number_in
from bot.puzzles.generator import KIND_NAMES, LEVELS
from bot.store.database import Connection
from bot.wording import listed

_STOP = "stop"
MODE_WORDS = (*MODES, _STOP)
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
    mode = words.choice(MODE_WORDS)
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
        raise UserError(_("A set has 1 to {largest_set} questions.", largest_set=LARGEST_SET), "practice set of 10")
    if request.mode in MODES:
        MODES[request.mode].check(request.level, request.set_of)
    if request.answer and request.mode != _STOP:
        return await _typed_answer(ctx, request.answer)
    async with ctx.transaction() as db:
        practice = await Practice.current(ctx, db)
        if practice and practice.stake:
            is_same = request.mode == practice.mode.name
            return await practice.view() if is_same else practice.ask_before_leaving(practice.stake, request.words)
        if request.mode == _STOP:
            await sql.stop(db, ctx.user_id, ctx.club_id)
            stats = command_button(_("My stats"), "stats", primary=True)
            return Reply(_("Practice is over."), buttons=[[stats]], private=True, ends_questions=True)
    plan = Plan(request.mode or "distance", request.level or OWN_LEVEL, request.blindfold, request.set_of or 0)
    return await ask(ctx, plan)


async def _typed_answer(ctx: Context, text: str) -> Reply:
    """Take a typed answer. One that comes after the verdict shows the next question, and is not spent on it."""
    async with ctx.transaction() as db:
        practice = await Practice.current(ctx, db)
        if not practice:
            raise UserError(_("You have no practice question open here."), "practice")
        if not practice.drill.is_over:
            return await practice.answer(text)
    return await ask(ctx, practice.drill.plan, after=practice.drill)


async def _own_practice(ctx: Context, db: Connection, drill_id: int) -> Practice:
    practice = await Practice.current(ctx, db)
    if not practice or practice.drill.id != drill_id:
        raise UserError(
            _("That question is over, or it is someone else's."),
            "practice",
            lead=later("For one of your own, try {command}."),
        )
    return practice


@asynccontextmanager
async def _changing(ctx: Context, drill_id: int) -> AsyncIterator[Practice]:
    async with ctx.transaction() as db:
        yield await _own_practice(ctx, db, drill_id)


async def _press_answer(ctx: Context, drill_id: int, text: str) -> Reply:
    async with _changing(ctx, drill_id) as practice:
        return await practice.answer(text)


async def _press_hop(ctx: Context, drill_id: int, turn: int, choice: str) -> Reply:
    async with _changing(ctx, drill_id) as practice:
        return await practice.hop(turn, choice)


async def _press_hint(ctx: Context, drill_id: int) -> Reply:
    async with _changing(ctx, drill_id) as practice:
        return await practice.hint()


async def _press_give_up(ctx: Context, drill_id: int) -> Reply:
    async with _changing(ctx, drill_id) as practice:
        return await practice.give_up()


async def _press_boards(ctx: Context, drill_id: int, choice: str) -> Reply:
    async with _changing(ctx, drill_id) as practice:
        return await practice.switch_boards(choice)


async def _press_view(ctx: Context, drill_id: int) -> Reply:
    practice = await _own_practice(ctx, ctx.db, drill_id)
    return await practice.view()


async def _press_route(ctx: Context, drill_id: int) -> Reply:
    practice = await _own_practice(ctx, ctx.db, drill_id)
    return practice.route_form()


async def _press_next(ctx: Context, drill_id: int) -> Reply:
    practice = await _own_practice(ctx, ctx.db, drill_id)
    drill = practice.drill
    return await ask(ctx, drill.plan, after=drill) if drill.is_over else await practice.view()


async def _press_again(ctx: Context, words: str) -> Reply:
    return await _practice(ctx, replace(read_practice(words), answer=""))


async def _press_leave(ctx: Context, drill_id: int, words: str) -> Reply:
    """Give up a walk or a climb, as the member has confirmed, and begin whatever they had asked for."""
    async with _changing(ctx, drill_id) as practice:
        left = await practice.end(Reply(practice.stake.farewell if practice.stake else _("Practice is over.")))
    return left if words == "skip" else await _press_again(ctx, words)


PRACTICE = Command(
    CommandHelp(
        "practice",
        _("Untimed questions and drills"),
        (
            "practice",
            "practice fork hard",
            "practice 5 easy",
            "practice climb",
            "practice queen walk",
            "practice route blindfold",
        ),
        options={
            "mode": _("A kind of puzzle; or climb, missed, route, queen walk, pawn walk or stop"),
            "level": _("easy, normal or hard. With none, it finds your level"),
            "set": _("Stop after this many questions, with a score"),
            "blindfold": _("Words only, with no board"),
            "answer": _("A number of moves or a route, for the question that is open"),
        },
        note=_("The kinds are {kind_names}. Only a climb has a leaderboard.", kind_names=listed(KIND_NAMES)),
        audience="Play",
    ),
    read_practice,
    _practice,
    aliases=["practise"],
    private=True,
)
_CLIMB = Explainer(
    _(
        "A climb asks only for numbers. It begins with one move, and gets harder as you go.\n"
        "Three wrong answers end it. Your height is how many you got right, and the club's bests have a "
        "table."
    ),
    title=_("The climb"),
    example="practice climb",
    button=_("Climb"),
)
FEATURE = Feature(
    [PRACTICE],
    {
        "drill": Action(_press_answer, takes=(int, str), edits=True),
        "drillnext": Action(_press_next, takes=(int,), edits=True),
        "drillride": Action(_press_hop, takes=(int, int, str), edits=True),
        "drillhint": Action(_press_hint, takes=(int,), edits=True),
        "drillskip": Action(_press_give_up, takes=(int,), edits=True),
        "drillpicture": Action(_press_boards, takes=(int, str), edits=True),
        "drillroute": Action(_press_route, takes=(int,)),
        "drillagain": Action(_press_again, takes=(str,)),
        "drillback": Action(_press_view, takes=(int,), edits=True),
        "drillleave": Action(_press_leave, takes=(int, str), edits=True),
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
    explainers={"climb": _CLIMB},
    secrets=climb.secrets,
    tables={"climb": climb.table},
    expire=sql.expire,
    stats=records.stats,
)
