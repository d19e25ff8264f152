"""Gets each due post into its channel once. The database decides what is due; nothing here needs to survive a crash."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Protocol

from bot.daily import posts, rounds
from bot.quiz.schedule import DAY
from bot.replies import Reply
from bot.store import outbox, quizzes, retention, schedules, scores
from bot.store.database import Database, StorageError
from bot.store.outbox import Post
from bot.store.quizzes import Quiz

log = logging.getLogger(__name__)

_CLAIM_SECONDS = 5  # after a crash, how long an unfinished post waits
_CLUBS_AT_ONCE = 100
_FIRST_RETRY_SECONDS, _FIRST_RETRY_AFTER_REFUSAL, _LONGEST_RETRY_SECONDS = 5, 60, 900
_REVEAL_GOES_STALE = 7 * DAY
_PURGE_SECONDS = 3600


class Undelivered(Exception):
    """Discord did not confirm the post. The message is for the server's admin."""


class Refused(Undelivered):
    """The channel is gone or closed to the bot. Asking again soon would only risk a ban."""


class Channels(Protocol):
    async def send(self, channel_id: int, reply: Reply, *, nonce: str, role_id: int | None) -> int:
        """The new message's id."""

    async def find(self, channel_id: int, button_id: str, *, sent_at: int) -> int | None:
        """The id of the bot's message that has this button, if history shows one."""


class Scheduler:
    def __init__(self, database: Database, channels: Channels, clock: Callable[[], int], rng: Random) -> None:
        self._database, self._channels, self._now, self._rng = database, channels, clock, rng
        self._sending: dict[int, asyncio.Task[None]] = {}  # by club, so that a slow one holds up no other
        self._purged_at = 0

    async def tick(self) -> None:
        """Never raises. Sending goes on after it returns."""
        with _logged("read what is due"):
            reader, now = self._database.reader, self._now()
            for club_id in await schedules.outside(reader, now, now + rounds.HORIZON, _CLUBS_AT_ONCE):
                await self._advance(club_id)
            for post in await outbox.due(reader, self._now(), 4 * _CLUBS_AT_ONCE):
                if post.club_id not in self._sending and len(self._sending) < _CLUBS_AT_ONCE:
                    self._sending[post.club_id] = asyncio.create_task(self._send_due(post.club_id))
        if abs(self._now() - self._purged_at) >= _PURGE_SECONDS:
            self._purged_at = self._now()
            with _logged("delete expired data"):
                async with self._database.transaction() as db:
                    await retention.purge(db, self._now())

    async def finish(self, *, cancel: bool = False) -> None:
        """Wait for the sends in hand, or stop them."""
        tasks = list(self._sending.values())
        for task in tasks if cancel else ():
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _advance(self, club_id: int) -> None:
        try:
            async with self._database.transaction() as db:
                await rounds.advance(db, club_id, self._rng, self._now())
        except StorageError:
            raise  # it would be the same for every club
        except Exception:
            log.exception("Could not open the quiz in server %s", club_id)
            async with self._database.transaction() as db:
                await schedules.set_next(db, club_id, self._now() + _LONGEST_RETRY_SECONDS)

    async def _send_due(self, club_id: int) -> None:
        try:
            with _logged(f"post in server {club_id}"):
                for post in await outbox.due_in_club(self._database.reader, club_id, self._now()):
                    try:
                        await self._send(post)
                    except Undelivered as error:
                        await self._put_off(post, error)
        finally:
            del self._sending[club_id]

    async def _send(self, post: Post) -> None:
        async with self._database.transaction() as db:
            quiz, booking = await quizzes.by_id(db, post.quiz_id), await schedules.get(db, post.club_id)
            if not quiz or not await outbox.claim(db, post, now=self._now(), until=self._now() + _CLAIM_SECONDS):
                return
            if not await self._is_wanted(post, quiz, scheduled=booking is not None):
                await outbox.drop(db, post)
                return
            if post.tried_at is None:
                await outbox.mark_tried(db, post, self._now())

        is_quiz = post.kind == "quiz"
        reader = self._database.reader
        reply = (
            posts.announcement(quiz, scheduled=True) if is_quiz else await posts.reveal(reader, quiz, scheduled=True)
        )
        message_id = await self._look_for_earlier_try(post, reply)
        if message_id is None:
            role_id = booking.schedule.role_id if booking and is_quiz else None
            nonce = f"{post.kind[0]}{post.club_id:x}{quiz.opened_at:x}"  # 25 characters at most
            message_id = await self._channels.send(post.channel_id, reply, nonce=nonce, role_id=role_id)
        async with self._database.transaction() as db:
            await outbox.mark_sent(db, post, message_id)
        log.info("Posted %s %d in server %s", post.kind, quiz.number, post.club_id)

    async def _is_wanted(self, post: Post, quiz: Quiz, *, scheduled: bool) -> bool:
        if post.kind == "quiz":
            return scheduled and self._now() < quiz.closes_at
        seen = quiz.announced or bool(await scores.guesses(self._database.reader, quiz.id))
        return seen and self._now() < quiz.closes_at + _REVEAL_GOES_STALE

    async def _look_for_earlier_try(self, post: Post, reply: Reply) -> int | None:
        if post.tried_at is None:
            return None
        message_id = await self._channels.find(post.channel_id, reply.buttons[0][0].id, sent_at=post.tried_at)
        if message_id is None:
            async with self._database.transaction() as db:
                await outbox.mark_tried(db, post, self._now())
        return message_id

    async def _put_off(self, post: Post, error: Undelivered) -> None:
        first = _FIRST_RETRY_AFTER_REFUSAL if isinstance(error, Refused) else _FIRST_RETRY_SECONDS
        delay = min(first << min(post.failures, 10), _LONGEST_RETRY_SECONDS)
        log.warning("Could not post in server %s, trying again in %d s: %s", post.club_id, delay, error)
        async with self._database.transaction() as db:
            await outbox.mark_failed(db, post, self._now() + delay)
            await schedules.note_error(db, post.club_id, str(error), self._now())


@contextmanager
def _logged(aim: str) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        log.warning("Could not %s: %s", aim, error)
    except Exception:
        log.exception("Could not %s", aim)
