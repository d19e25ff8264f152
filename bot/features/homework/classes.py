"""A club's classes. A class is the role that its sets were set for, and the sets for no role are a class too."""

from collections.abc import Sequence

from bot.core.context import Context
from bot.features.homework.sql import Homework
from bot.language import _

_CLASSES_OFFERED = 3
_LONGEST_LABEL = 20


def class_name(ctx: Context, role_id: int) -> str:
    """Name a class for a button, on which nothing is markup."""
    if not role_id:
        return _("No role")
    name = ctx.caller.server.role_name(role_id) if ctx.caller.server else None
    return name[:_LONGEST_LABEL] if name and name.strip() else _("Deleted role")


def other_classes(term: Sequence[Homework], role_id: int) -> list[Homework]:
    """Give the newest set of each of the few classes that come after this one, so that all can be reached in turn."""
    newest = {work.role_id: work for work in reversed(term)}
    in_turn = sorted(newest.keys() - {role_id}, key=lambda other: (other < role_id, other))
    return [newest[other] for other in in_turn[:_CLASSES_OFFERED]]
