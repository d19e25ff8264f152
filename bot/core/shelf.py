"""Holding something for a member for a few minutes, in memory only, when it is too long for a button's id."""

from collections import OrderedDict
from typing import NamedTuple

_KEPT_SECONDS = 900
_MOST_KEPT = 200


class _Item(NamedTuple):
    ticket: int
    put_at: float
    thing: object


class Shelf:
    """One thing for each member, the oldest of which makes room for a new one."""

    def __init__(self) -> None:
        self._items: OrderedDict[int, _Item] = OrderedDict()  # by member, oldest first

    def put(self, user_id: int, ticket: int, thing: object, now: float) -> None:
        self._items[user_id] = _Item(ticket, now, thing)
        self._items.move_to_end(user_id)
        self.tidy(now)

    def get(self, user_id: int, ticket: int, now: float) -> object:
        """Give the member's thing, or None if it has gone or the ticket is not for it."""
        self.tidy(now)
        item = self._items.get(user_id)
        return item.thing if item and item.ticket == ticket else None

    def forget(self, user_id: int) -> None:
        self._items.pop(user_id, None)

    def tidy(self, now: float) -> None:
        """Drop what is too old, or too much."""
        items = self._items
        while items and (len(items) > _MOST_KEPT or abs(now - next(iter(items.values())).put_at) > _KEPT_SECONDS):
            items.popitem(last=False)
