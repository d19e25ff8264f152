"""Putting members in order of their scores."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.core.names import NAMES_IN_A_LOOKUP, Lookup, shown_names

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Place(NamedTuple):
    """One member's line in a table."""

    number: int
    user_id: int
    name: str
    score: int

    @property
    def label(self) -> str:
        """The place's number, in bold so that Discord does not renumber tied places as a list."""
        return f"**{self.number}.**"


async def ranked(
    lookup: Lookup,
    scores: Mapping[int, int],
    top: int,
    including: int | None = None,
    tiebreaks: Mapping[int, Sequence[int]] | None = None,
) -> list[Place]:
    """Rank those still in the server, best first, at least as far as `top` and the one member.

    Equal scores are parted by their tiebreaks, lowest first. Those who are still equal share a place.
    """
    standing = {user_id: (-score, *(tiebreaks[user_id] if tiebreaks else ())) for user_id, score in scores.items()}
    order = sorted(scores, key=lambda user_id: (standing[user_id], user_id))
    last_needed = order.index(including) if including is not None and including in scores else -1
    places: list[Place] = []
    for first in range(0, len(order), NAMES_IN_A_LOOKUP):
        if len(places) >= top and first > last_needed:
            break
        names = await shown_names(lookup, order[first : first + NAMES_IN_A_LOOKUP])
        for user_id, name in names.items():
            is_tied = places and standing[places[-1].user_id] == standing[user_id]
            number = places[-1].number if is_tied else len(places) + 1
            places.append(Place(number, user_id, name, scores[user_id]))
    return places


def medal(place: Place) -> str:
    """Give the medal of one of the first three places, or the number of any other."""
    return _MEDALS.get(place.number, place.label)
