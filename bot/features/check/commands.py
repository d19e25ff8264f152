"""`!check`."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core.context import Context
from bot.core.registry import Action, Command, Feature
from bot.core.replies import Button, Form, Reply, in_rows, with_form
from bot.core.workers import Busy
from bot.errors import UserError
from bot.features.check import topics
from bot.features.check.aims import read_aim
from bot.features.check.doubts import Unsure
from bot.features.check.judge import Paste, check
from bot.language import _
from bot.notation.tasks import CHAT_MAX_SIDE
from bot.wording import Spelling

_LONGEST_ENDS = 30  # characters
_SMALL = 1000  # characters, which need not wait behind a search


async def _check(ctx: Context, paste: Paste) -> Reply:
    is_small = len(paste.text) + len(paste.avoid) <= _SMALL
    try:
        text, needs_search = await ctx.in_worker(partial(_judged, paste, ctx.spell, search=False), quick=is_small)
    except Unsure as doubt:
        return _question(ctx, paste, doubt)
    if needs_search:
        with suppress(Busy):  # the verdict stands without it
            text, _needs_search = await ctx.in_worker(partial(_judged, paste, ctx.spell, search=True))
    return Reply(text)


def _question(ctx: Context, paste: Paste, doubt: Unsure) -> Reply:
    """Ask what a paste was meant to be, and keep it for the answer."""
    ticket = ctx.services.rng.getrandbits(48)
    ctx.services.shelf.put(ctx.user_id, ticket, paste, ctx.now())
    aims = {_("Tour"): "tour", _("Closed tour"): "closed tour", _("Distances"): "distances", _("Route"): "route"}
    buttons = [Button(label, f"checkas:{ticket}:{aim}") for label, aim in aims.items()]
    ends = " ".join(doubt.ends)
    if 0 < len(ends) <= _LONGEST_ENDS:
        buttons.insert(0, Button(_("Route {ends}", ends=ends), f"checkas:{ticket}:route {ends}", primary=True))
    return Reply(doubt.worded(ctx.spell), buttons=in_rows(buttons, 3), private=True, refusal=True)


async def _press_aim(ctx: Context, ticket: int, aim: str) -> Reply:
    paste = ctx.services.shelf.get(ctx.user_id, ticket, ctx.now())
    if not isinstance(paste, Paste):
        raise UserError(_("I keep only your own latest output, for a few minutes. Send it again."), "check tour")
    if aim == "route":
        return with_form(
            Form(f"checkas:{ticket}:route", _("Check a route"), _("Its start and its end"), _("such as a1 h8"))
        )
    meant = aim.replace(":", " ")
    if meant.startswith("route") and not read_aim(meant)[0].ends:
        raise UserError(_("Give the route's start and its end, such as a1 h8 or 0,0 7,7."))
    return await _check(ctx, replace(paste, meant=f"{meant} {paste.meant}"))


def _judged(paste: Paste, spell: Spelling, *, search: bool) -> tuple[str, bool]:
    """Give the reply's text, and whether a search for a way to finish the tour would add to it."""
    report = check(paste, CHAT_MAX_SIDE, spell)
    return report.text(search=search), report.needs_search


CHECK = Command(topics.CHECK, Paste.typed, _check, reads_files=True)
FEATURE = Feature([CHECK], {"checkas": Action(_press_aim, takes=(int, str))})
