"""`!quiz setup`, `!quiz status` and `!quiz off`."""

from bot.core.context import Context, Server
from bot.core.post_failures import explained
from bot.core.replies import Reply, command_button
from bot.errors import UserError, suggesting
from bot.features.quiz import quizzes
from bot.features.quiz.posting import outbox, rollover, stored_schedules
from bot.features.quiz.posting.due_times import EVERY_DAY, WEEKDAYS, Schedule
from bot.features.quiz.posting.setup_words import Setup, make_schedule
from bot.language import _, later, spaced
from bot.wording import lines, listed, timestamp

EXAMPLE = "quiz setup #channel 09:00 Europe/Berlin"
_DAYS = (_("Mondays"), _("Tuesdays"), _("Wednesdays"), _("Thursdays"), _("Fridays"), _("Saturdays"), _("Sundays"))


async def set_up(ctx: Context, setup: Setup) -> Reply:
    server = _managed_server(ctx)
    with suggesting(EXAMPLE):
        schedule = make_schedule(setup, server, ctx.zone)
    server.check_can_post(schedule.channel_id, schedule.role_id)
    now = ctx.now()
    async with ctx.transaction() as db:
        earlier = await stored_schedules.get(db, ctx.club_id)
        next_post = await rollover.set_schedule(db, ctx.club_id, schedule, now)
    if next_post <= now:
        when = _("Today's goes out in a moment.")
    else:
        when = _("The next post is {time}.", time=timestamp(next_post))
    offer = [] if ctx.preferences.pictures else [[command_button(_("Use pictures"), "settings boards pictures")]]
    reply = Reply(spaced(_described(schedule), when), buttons=offer)
    if earlier and earlier.schedule.channel_id != schedule.channel_id:
        return reply.with_note(
            _("That moves it out of <#{channel_id}>: a server has one quiz.", channel_id=earlier.schedule.channel_id)
        )
    return reply


async def status(ctx: Context, _request: None) -> Reply:
    _managed_server(ctx)
    db = ctx.db
    if not (stored := await stored_schedules.get(db, ctx.club_id)):
        return Reply(
            _(
                "There is no schedule here, so {quiz} opens each day's quiz on demand. Try {setup}.",
                quiz=ctx.spell("quiz"),
                setup=ctx.spell(EXAMPLE),
            )
        )
    latest = await outbox.latest(db, ctx.club_id)
    sent = await outbox.latest(db, ctx.club_id, sent=True)
    next_post = _("Next post: {time}.", time=timestamp(stored.next_at))
    if latest != sent:
        next_post = _("Next post: today's, which is still waiting to go out.")
    last_post = _("Last post: none.")
    if sent and (quiz := await quizzes.by_id(db, sent.quiz_id)):
        last_post = _(
            "Last post: quiz #{number} in <#{channel_id}>, {time}.",
            number=quiz.number,
            channel_id=sent.channel_id,
            time=timestamp(sent.tried_at or quiz.opened_at),
        )
    last_error = _("Last error: none.")
    if stored.last_error and stored.last_error_at:
        cause = explained(stored.last_error)
        last_error = _("Last error: {cause} ({time})", cause=cause, time=timestamp(stored.last_error_at))
    return Reply(lines(_described(stored.schedule), next_post, last_post, last_error))


async def switch_off(ctx: Context, _request: None) -> Reply:
    _managed_server(ctx)
    async with ctx.transaction() as db:
        if not await stored_schedules.get(db, ctx.club_id):
            return Reply(_("There is no schedule here to switch off."))
        await stored_schedules.remove(db, ctx.club_id)
        quiz = await quizzes.open_now(db, ctx.club_id, ctx.now())
    text = _(
        "The daily post is off. Scores and streaks are kept, and {command} still opens a quiz on demand.",
        command=ctx.spell("quiz"),
    )
    return Reply(lines(text, _("The open quiz runs until {time}.", time=timestamp(quiz.closes_at)) if quiz else ""))


async def schedule_lines(ctx: Context) -> list[str]:
    """Say when the quiz is posted, for `!settings`."""
    if not ctx.caller.server_id:
        return []
    if stored := await stored_schedules.get(ctx.db, ctx.club_id):
        return [_described(stored.schedule)]
    return [
        _(
            "The quiz has no daily post. A manager can set one up with {command}.",
            command=ctx.spell("quiz setup 09:00 Berlin"),
        )
    ]


def _managed_server(ctx: Context) -> Server:
    if not ctx.caller.server:
        raise UserError(
            _("A schedule is for a Discord server."),
            "quiz",
            lead=later("Here, open today's quiz whenever you like with {command}."),
        )
    ctx.require_manager()
    return ctx.caller.server


def _described(schedule: Schedule) -> str:
    channel, time, zone = f"<#{schedule.channel_id}>", f"{schedule.time_of_day:%H:%M}", schedule.zone
    days = listed([_DAYS[day] for day in schedule.days])
    posted = _(
        "The quiz is posted in {channel} on {days} at {time} `{zone}`.",
        channel=channel,
        days=days,
        time=time,
        zone=zone,
    )
    if schedule.days == EVERY_DAY:
        posted = _(
            "The quiz is posted in {channel} every day at {time} `{zone}`.", channel=channel, time=time, zone=zone
        )
    elif schedule.days == WEEKDAYS:
        posted = _(
            "The quiz is posted in {channel} on weekdays at {time} `{zone}`.", channel=channel, time=time, zone=zone
        )
    return spaced(posted, _("It pings <@&{role_id}>.", role_id=schedule.role_id) if schedule.role_id else "")
