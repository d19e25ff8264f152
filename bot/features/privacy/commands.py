"""`!forgetme`."""

from bot.core import attention
from bot.core.buttons import check_confirmation, confirm_button
from bot.core.command_help import CommandHelp
from bot.core.context import Context
from bot.core.registry import Action, Command, Feature
from bot.core.replies import Reply
from bot.features.privacy import retention
from bot.language import _, plural, spaced
from bot.notation.words import no_words


async def _forget_me(ctx: Context, _request: None) -> Reply:
    warning = _(
        "This deletes your answers, streaks, reminders, homework, practice and games in every server, "
        "for good. To keep them, do nothing."
    )
    return Reply(
        warning,
        small_print=_about_backups(ctx),
        buttons=[[confirm_button(ctx, _("Delete my data"), "forget")]],
        private=True,
    )


async def _press_forget(ctx: Context, arguments: str) -> Reply:
    check_confirmation(ctx, arguments, "forgetme")
    async with ctx.transaction() as db:
        await retention.forget_member(db, ctx.services.registry, ctx.user_id)
    ctx.services.shelf.forget(ctx.user_id)
    await ctx.services.database.empty_log()
    return Reply(spaced(_("Your data is deleted."), _about_backups(ctx)), private=True)


def _about_backups(ctx: Context) -> str:
    backups = ctx.services.backups
    if not backups:
        return _("I make no daily backups, but a copy that my host has made keeps deleted data until they remove it.")
    return plural(
        "My daily backups keep deleted data for up to {count} day.",
        "My daily backups keep deleted data for up to {count} days.",
        backups.keep,
    )


FORGET_ME = Command(
    CommandHelp("forgetme", _("Delete your data everywhere"), ("forgetme",), audience="More"),
    no_words,
    _forget_me,
    private=True,
    anywhere=True,
)
FEATURE = Feature(
    [FORGET_ME],
    {"forget": Action(_press_forget, takes=(str,), edits=True)},
    jobs=[retention.Housekeeper],
    member_tables=["answers", "question_sets", "shown_questions"],  # these serve every feature that asks questions
    club_tables=["question_sets", "shown_questions", "outages", "servers"],
    expire=attention.expire,
)
