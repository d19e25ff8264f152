"""`!quiz setup`, `!quiz status` and `!quiz off`."""

import re
from datetime import tzinfo

from bot.commands.context import Caller, Server, Services
from bot.daily import rounds
from bot.daily.posts import moment
from bot.notation.times import TIME, read_time, read_zone
from bot.notation.words import closest, normalise, unknown_word
from bot.quiz.schedule import Schedule
from bot.replies import Reply, UserError, suggesting
from bot.store import outbox, quizzes, schedules

_EXAMPLE = "!quiz setup #channel 09:00 Europe/Berlin"


async def setup(services: Services, caller: Caller, text: str) -> Reply:
    server = _managed_server(caller)
    earlier = await schedules.get(services.database.reader, caller.club_id)
    with suggesting(_EXAMPLE):
        schedule = read_schedule(text, server, earlier.schedule.zone if earlier else services.zone)
    server.check_can_post(schedule.channel_id, schedule.role_id)
    now = services.now()
    async with services.database.transaction() as db:
        next_post = await rounds.set_schedule(db, caller.club_id, schedule, now)
    when = "Today's goes out in a moment." if next_post <= now else f"The next post is {moment(next_post)}."
    return Reply(f"{_described(schedule)} {when}")


def read_schedule(text: str, server: Server, usual_zone: tzinfo) -> Schedule:
    """The parts come in any order, and only the time is needed."""
    text = normalise(text)
    channel, text = _take(r"<#\d{1,19}>|#[^\s<]+", text, "channel")
    role, text = _take(r"<@&\d{1,19}>", text, "role")
    weekdays, text = _take(r"\b(?:on\s+)?weekdays?(?:\s+only)?\b", text, "`weekdays`")
    if "@" in text:
        raise UserError("I can ping one role: pick it from the list that Discord offers when you type the at sign.")
    text = re.sub(r"(?i)\b(utc|gmt) ?([+-]) ?", r"\1\2", text)
    time_of_day, text = _take(TIME.pattern, text, "time")
    words = [word for word in text.replace(",", " ").split() if word.lower() not in ("at", "in", "daily", "time")]
    if not time_of_day:
        time_of_day = next((word for word in words if word[0].isdigit()), "")  # for read_time to refuse by name
    if not time_of_day:
        raise UserError("I need a time of day to post at.")
    for word in words:
        if closest(word, ["weekdays"]):
            raise unknown_word(word, ["weekdays"])
    return Schedule(
        server.channel_id(channel),
        read_time(time_of_day),
        read_zone(" ".join(words)) if words else usual_zone,
        bool(weekdays),
        int(role.strip("<@&>")) if role else None,
    )


def _take(pattern: str, text: str, what: str) -> tuple[str, str]:
    """The one match, if any, and the text without it."""
    found = [match[0].strip() for match in re.finditer(pattern, text, re.IGNORECASE)]
    if len(found) > 1:
        raise UserError(f"Give one {what}, not {len(found)}.")
    return "".join(found), re.sub(pattern, " ", text, flags=re.IGNORECASE)


async def status(services: Services, caller: Caller) -> Reply:
    _managed_server(caller)
    db = services.database.reader
    if not (booking := await schedules.get(db, caller.club_id)):
        return Reply(f"There is no schedule here, so `!quiz` opens each day's quiz on demand. Try `{_EXAMPLE}`.")
    latest, sent = await outbox.latest(db, caller.club_id), await outbox.latest(db, caller.club_id, sent=True)
    next_post = "today's, which is still waiting to go out" if latest != sent else moment(booking.next_at)
    last_post = last_error = "none"
    if sent and (quiz := await quizzes.by_id(db, sent.quiz_id)):
        last_post = f"quiz #{quiz.number} in <#{sent.channel_id}>, {moment(sent.tried_at or quiz.opened_at)}"
    if booking.last_error and booking.last_error_at:
        last_error = f"{booking.last_error.rstrip('.')} ({moment(booking.last_error_at)})"
    lines = _described(booking.schedule), f"Next post: {next_post}.", f"Last post: {last_post}."
    return Reply("\n".join([*lines, f"Last error: {last_error}."]))


async def switch_off(services: Services, caller: Caller) -> Reply:
    _managed_server(caller)
    async with services.database.transaction() as db:
        if not await schedules.get(db, caller.club_id):
            return Reply("There is no schedule here to switch off.")
        await schedules.remove(db, caller.club_id)
        quiz = await rounds.open_quiz(db, caller.club_id, services.now())
    reply = Reply("The daily post is off. Scores and streaks are kept, and `!quiz` still opens a quiz on demand.")
    return reply.with_note(f"The open quiz runs until {moment(quiz.closes_at)}.") if quiz else reply


def _managed_server(caller: Caller) -> Server:
    if not caller.server:
        raise UserError("A schedule is for a Discord server. Here, `!quiz` opens today's quiz whenever you like.")
    if not caller.manages_server:
        raise UserError("You need the Manage Server permission for that.")
    return caller.server


def _described(schedule: Schedule) -> str:
    days = "on weekdays" if schedule.weekdays_only else "every day"
    ping = f", pinging <@&{schedule.role_id}>" if schedule.role_id else ""
    when = f"{days} at {schedule.time_of_day:%H:%M} `{schedule.zone}`"
    return f"The quiz is posted in <#{schedule.channel_id}> {when}{ping}."
