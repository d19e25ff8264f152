"""`!remind`, and its Stop button."""

from bot.core.command_help import CommandHelp
from bot.core.context import TERMINAL_USER, Context
from bot.core.registry import Command
from bot.core.replies import Button, Reply
from bot.errors import UserError
from bot.features.quiz.reminders import subscriptions
from bot.features.quiz.reminders.subscriptions import Reminder
from bot.language import _
from bot.notation.words import Words
from bot.store.database import rows

_FIRST_LOOK_SECONDS = 900  # whoever has just asked needs no reminder yet


def stop_button(club_id: int) -> Button:
    return Button(_("Stop"), f"remindstop:{club_id}")


def _read_stop(text: str) -> bool:
    words = Words(text)
    words.skip("on", "daily")
    stop = words.choice(("off", "stop")) is not None
    words.finish()
    return stop


async def _remind(ctx: Context, stop: bool) -> Reply:
    if ctx.user_id == TERMINAL_USER:
        raise UserError(_("A reminder is a DM, so it needs Discord."))
    if stop:
        return await press_stop(ctx, ctx.club_id)
    async with ctx.transaction() as db:
        sql = """SELECT min(answered_at) FROM answers WHERE user_id = ? AND set_id = (
                     SELECT coalesce(set_id, d.quiz_id) FROM quiz_days AS d LEFT JOIN quiz_parts AS p
                     ON p.quiz_id = d.quiz_id AND p.division = d.division AND NOT is_tour
                     WHERE user_id = ? AND club_id = ? ORDER BY d.quiz_id DESC LIMIT 1)"""
        [(played_at,)] = await rows(db, sql, ctx.user_id, ctx.user_id, ctx.club_id)
        earlier = await subscriptions.get(db, ctx.user_id, ctx.club_id)
        reminder = Reminder(
            user_id=ctx.user_id,
            club_id=ctx.club_id,
            channel_id=ctx.caller.channel_id,
            played_at=played_at or ctx.now(),
            reminded_at=earlier.reminded_at if earlier else 0,
            ignored=0,
            due_at=ctx.now() + _FIRST_LOOK_SECONDS,
        )
        await subscriptions.save(db, reminder)
    return Reply(
        _("I will send you one DM for each quiz that you have not played, a little after your usual time."),
        title=_("🔔 Reminders are on"),
        small_print=_("Your DMs must be open to me. They stop by themselves if you ignore three."),
        buttons=[[stop_button(ctx.club_id)]],
        private=True,
    )


async def press_stop(ctx: Context, club_id: int) -> Reply:
    """Stop the presser's own reminder. The button names its club, since it is usually pressed in a DM."""
    async with ctx.transaction() as db:
        await subscriptions.stop(db, ctx.user_id, club_id)
    return Reply(_("Your reminders for that quiz are off."), private=True)


REMIND = Command(
    CommandHelp("remind", _("A DM for each quiz that you have not played"), ("remind",), audience="Play"),
    _read_stop,
    _remind,
    private=True,
)
