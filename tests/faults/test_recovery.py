import asyncio
import resource
import sqlite3
import sys
from contextlib import closing, contextmanager
from random import Random

import pytest

from tests.support.process import eventually
from tests.support.quiz import VERDICTS
from tests.support.traffic import mixed_command

pytestmark = pytest.mark.slow  # most of their time is spent waiting for the real process

DAY = 86_400
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit and /proc")


async def first_question(site, user):
    post = site.posts(site.fake.guilds[0])[-1]
    return await site.fake.click(post, post.buttons["Play"], user)


async def test_posts_go_out_once_through_http_errors(site):
    day = 1
    for status, after_commit in ((403, False), (429, False), (500, False), (500, True), (503, False), (503, True)):
        day += 1
        await site.everyone_plays()
        site.fake.inject(status, times=4, after_commit=after_commit)
        site.move_clock(DAY)
        while site.query("SELECT count(message_id) FROM posts") != [(3 * (2 * day - 1),)]:
            await asyncio.sleep(0.3)
            site.move_clock(30)  # hurries the back-off along
            assert site.shift < day * DAY
        assert {(len(site.posts(guild)), len(site.posts(guild, "reveal"))) for guild in site.fake.guilds} == {
            (day, day - 1)
        }


async def test_replies_get_through_http_errors_and_a_dropped_gateway(site):
    fake = site.fake
    for status in (403, 429, 500, 503):
        fake.inject(status)
        assert "6 knight moves" in (await fake.say("!knight a1 h8", fake.users[0], timeout=30)).content
    await fake.drop_gateway()
    site.move_clock(DAY)
    await site.posted(2)
    await fake.wait_ready(60)
    assert "6 knight moves" in (await fake.say("!knight a1 h8", fake.users[0])).content


async def test_a_deleted_channel_or_post(site):
    fake, (gone, tidied, _) = site.fake, site.fake.guilds
    fake.delete_post(site.posts(tidied)[0])
    assert "quiz #1" in (await fake.slash("quiz today", {}, fake.users[0], tidied)).content
    await site.everyone_plays()
    await fake.delete_channel(gone)
    site.move_clock(DAY)
    await site.posted(2, fake.guilds[1:])
    await eventually(lambda: site.query("SELECT 1 FROM schedules WHERE last_error NOT NULL"))
    assert "no longer exists" in (await fake.slash("quiz status", {}, fake.admin, gone)).content
    assert len(site.posts(tidied, "reveal")) == 1


@contextmanager
def locked(site):
    with closing(sqlite3.connect(site.bot.database)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full_disk(site):
    """Every write to a file fails, as it would with no room left."""
    limits = resource.prlimit(site.bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.bot.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    resource.prlimit(site.bot.process.pid, resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("trouble", [locked, pytest.param(full_disk, marks=on_linux)])
async def test_an_answer_that_cannot_be_saved_is_not_acknowledged(site, trouble):
    fake, user = site.fake, site.fake.users[0]
    asked = await first_question(site, user)
    with trouble(site):
        refused = await fake.click(asked, asked.buttons["4"], user)
        assert refused.ephemeral
        assert "was not saved" in refused.content
        assert "6 knight moves" in (await fake.say("!knight a1 h8", user)).content
    assert (await fake.click(asked, asked.buttons["5"], user)).content.startswith(VERDICTS)
    assert site.query("SELECT moves FROM answers") == [(5,)]
    with trouble(site):
        site.move_clock(DAY)
        await asyncio.sleep(1.5)  # long enough for a tick to meet the trouble
    await site.posted(2)


async def test_a_clock_that_jumps_back_and_forward(site):
    site.move_clock(-100 * DAY)
    await eventually(lambda: site.query("SELECT 1 FROM quizzes WHERE closes_at < opened_at") == [(1,)] * 3)
    assert "Question 1 of 3" in (await first_question(site, site.fake.users[0])).content
    site.move_clock(103 * DAY)
    await site.posted(2)
    assert site.query("SELECT count(*) FROM quizzes") == [(6,)]


async def test_500_members_pressing_twice_at_once_get_one_answer_each(site):
    fake = site.fake
    asked = await first_question(site, fake.users[0])
    screens = {user: asked.twin() for user in fake.users}
    earlier = len(fake.acknowledge_times)
    presses = [
        asyncio.create_task(fake.click(screen, asked.buttons[label], user))
        for user, screen in screens.items()
        for label in "34"
    ]
    # A first press gets no edit of its own if the second overtakes it, so watch the screens and not the presses.
    await eventually(lambda: len(fake.acknowledge_times) == earlier + len(presses))
    await eventually(lambda: all("your first answer stands" in screen.content for screen in screens.values()))
    for press in presses:
        press.cancel()
    await asyncio.gather(*presses, return_exceptions=True)
    assert all(screen.content.startswith(VERDICTS) for screen in screens.values())
    assert sorted(site.query("SELECT user_id FROM answers")) == sorted((user.id,) for user in fake.users)
    print(f"\nslowest first response: {max(fake.acknowledge_times):.2f} s")


@on_linux
async def test_memory_stays_flat(site, long):
    fake, rng, commands = site.fake, Random(9), 100_000 if long else 4000
    fake.limits_channels = False

    async def send(guild, count):
        for _ in range(count):
            user = rng.choice(fake.users)
            reply = await fake.say(mixed_command(rng), user, guild, timeout=60)
            labels = [
                label for label in reply.buttons if label not in ("Animate", "Give the route", "Hint", "Finish it")
            ]
            if labels and rng.random() < 0.1:
                await fake.click(reply, reply.buttons[rng.choice(labels)], user)

    memory = []
    for _ in range(4):
        await asyncio.gather(*(send(guild, commands // 12 + 1) for guild in fake.guilds))
        memory.append(site.bot.memory_mib)
    print(f"\nMiB after each quarter of {commands:,} commands: {[round(mib, 1) for mib in memory]}")
    assert memory[-1] - memory[0] < 8  # SQLite's two page caches may still be filling
    assert "Traceback" not in site.bot.log
