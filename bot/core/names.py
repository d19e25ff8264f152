"""Members' display names, which are fetched when a table needs them and never stored."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from bot.core.wording import inert

Lookup = Callable[[Collection[int]], Awaitable[Mapping[int, str | None]]]
"""Names by id. One who has left the server is left out, and a name that could not be fetched is None."""

AT_ONCE = 100  # the most that Discord looks up in one request


class Place(NamedTuple):
    number: int
    user_id: int
    name: str
    score: int

    @property
    def label(self) -> str:
        """The bold keeps Discord from renumbering tied places as a list."""
        return f"**{self.number}.**"


async def no_names(user_ids: Collection[int]) -> Mapping[int, str | None]:
    return dict.fromkeys(user_ids)


async def shown_names(lookup: Lookup, user_ids: Collection[int]) -> dict[int, str]:
    """Safe to print, in the order given. With no name there is still the mention, which pings nobody."""
    found = await lookup(user_ids) if user_ids else {}
    return {
        user_id: inert(name) if (name := found[user_id]) else f"<@{user_id}>"
        for user_id in user_ids
        if user_id in found
    }


async def ranked(lookup: Lookup, scores: Mapping[int, int], top: int, including: int | None = None) -> list[Place]:
    """Those still in the server, best first, as far as `top` and the one member at least. Ties share a place."""
    order: Sequence[int] = sorted(scores, key=lambda user_id: (-scores[user_id], user_id))
    last_needed = order.index(including) if including in scores else -1
    places: list[Place] = []
    for first in range(0, len(order), AT_ONCE):
        if len(places) >= top and first > last_needed:
            break
        for user_id, name in (await shown_names(lookup, order[first : first + AT_ONCE])).items():
            tied = places and places[-1].score == scores[user_id]
            places.append(Place(places[-1].number if tied else len(places) + 1, user_id, name, scores[user_id]))
    return places


def medal(place: Place) -> str:
    return "🥇🥈🥉"[place.number - 1] if place.number <= 3 else place.label
