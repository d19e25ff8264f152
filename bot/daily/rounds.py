"""Opening and closing a club's quizzes. Each function runs inside one write transaction, which no other process shares.

A quiz belongs to the day on which it opened, as the club's present zone sees it. That one rule means that a change of
time or zone neither doubles a day nor skips one.
"""

from dataclasses import replace
from datetime import timedelta, tzinfo
from random import Random

from bot.quiz.questions import daily_questions
from bot.quiz.schedule import DAY, Schedule, local_day, start_of
from bot.store import outbox, quizzes, retention, schedules
from bot.store.database import Connection
from bot.store.quizzes import Quiz

HORIZON = 4 * DAY
"""Friday to Monday is the longest wait for a quiz. Anything further off was set by a clock that has since gone back."""


async def open_quiz(db: Connection, club_id: int, now: int) -> Quiz | None:
    quiz = await quizzes.latest(db, club_id)
    return quiz if quiz and now < quiz.closes_at else None


async def open_on_demand(db: Connection, club_id: int, zone: tzinfo, rng: Random, now: int) -> Quiz:
    """Today's quiz, for a club with no schedule."""
    midnight = start_of(local_day(now, zone) + timedelta(days=1), zone)
    if not (quiz := await open_quiz(db, club_id, now)):
        return await _open(db, club_id, rng, now, midnight, announced=True)
    if quiz.closes_at > now + HORIZON:
        await quizzes.set_closing(db, quiz.id, midnight)
        return replace(quiz, closes_at=midnight)
    return quiz


async def set_schedule(db: Connection, club_id: int, schedule: Schedule, now: int) -> int:
    """When the next post will go out; now, if today's is overdue."""
    today, last = schedule.day_of(now), await quizzes.latest(db, club_id)
    post = await outbox.latest(db, club_id)
    next_at = closes_at = max(schedule.due_from(today), now)
    todays_post = None
    if last and schedule.day_of(last.opened_at) == today:
        closes_at = schedule.due_after(today)
        if post and post.quiz_id == last.id:
            todays_post, next_at = post, closes_at
    await schedules.put(db, club_id, schedule, next_at)
    await outbox.redirect(db, club_id, schedule.channel_id)
    await outbox.retry_now(db, club_id, now)
    if last and now < last.closes_at:
        await quizzes.set_closing(db, last.id, closes_at)
    return now if todays_post and not todays_post.message_id else next_at


async def advance(db: Connection, club_id: int, rng: Random, now: int) -> None:
    """If the club's quiz is due, claim the day and queue its posts. Days that were missed stay missed."""
    booking = await schedules.get(db, club_id)
    if not booking or now < booking.next_at <= now + HORIZON:
        return  # another process got here first
    schedule, last = booking.schedule, await quizzes.latest(db, club_id)
    today = schedule.day_of(now)
    next_at = schedule.due_after(today)
    if booking.next_at > now:  # the clock went back: the latest quiz stands for today's
        if last and now < last.closes_at:
            await quizzes.set_closing(db, last.id, next_at)
    elif now < schedule.due_from(today):
        next_at = schedule.due_from(today)
    elif not await retention.is_removed(db, club_id):
        if last and schedule.day_of(last.opened_at) == today:  # opened on demand, before there was a schedule
            await quizzes.set_closing(db, last.id, next_at)
        else:
            last = await _open(db, club_id, rng, now, next_at, announced=False)
        await outbox.queue(db, last.id, schedule.channel_id, now=now, closes_at=next_at)
    await schedules.set_next(db, club_id, next_at)


async def _open(db: Connection, club_id: int, rng: Random, now: int, closes_at: int, *, announced: bool) -> Quiz:
    questions = daily_questions(rng, await quizzes.recent_keys(db, club_id))
    return await quizzes.add(db, club_id, questions, now, closes_at, announced=announced)
