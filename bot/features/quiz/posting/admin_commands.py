"""`!quiz setup`, `!quiz status` and `!quiz off`."""

from bot.core.calendar import DAY_NAMES
from bot.core.context import Context, Server
from bot.core.replies import Reply, command_button
from bot.errors import UserError, suggesting
from bot.features.quiz import quizzes
from bot.features.quiz.posting import outbox, rollover, stored_schedules
from bot.features.quiz.posting.due_times import EVERY_DAY, WEEKDAYS, Schedule
from bot.features.quiz.posting.setup_words import Setup, make_schedule
from bot.wording import lines, listed, timestamp

EXAMPLE = "quiz setup #channel 09:00 Europe/Berlin"


async def set_up(ctx: Context, setup: Setup) -> Reply:
    server = _managed_server(ctx)
    with suggesting(EXAMPLE):
        schedule = make_schedule(setup, server, ctx.zone)
    server.check_can_post(schedule.channel_id, schedule.role_id)
    now = ctx.now()
    async with ctx.transaction() as db:
        earlier = await stored_schedules.get(db, ctx.club_id)
        next_post = await rollover.set_schedule(db, ctx.club_id, schedule, now)
    when = "Today's goes out in a moment." if next_post <= now else f"The next post is {timestamp(next_post)}."
    offer = [] if ctx.preferences.pictures else [[command_button("Use pictures", "settings boards pictures")]]
    reply = Reply(f"{_described(schedule)} {when}", buttons=offer)
    if earlier and earlier.schedule.channel_id != schedule.channel_id:
        return reply.with_note(f"That moves it out of <#{earlier.schedule.channel_id}>: a server has one quiz.")
    return reply


async def status(ctx: Context, _: None) -> Reply:
    _managed_server(ctx)
    db = ctx.db
    if not (stored := await stored_schedules.get(db, ctx.club_id)):
        on_demand = f"{ctx.spell('quiz')} opens each day's quiz on demand"
        return Reply(f"There is no schedule here, so {on_demand}. Try {ctx.spell(EXAMPLE)}.")
    latest = await outbox.latest(db, ctx.club_id)
    sent = await outbox.latest(db, ctx.club_id, sent=True)
    next_post = "today's, which is still waiting to go out" if latest != sent else timestamp(stored.next_at)
    last_post = last_error = "none"
    if sent and (quiz := await quizzes.by_id(db, sent.quiz_id)):
        last_post = f"quiz #{quiz.number} in <#{sent.channel_id}>, {timestamp(sent.tried_at or quiz.opened_at)}"
    if stored.last_error and stored.last_error_at:
        last_error = f"{stored.last_error.rstrip('.')} ({timestamp(stored.last_error_at)})"
    return Reply(
        lines(
            _described(stored.schedule),
            f"Next post: {next_post}.",
            f"Last post: {last_post}.",
            f"Last error: {last_error}.",
        )
    )


async def switch_off(ctx: Context, _: None) -> Reply:
    _managed_server(ctx)
    async with ctx.transaction() as db:
        if not await stored_schedules.get(db, ctx.club_id):
            return Reply("There is no schedule here to switch off.")
        await stored_schedules.remove(db, ctx.club_id)
        quiz = await quizzes.open_now(db, ctx.club_id, ctx.now())
    text = f"The daily post is off. Scores and streaks are kept, and {ctx.spell('quiz')} still opens a quiz on demand."
    return Reply(lines(text, f"The open quiz runs until {timestamp(quiz.closes_at)}." if quiz else ""))


async def schedule_lines(ctx: Context) -> list[str]:
    """Say when the quiz is posted, for `!settings`."""
    if not ctx.caller.server_id:
        return []
    if stored := await stored_schedules.get(ctx.db, ctx.club_id):
        return [_described(stored.schedule)]
    return [f"The quiz has no daily post. A manager can set one up with {ctx.spell('quiz setup 09:00 Berlin')}."]


def _managed_server(ctx: Context) -> Server:
    if not ctx.caller.server:
        raise UserError(
            "A schedule is for a Discord server.", "quiz", lead="Here, open today's quiz whenever you like with"
        )
    ctx.require_manager()
    return ctx.caller.server


def _described(schedule: Schedule) -> str:
    named = f"on {listed([f'{DAY_NAMES[day]}s' for day in schedule.days])}"
    days = {EVERY_DAY: "every day", WEEKDAYS: "on weekdays"}.get(schedule.days, named)
    ping = f", pinging <@&{schedule.role_id}>" if schedule.role_id else ""
    return (
        f"The quiz is posted in <#{schedule.channel_id}> {days} at {schedule.time_of_day:%H:%M} "
        f"`{schedule.zone}`{ping}."
    )
