"""The race's one message, in each phase."""

from collections.abc import Mapping
from dataclasses import replace

from bot.core.names import Lookup
from bot.core.ranking import medal, ranked
from bot.core.replies import Button, Reply, in_rows
from bot.features.race import sql
from bot.features.race.rules import Race
from bot.puzzles import asking
from bot.store.database import Connection
from bot.wording import counted, lines, listed, timestamp

_PLACES_BETWEEN_QUESTIONS = 5
_PLACES_AT_THE_END = 10


def _title(race: Race) -> str:
    return "Duel" if race.style == "duel" else "Race"


def stop_button(race: Race) -> Button:
    return Button("Stop", f"racestop:{race.id}")


def again_button(race: Race, racers: Mapping[int, object]) -> Button:
    spec = f"{len(race.puzzles)} {race.level} {race.kind}"
    if race.style == "duel" and len(racers) == 2:
        return Button("Again", f"duelagain:{':'.join(map(str, racers))}:{spec}", primary=True)
    return Button("Again", f"raceagain:{spec}", primary=True)


def first_button(race: Race) -> Button:
    """The lobby's, by which it can be found in the channel."""
    label, action = {"race": ("Join", "racejoin"), "duel": ("Accept", "racestart"), "solo": ("Start", "racestart")}[
        race.style
    ]
    return Button(label, f"{action}:{race.id}", primary=True)


def lobby(race: Race, racers: Mapping[int, bool]) -> Reply:
    about = f"{len(race.puzzles)} questions ({race.level}, {race.kind}). The sooner a right answer, the more it scores."
    mentions = [f"<@{user_id}>" for user_id in racers]
    if race.style == "solo":
        return Reply(
            f"**Race against the clock**: {about}", buttons=[[first_button(race)]], answer_id=f"raceguess:{race.id}:0"
        )
    if race.style == "duel":
        text = (
            f"**Duel**: {' challenges '.join(mentions)} to {about}\nThe challenge ends {timestamp(race.ends_at, 'R')}."
        )
        return Reply(text, buttons=[[first_button(race), replace(stop_button(race), label="Decline")]])
    text = lines(
        f"**Race**: {about}",
        f"{counted(len(racers), 'player')}: {listed(mentions)}",
        "Press Join. The host presses Start.",
    )
    return Reply(text, buttons=[[first_button(race), Button("Start", f"racestart:{race.id}"), stop_button(race)]])


def ready(race: Race) -> Reply:
    return Reply(
        f"**{_title(race)}**: get ready! The first question comes {timestamp(race.ends_at, 'R')}.",
        buttons=[[stop_button(race)]],
    )


def question(race: Race, pictures: bool) -> Reply:
    ids = f"raceguess:{race.id}:{race.number}"
    heading = f"**{_title(race)}, question {race.number} of {len(race.puzzles)}**"
    text = lines(asking.question_text(race.puzzle, heading), f"Time is up {timestamp(race.time_is_up_at, 'R')}.")
    buttons = [*in_rows(asking.number_buttons(ids)), [stop_button(race)]]
    return replace(asking.shown(text, race.puzzle.diagram(), pictures), buttons=buttons, answer_id=ids)


def solved(race: Race, news: str, pictures: bool) -> Reply:
    puzzle = race.puzzle
    text = f"**{_title(race)}, answer {race.number} of {len(race.puzzles)}**: {puzzle.solution(puzzle.route)}\n{news}"
    return replace(asking.shown(text, puzzle.solved_diagram(puzzle.route), pictures), buttons=[[stop_button(race)]])


async def in_channel(db: Connection, race: Race, names: Lookup, pictures: bool) -> Reply:
    """Any phase after the lobby."""
    if race.phase in ("ready", "question"):
        return ready(race) if race.phase == "ready" else question(race, pictures)
    totals = await sql.totals(db, race.id)
    shown = _PLACES_AT_THE_END if race.phase == "over" else _PLACES_BETWEEN_QUESTIONS
    present = await ranked(names, totals, len(totals)) if race.number else []
    places = present[:shown]
    standings = [f"{medal(place) if place.score else place.label} {place.name}: {place.score:,}" for place in places]
    if len(present) > shown:
        standings.append(f"and {len(present) - shown:,} more")
    if race.phase == "solution":
        right, answered, _ = await sql.tally(db, race)
        return replace(
            solved(race, f"{right} of {answered} got it right." if answered else "Nobody answered.", pictures),
            footer=lines(*standings),
        )
    winners = [place.name for place in places if place.number == 1 and place.score]
    outcome = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}!" if winners else ""
    return Reply(
        lines(f"🏁 **{_title(race)} over.** {race.ending}".strip(), outcome, *standings),
        buttons=[[again_button(race, totals)]],
    )
