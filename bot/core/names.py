"""Members' display names, which are fetched when a table needs them and never stored."""

from collections.abc import Awaitable, Callable, Collection, Mapping

from bot.wording import safe_name

Lookup = Callable[[Collection[int]], Awaitable[Mapping[int, str | None]]]
"""Names by id. One who has left the server is left out, and a name that could not be fetched is None."""

NAMES_IN_A_LOOKUP = 100  # the most that Discord looks up in one request


async def no_names(user_ids: Collection[int]) -> Mapping[int, str | None]:
    return dict.fromkeys(user_ids)


async def shown_names(lookup: Lookup, user_ids: Collection[int]) -> dict[int, str]:
    """Give names that are safe to print, in the order asked. One that is unknown is a mention, which pings nobody."""
    found = await lookup(user_ids) if user_ids else {}
    return {
        user_id: safe_name(name) if (name := found[user_id]) else f"<@{user_id}>"
        for user_id in user_ids
        if user_id in found
    }


async def shown_name(lookup: Lookup, user_id: int) -> str:
    """Give one member's name as `shown_names` does, or a mention if they have left."""
    names = await shown_names(lookup, [user_id])
    return names.get(user_id, f"<@{user_id}>")
