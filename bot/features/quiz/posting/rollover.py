"""Opening and closing a club's quizzes. Each function runs inside one write transaction, which no other process shares.

A quiz belongs to the day on which it opened, as the club's present zone sees it. That one rule means that a change of
time or zone neither doubles a day nor skips one.
"""

from dataclasses import replace
from datetime import tzinfo

from bot.core import membership, preferences
from bot.core.calendar import end_of, local_day, start_of
from bot.features.quiz import quizzes
from bot.features.quiz.posting import outbox, stored_schedules
from bot.features.quiz.posting.due_times import LONGEST_HORIZON, Schedule
from bot.features.quiz.questions import Prepared, QuestionsNeeded
from bot.features.quiz.quizzes import Quiz
from bot.store.database import Connection


async def open_on_demand(db: Connection, prepared: Prepared | None, *, club_id: int, zone: tzinfo, now: int) -> Quiz:
    """Give today's quiz in a club with no schedule, opening it if need be."""
    midnight = end_of(local_day(now, zone), zone)
    last = await quizzes.latest(db, club_id)
    if not last or not last.is_open(now):
        quiz = await _open(db, club_id, last, prepared, range(now, midnight), on_demand=True)
        if last and last.closes_at > start_of(local_day(now, zone), zone):  # a schedule's last quiz had part of today
            await quizzes.note_cut_short(db, quiz.id)
        return quiz
    if last.closes_at > now + LONGEST_HORIZON:
        await quizzes.move_closing(db, last, midnight, now)
        return replace(last, closes_at=midnight)
    return last


async def set_schedule(db: Connection, club_id: int, schedule: Schedule, now: int) -> int:
    """Store a schedule, and give the time of its next post, which is now if today's is overdue."""
    today = schedule.day_of(now)
    last = await quizzes.latest(db, club_id)
    post = await outbox.latest(db, club_id)
    next_at = closes_at = max(schedule.due_from(today), now)
    waiting = False
    if last and schedule.day_of(last.opened_at) == today:
        closes_at = schedule.due_after(today)
        if not last.is_open(now):
            next_at = closes_at
        elif post and post.quiz_id == last.id:
            next_at = closes_at
            waiting = not post.message_id
    await stored_schedules.save(db, club_id, schedule, next_at)
    await preferences.change(db, club_id, zone=str(schedule.zone))
    await outbox.redirect(db, club_id, schedule.channel_id)
    await outbox.retry_now(db, club_id, now)
    if last:
        await quizzes.move_closing(db, last, closes_at, now)
    return now if waiting else next_at


async def advance(db: Connection, prepared: Prepared | None, *, club_id: int, now: int) -> None:
    """If the club's quiz is due, claim the day and queue its posts. Days that were missed stay missed."""
    stored = await stored_schedules.get(db, club_id)
    if not stored or now < stored.next_at <= now + stored.schedule.horizon:
        return  # another process got here first
    schedule = stored.schedule
    last = await quizzes.latest(db, club_id)
    today = schedule.day_of(now)
    next_at = schedule.due_after(today)
    if stored.next_at > now:  # the clock went back: the latest quiz stands for today's
        if last:
            await quizzes.move_closing(db, last, next_at, now)
    elif now < schedule.due_from(today):
        next_at = schedule.due_from(today)
    elif not await membership.is_removed(db, club_id):
        if not last or schedule.day_of(last.opened_at) != today:
            last = await _open(db, club_id, last, prepared, range(now, next_at), on_demand=False)
            if stored.next_at > schedule.due_from(today):  # the schedule was set after today's time
                await quizzes.note_cut_short(db, last.id)
        if last.is_open(now):  # it may have been opened on demand, before there was a schedule
            await quizzes.move_closing(db, last, next_at, now)
            await outbox.queue(db, last.id, schedule.channel_id, now=now, closes_at=next_at)
    await stored_schedules.set_next(db, club_id, next_at)


async def _open(
    db: Connection, club_id: int, last: Quiz | None, prepared: Prepared | None, period: range, *, on_demand: bool
) -> Quiz:
    if not prepared:
        raise QuestionsNeeded
    number = last.number + 1 if last else 1
    return await quizzes.add(db, club_id, number, prepared, period, on_demand=on_demand)
