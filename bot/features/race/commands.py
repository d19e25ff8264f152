"""`!race`, `!duel` and their buttons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.core.buttons import dead_button, read_ids
from bot.core.command_help import CommandHelp
from bot.core.context import Context
from bot.core.registry import Command, Feature, LiveQuestion, Secret
from bot.core.replies import Reply
from bot.errors import UserError, suggesting
from bot.features.race import solo, sql, views
from bot.features.race.rules import LOBBY_SECONDS, Race, Style
from bot.features.race.runner import RaceRunner
from bot.notation.mentions import take_member
from bot.notation.words import Words, number_in
from bot.puzzles import sets
from bot.puzzles.attempts import Attempt
from bot.puzzles.making import RACE_KIND_NAMES, SPEC_OPTIONS, SetSpec, make_set
from bot.puzzles.puzzle import MOST_MOVES
from bot.store.database import Connection
from bot.wording import counted

FEWEST, MOST = 3, 20
_USUAL = 10
_BESTS_SHOWN = 3


@dataclass(frozen=True)
class RaceRequest:
    """What is asked of `!race` or `!duel`."""

    spec: SetSpec
    rival_id: int | None = None
    stop: bool = False
    racers: Sequence[int] = ()  # of the race before, in a rematch


def read_race(text: str) -> RaceRequest:
    words = Words(text)
    request = RaceRequest(SetSpec.read(words), stop=words.flag("stop"))
    words.finish()
    return request


def read_duel(text: str) -> RaceRequest:
    rival_id, text = take_member(text)
    return replace(read_race(text), rival_id=rival_id)


async def _duel(ctx: Context, request: RaceRequest) -> Reply:
    if not ctx.caller.server:
        raise UserError("A duel is for two members of a server.", "race", lead="To race the clock, try")
    if request.rival_id in (None, ctx.user_id) and not request.stop:
        raise UserError("Name another member to challenge.", "duel @member")
    return await _race(ctx, request)


async def _race(ctx: Context, request: RaceRequest) -> Reply:
    server = ctx.caller.server
    channel_id = ctx.caller.channel_id
    if request.stop:
        async with ctx.transaction() as db:
            race = await sql.in_channel(db, ctx.club_id, channel_id) or await sql.challenge_by(
                db, ctx.club_id, ctx.user_id
            )
            if not race:
                raise UserError("There is no race here to stop.", "race")
            return await _stop(ctx, db, race)
    with suggesting("race 10"):
        count, level, kind = request.spec.settled(_USUAL, FEWEST, MOST)
        if kind not in RACE_KIND_NAMES:
            raise UserError(f"A race asks for numbers, and a {kind} puzzle has none.")
    if server:
        server.check_can_post(channel_id)
    puzzles = await ctx.in_worker(partial(make_set, count, level, kind, ctx.services.rng.getrandbits(64)), quick=True)
    style: Style = "race" if server else "solo"
    if request.rival_id:
        style = "duel"
    async with ctx.transaction() as db:
        await _make_room(ctx, db, style)
        now = ctx.services.clock()
        race_id = await sets.add(db, ctx.club_id, puzzles)
        closes_at = now + LOBBY_SECONDS
        race = Race(
            id=race_id,
            club_id=ctx.club_id,
            channel_id=channel_id,
            style=style,
            level=level,
            kind=kind,
            phase="lobby",
            number=0,
            began_at=now,
            asked_at=now,
            ends_at=closes_at,
            shown=True,
            wake_at=closes_at if server else None,
            message_id=None,
            ending="",
            puzzles=puzzles,
        )
        await sql.save(db, race)
        await sql.join(db, race_id, ctx.user_id, is_host=True)
        for user_id in [request.rival_id] if request.rival_id else request.racers:
            await sql.join(db, race_id, user_id)
        return replace(views.lobby(race, await sql.racers(db, race_id)), member_id=request.rival_id)


async def _make_room(ctx: Context, db: Connection, style: Style) -> None:
    """Raise UserError if a new race of that style must wait. A solo run only gives way to the next."""
    if style == "duel":
        if await sql.challenge_by(db, ctx.club_id, ctx.user_id):
            raise UserError("Your last challenge is still waiting. Press Decline on it to take it back.")
    elif running := await sql.in_channel(db, ctx.club_id, ctx.caller.channel_id):
        if style == "race":
            raise UserError(
                "This channel has a race already.", "race stop", lead="Its host or a manager can end it with"
            )
        await sets.remove(db, running.id)


async def _running(ctx: Context, db: Connection, race_id: int) -> Race:
    race = await sql.by_id(db, race_id)
    if not race or race.phase == "over":
        raise UserError("That race is over.", "race", lead="For another, try")
    if race.club_id != ctx.club_id:
        raise UserError("That race is someone else's.", "race", lead="For your own, try")
    return replace(race, message_id=race.message_id or ctx.caller.message_id)


async def _press_join(ctx: Context, arguments: str) -> Reply:
    [race_id], _ = read_ids(arguments, 1)
    async with ctx.transaction() as db:
        if (race := await _running(ctx, db, race_id)).style != "race":
            raise dead_button()
        if race.phase != "lobby":
            raise UserError("The race has begun. Answer a question to join in.")
        await sql.join(db, race_id, ctx.user_id)
        return replace(views.lobby(await sql.save(db, race), await sql.racers(db, race_id)), edits=True)


async def _press_start(ctx: Context, arguments: str) -> Reply:
    """Start a race, or accept a duel. From here on, only the runner edits its message."""
    [race_id], _ = read_ids(arguments, 1)
    async with ctx.transaction() as db:
        if (race := await _running(ctx, db, race_id)).style == "solo":
            return await solo.next_question(ctx, db, race)
        is_host = (await sql.racers(db, race_id)).get(ctx.user_id)
        if race.style == "duel" and is_host is not False:
            raise UserError("Only the member who was challenged can accept.")
        if race.style == "race" and not is_host:
            raise UserError("Only the host can start the race.")
        if race.phase != "lobby":
            raise UserError("It has begun already.")
        if race.style == "duel" and await sql.in_channel(db, race.club_id, race.channel_id):
            raise UserError("This channel has a race just now. Accept again once it is over.")
        race = race.entering("ready", ctx.services.clock())
        return replace(views.ready(await sql.save(db, replace(race, shown=True, wake_at=race.ends_at))), edits=True)


async def _press_guess(ctx: Context, arguments: str) -> Reply:
    """Take an answer. The receipt keeps the verdict back, since a member who knew it could call it out."""
    (race_id, number), text = read_ids(arguments, 2)
    guess = number_in(text.strip()) or 0
    if not 1 <= guess <= MOST_MOVES:
        raise UserError(f"Give one number from 1 to {MOST_MOVES}.")
    async with ctx.transaction() as db:
        race = await _running(ctx, db, race_id)
        if refusal := await _why_not_counted(ctx, db, race, number):
            return Reply(refusal, private=True, fleeting=True, refusal=True)
        if race.style == "solo":
            return await solo.answer(ctx, db, race, guess)
        await sql.join(db, race_id, ctx.user_id)
        attempt = Attempt(guess, points=race.points(guess, ctx.arrived))
        await sets.save(db, race_id, ctx.user_id, number, attempt, now=ctx.now())
        _, answered, racers = await sql.tally(db, race)
        if answered >= racers:
            await sql.save(db, race.all_have_answered(ctx.services.clock()))
    seconds = max(ctx.arrived - race.asked_at, 0)
    return Reply(f"You said {guess}, after {seconds:.1f} seconds.", private=True, fleeting=True)


async def _why_not_counted(ctx: Context, db: Connection, race: Race, number: int) -> str:
    if race.style == "duel" and ctx.user_id not in await sql.racers(db, race.id):
        return "That duel is between two others."
    if earlier := (await sets.attempts(db, race.id, ctx.user_id)).get(number):
        return f"You have already said {earlier.moves}, and your first answer stands."
    if not number:
        return "The race has not begun yet."
    is_in_time = race.style == "solo" or race.is_in_time(ctx.arrived)
    if (race.phase, race.number) != ("question", number) or not is_in_time:
        return "Time was up for that question."
    return ""


async def _press_rematch(ctx: Context, arguments: str) -> Reply:
    """Open a lobby that has the last race's racers in it already. Whoever presses is its host."""
    [race_id], words = read_ids(arguments, 1)
    last = await sql.by_id(ctx.db, race_id)
    racers = list(await sql.racers(ctx.db, race_id)) if last and last.club_id == ctx.club_id else []
    return await _race(ctx, RaceRequest(read_race(words).spec, racers=racers))


async def _press_stop(ctx: Context, arguments: str) -> Reply:
    [race_id], _ = read_ids(arguments, 1)
    async with ctx.transaction() as db:
        return await _stop(ctx, db, await _running(ctx, db, race_id))


async def _stop(ctx: Context, db: Connection, race: Race) -> Reply:
    is_host = (await sql.racers(db, race.id)).get(ctx.user_id)
    if not (is_host or ctx.manages_club or (race.style == "duel" and is_host is not None)):
        raise UserError("Only the host or a manager can stop it.")
    await sql.save(
        db, race.entering("over", ctx.services.clock(), "It was stopped." if race.number else "It was called off.")
    )
    if race.style == "solo":
        return Reply("It is stopped.", buttons=[[views.again_button(race, ())]], edits=True, ends_questions=True)
    return Reply("It is stopped.", private=True, fleeting=True)


async def _press_race_again(ctx: Context, words: str) -> Reply:
    """Open a lobby from the Again button of an earlier version, which names no racers."""
    return await _race(ctx, RaceRequest(read_race(words).spec))


async def _press_duel_again(ctx: Context, arguments: str) -> Reply:
    pair, words = read_ids(arguments, 2)
    if ctx.user_id not in pair:
        raise UserError("That duel was between two others.", "duel @member")
    rival_id = pair[1] if pair[0] == ctx.user_id else pair[0]
    return await _duel(ctx, RaceRequest(read_race(words).spec, rival_id))


async def _secrets(ctx: Context) -> Mapping[str, Sequence[Secret]]:
    return {"a race's open question": await ctx.services.database.read_memoized(sql.being_asked, ctx.club_id)}


async def _live_question(ctx: Context) -> LiveQuestion | None:
    race = await sql.in_channel(ctx.db, ctx.club_id, ctx.caller.channel_id)
    if not race or race.style == "solo":
        return None
    is_racer = ctx.user_id in await sql.racers(ctx.db, race.id)
    if not is_racer and (race.phase == "lobby" or race.style == "duel"):
        return None
    return LiveQuestion(f"raceguess:{race.id}:{race.number}", is_racer)


async def _stats(ctx: Context) -> list[str]:
    races, wins = await sql.record_of(ctx.db, ctx.club_id, ctx.user_id)
    sentences = [f"{counted(races, 'race')}, {wins} won"] if races else []
    bests = await sql.bests(ctx.db, ctx.user_id, _BESTS_SHOWN)
    if bests:
        scores = [f"{points:,} ({count} {level} {kind})" for count, level, kind, points in bests]
        sentences.append(f"Best solo races: {', '.join(scores)}")
    return ["**Races**", *sentences] if sentences else []


_OPTIONS = {"questions": f"How many, {FEWEST} to {MOST}", **SPEC_OPTIONS, "kind": ", ".join(RACE_KIND_NAMES)}
RACE = Command(
    CommandHelp(
        "race",
        "A live round, against the clock",
        ("race", "race 3 easy distance", "race stop"),
        options={**_OPTIONS, "stop": "End this channel's race"},
        note="In a DM or the terminal you race alone. Races never count on the leaderboard.",
        audience="Play",
    ),
    read_race,
    _race,
)
DUEL = Command(
    CommandHelp(
        "duel",
        "A race for two",
        ("duel @member", "duel @member 5 hard fork"),
        options={"member": "Whom to challenge", **_OPTIONS},
        audience="Play",
    ),
    read_duel,
    _duel,
)
FEATURE = Feature(
    [RACE, DUEL],
    {
        "racejoin": _press_join,
        "racestart": _press_start,
        "raceguess": _press_guess,
        "racestop": _press_stop,
        "rematch": _press_rematch,
        "raceagain": _press_race_again,
        "duelagain": _press_duel_again,
    },
    jobs=[RaceRunner],
    member_tables=["racers", "best_races", "race_totals"],
    club_tables=["race_totals"],  # its races go with its sets
    expire=sql.expire,
    stats=_stats,
    secrets=_secrets,
    live_question=_live_question,
)
