"""Sends each reminder at most once: it is marked as sent first, so a kill can lose one but never double it."""

import logging
from datetime import datetime, timedelta, tzinfo
from functools import partial

from bot.core import membership, preferences
from bot.core.calendar import end_of, local_day, start_of
from bot.core.jobs import Job, Refused, Undelivered
from bot.core.replies import Reply, command_button
from bot.features.quiz import divisions, quizzes
from bot.features.quiz.posting import outbox, stored_schedules
from bot.features.quiz.reminders import subscriptions
from bot.features.quiz.reminders.commands import stop_button
from bot.features.quiz.reminders.subscriptions import LONGEST_WAIT, Reminder
from bot.language import _, speaking
from bot.store.database import Connection
from bot.wording import timestamp

log = logging.getLogger(__name__)

_AT_ONCE = 5  # a second. Each takes two of Discord's 50 requests
_A_LITTLE_AFTER = 900
_LAST_CALL = 3600  # before the quiz closes
_TIME_TO_SEND = 900  # so that a queue of reminders is done before the last call
_MOST_IGNORED = 3


class ReminderSender(Job):
    """The job that sends reminders. It does nothing while any post is waiting to go out."""

    aim = "send a reminder"

    async def work(self) -> None:
        db = self.database.reader
        waiting = await subscriptions.due(db, self.now(), _AT_ONCE)
        if waiting and not await outbox.has_work(db, self.now()):
            for reminder in waiting:
                self.start_errand(reminder.user_id, partial(self._look_at, reminder.club_id))

    async def _look_at(self, club_id: int, user_id: int) -> None:
        async with self.database.transaction() as db:
            reminder = await subscriptions.get(db, user_id, club_id)
            message = await self._claim(db, reminder) if reminder else None
        if not message:
            return
        try:
            await self.channels.send_dm(user_id, message)
        except Refused:
            async with self.database.transaction() as db:
                await subscriptions.stop(db, user_id, club_id)
        except Undelivered as error:
            log.warning("Could not send a reminder: %s", error)

    async def _claim(self, db: Connection, reminder: Reminder) -> Reply | None:
        """Set the time of the next look, and give the DM if one is to go now."""
        now = self.now()
        zone = self.services.zone_of(await preferences.of_club(db, reminder.club_id))
        stored = await stored_schedules.get(db, reminder.club_id)
        period = await _unplayed_period(db, reminder, zone, now, is_scheduled=stored is not None)
        next_look = now + LONGEST_WAIT
        if stored and stored.next_at > now:
            next_look = min(next_look, stored.next_at + 60)
        if not period or reminder.reminded_at >= period.start or now > period.stop - _LAST_CALL:
            await subscriptions.save(db, reminder._replace(due_at=next_look))
            return None
        send_at = min(_usual_time(reminder, period, zone), period.stop - _LAST_CALL - _TIME_TO_SEND)
        if now < send_at:
            await subscriptions.save(db, reminder._replace(due_at=min(next_look, send_at)))
            return None
        if reminder.ignored >= _MOST_IGNORED:
            await subscriptions.stop(db, reminder.user_id, reminder.club_id)
            return None
        sent = reminder._replace(reminded_at=now, ignored=reminder.ignored + 1, due_at=next_look)
        await subscriptions.save(db, sent)
        message = _message(sent, stored.schedule.channel_id if stored else reminder.channel_id, period.stop)
        club = await preferences.of_club(db, reminder.club_id)
        with speaking(await preferences.own_language(db, reminder.user_id) or self.services.language_of(club)):
            return message.reworded()


async def _unplayed_period(
    db: Connection, reminder: Reminder, zone: tzinfo, now: int, *, is_scheduled: bool
) -> range | None:
    """Give the time in which the member can play today's quiz, unless they have begun it or there is none."""
    if await membership.is_removed(db, reminder.club_id):
        return None
    quiz = await quizzes.open_now(db, reminder.club_id, now)
    today = local_day(now, zone)
    if not quiz:  # with no schedule, it opens as soon as they ask
        return None if is_scheduled else range(start_of(today, zone), end_of(today, zone))
    if not quiz.announced or await divisions.played_in(db, quiz, reminder.user_id):
        return None
    return range(quiz.opened_at if is_scheduled else min(quiz.opened_at, start_of(today, zone)), quiz.closes_at)


def _usual_time(reminder: Reminder, period: range, zone: tzinfo) -> int:
    """Give the first instant of a period that is a little after the time of day at which the member last played."""
    time_of_day = datetime.fromtimestamp(reminder.played_at + _A_LITTLE_AFTER, zone).time()
    usual = datetime.combine(local_day(period.start, zone), time_of_day, zone)
    return int(usual.timestamp() if usual.timestamp() >= period.start else (usual + timedelta(days=1)).timestamp())


def _message(reminder: Reminder, channel_id: int, closes_at: int) -> Reply:
    buttons = [stop_button(reminder.club_id)]
    text = _(
        "The quiz in <#{channel_id}> is waiting for you, until {time}.",
        channel_id=channel_id,
        time=timestamp(closes_at),
    )
    if reminder.club_id == reminder.user_id:
        text = _("Your quiz is waiting for you, until {time}.", time=timestamp(closes_at))
        buttons.insert(0, command_button(_("Play"), "quiz", primary=True))
    is_last = reminder.ignored == _MOST_IGNORED
    small_print = _("If you skip this one too, I will stop reminding you.") if is_last else ""
    return Reply(text, title=_("🔔 Knight quiz"), small_print=small_print, buttons=[buttons])
