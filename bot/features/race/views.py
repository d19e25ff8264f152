"""The race's one message, in each phase."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.core.names import Lookup
from bot.core.ranking import Place, medal, ranked
from bot.core.replies import Button, Reply
from bot.features.race import sql
from bot.features.race.rules import LOBBY_SECONDS, SLOW, Race
from bot.puzzles.screens import boards_for, keypad, question_card, solution_card
from bot.store.database import Connection
from bot.wording import counted, lines, listed, timestamp

_PLACES_BETWEEN_QUESTIONS = 3
_PLACES_AT_THE_END = 10
_RACERS_NAMED = 8


def _name(race: Race) -> str:
    return "Duel" if race.style == "duel" else "Race"


def stop_button(race: Race) -> Button:
    return Button("Stop", f"racestop:{race.id}")


def again_button(race: Race, racers: Collection[int]) -> Button:
    spec = f"{len(race.puzzles)} {race.level} {race.kind} {race.pace}".rstrip()
    if race.style == "duel" and len(racers) == 2:
        return Button("Again", f"duelagain:{':'.join(map(str, racers))}:{spec}", primary=True)
    return Button("Again", f"rematch:{race.id}:{spec}", primary=True)


def first_button(race: Race) -> Button:
    """Make the lobby's first button, by which its message can be found in the channel."""
    if race.style == "race":
        return Button("Join", f"racejoin:{race.id}", primary=True)
    return Button("Accept" if race.style == "duel" else "Start", f"racestart:{race.id}", primary=True)


def lobby(race: Race, racers: Collection[int]) -> Reply:
    """Show a race before it begins. The host is the first of the racers."""
    about = f"{len(race.puzzles)} questions ({race.level}, {race.kind}). The sooner a right answer, the more it scores."
    if race.pace == SLOW:
        about = lines(about, "Each has twice the usual time.")
    elif race.pace:
        about = lines(about, f"Each has {race.seconds} seconds.")
    mentions = [f"<@{user_id}>" for user_id in racers]
    if race.style == "solo":
        answer_id = f"raceguess:{race.id}:0"
        return Reply(about, title="⏱️ Race against the clock", buttons=[[first_button(race)]], answer_id=answer_id)
    minutes = LOBBY_SECONDS // 60
    if race.style == "duel":
        return Reply(
            f"{' challenges '.join(mentions)} to {about}",
            title="⚔️ Duel",
            small_print=f"The challenge stands for {minutes} minutes.",
            buttons=[[first_button(race), replace(stop_button(race), label="Decline")]],
        )
    return Reply(
        lines(about, f"**{counted(len(racers), 'player')}**: {listed(mentions, _RACERS_NAMED)}"),
        title="🏁 Race",
        small_print=f"The first player named presses Start, within {minutes} minutes.",
        buttons=[[first_button(race), Button("Start", f"racestart:{race.id}")], [stop_button(race)]],
    )


def ready(race: Race) -> Reply:
    text = "The first question comes in a few seconds."
    return Reply(text, title=f"{_name(race)}: get ready!", buttons=[[stop_button(race)]])


def question(race: Race, pictures: bool) -> Reply:
    """Show the open question. It has no Stop, which would lie just below the keypad."""
    answer_id = f"raceguess:{race.id}:{race.number}"
    title = f"Question {race.number} of {len(race.puzzles)} · {race.seconds} seconds"
    card = question_card(race.puzzle, title, boards_for(pictures))
    return replace(
        card.with_small_print(f"Time is up {timestamp(race.time_is_up_at, 'R')}."),
        buttons=keypad(answer_id),
        folded=[[stop_button(race)]],
        answer_id=answer_id,
        deadline=race.time_is_up_at,
    )


def solved(race: Race, title: str, pictures: bool) -> Reply:
    return solution_card(race.puzzle, title, boards_for(pictures))


async def in_channel(db: Connection, race: Race, names: Lookup, pictures: bool) -> Reply:
    """Show a race in any phase after its lobby."""
    if race.phase == "ready":
        return ready(race)
    if race.phase == "question":
        return question(race, pictures)
    totals = await sql.totals(db, race.id)
    places = await ranked(names, totals, len(totals)) if race.number else []
    if race.phase == "solution":
        right, answered, _ = await sql.tally(db, race)
        news = f"{right} of {answered} got it right" if answered else "nobody answered"
        card = solved(race, f"Question {race.number}: {news}", pictures)
        footer = lines(card.footer, *_standings(places, _PLACES_BETWEEN_QUESTIONS))
        return replace(card, footer=footer, buttons=[[stop_button(race)]])
    winners = [place.name for place in places if place.number == 1 and place.score]
    outcome = f"{listed(winners)} wins!" if len(winners) == 1 else f"{listed(winners)} share the win!"
    text = lines(race.ending, outcome if winners else "", *_standings(places, _PLACES_AT_THE_END))
    return Reply(text, title=f"🏁 {_name(race)} over", buttons=[[again_button(race, totals)]])


def _standings(places: Sequence[Place], shown: int) -> list[str]:
    rows = [f"{medal(place) if place.score else place.label} {place.name}: {place.score:,}" for place in places[:shown]]
    if len(places) > shown:
        rows.append(f"and {len(places) - shown:,} more")
    return rows
