"""Which question a typed answer that names none is for. docs/architecture.md states the rule."""

from bot.core import attention
from bot.core.context import Context
from bot.core.registry import LiveQuestion, TodaysQuiz

IN_DOUBT = "?"  # in place of an answer id


async def other_question(ctx: Context, quiz: TodaysQuiz) -> str | None:
    """Give the answer id of the question outside the quiz that the member means, or IN_DOUBT if they may mean one."""
    shown = await attention.last_shown(ctx.db, ctx.user_id, ctx.club_id)
    is_fresh = shown is not None and attention.is_lately(shown.shown_at, ctx.now())
    if live := await _live_question(ctx):
        has_looked_away = shown is not None and is_fresh and shown.shown_at > live.shown_at
        if live.answer_id:
            is_meant = not has_looked_away if live.is_players else quiz.opened_at is None and not is_fresh
            return live.answer_id if is_meant else IN_DOUBT
        if attention.is_lately(live.shown_at, ctx.now()) and not has_looked_away:
            return IN_DOUBT
    if not shown or quiz.owns(shown.answer_id):
        return None
    if shown.has_ended:
        return IN_DOUBT if is_fresh and not ctx.caller.is_piped else None
    is_on_their_mind = is_fresh or ctx.caller.is_piped
    if quiz.opened_at is None:
        # In a server they may be late for a post that has closed.
        return shown.answer_id if is_on_their_mind or ctx.caller.server_id is None else IN_DOUBT
    # They may be answering the post. In public, a verdict could spoil the quiz.
    may_mean_the_post = quiz.opened_at > shown.shown_at or not is_on_their_mind
    return IN_DOUBT if may_mean_the_post or ctx.caller.heard_by_others else shown.answer_id


async def _live_question(ctx: Context) -> LiveQuestion | None:
    for feature in ctx.services.registry.features:
        if feature.live_question and (live := await feature.live_question(ctx)):
            return live
    return None
