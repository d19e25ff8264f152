"""Replies through trouble in transit, and through a stop."""

import asyncio
from copy import copy

from tests.support.loopback_discord import CUT, STALL
from tests.support.process import eventually


async def test_a_reply_that_fails_in_transit_is_sent_again_and_spends_one_attempt(site):
    fake, post, users = site.fake, site.posts(site.fake.guilds[0])[-1], iter(site.fake.users)
    asked = await fake.click(post, post.buttons["Play"], fake.admin)
    for fault, landed in ((CUT, False), (503, False), (CUT, True)):
        fake.inject(fault, after_commit=landed)
        assert "question 1 is saved" in (await fake.say("!answer 4", next(users))).content
        await site.calm()
        fake.inject(fault, after_commit=landed)
        assert (await fake.click(copy(asked), asked.buttons["4"], next(users))).content.startswith("Question 1, ")
        await site.calm()
    fake.deadline = 3
    fake.inject(STALL)
    assert (await fake.slash("answer", {"answer": "4"}, next(users))).content.startswith("Question 1, ")
    assert site.query("SELECT question, count(*) FROM answers") == [(1, 7)]
    assert sum("is saved" in message.content for message in fake.posted) == 3
    assert "Traceback" not in site.bot.log


async def test_a_stalled_channel_reply_and_bad_attachments_are_all_answered(site):
    fake, user = site.fake, site.fake.users[0]
    fake.files = {"stalls.txt": None}
    fake.inject(STALL)
    stalled = asyncio.create_task(fake.say("!answer 4", user, timeout=30))
    await site.calm()
    files = zip(fake.guilds[1:], ("stalls.txt", "gone.txt"), strict=True)
    for reply in await asyncio.gather(*(fake.say("!check", user, guild, 30, file=name) for guild, name in files)):
        assert reply.content.startswith("I could not download that file")
    assert "question 1 is saved" in (await stalled).content
    assert "Traceback" not in site.bot.log


async def test_a_deferral_that_lands_with_an_error_and_an_interaction_that_expires(site):
    fake, user = site.fake, site.fake.users[0]
    fake.inject(500, after_commit=True)
    assert (await fake.slash("tour", {"start": "d4", "animate": True}, user)).files
    asked = await fake.slash("answer", {"answer": "9"}, user)
    asked = await fake.click(asked, asked.buttons["Next question"], user)

    fake.deadline = 0
    lost = asyncio.create_task(fake.click(asked, asked.buttons["9"], user))
    await eventually(lambda: "code 10062" in site.bot.log)
    lost.cancel()
    fake.deadline = 30
    assert "first answer stands" in (await fake.click(asked, asked.buttons["8"], user)).content
    assert site.query("SELECT question, moves FROM answers") == [(1, 9), (2, 9)]


async def test_a_stop_lets_the_presses_in_flight_finish(site):
    fake, post = site.fake, site.posts(site.fake.guilds[0])[-1]
    asked = await fake.click(post, post.buttons["Play"], fake.admin)
    presses = {
        user.id: asyncio.create_task(fake.click(copy(asked), asked.buttons["4"], user)) for user in fake.users[:300]
    }
    await asyncio.wait(presses.values(), return_when=asyncio.FIRST_COMPLETED)
    assert await site.bot.stop() == 0
    told = {user_id for user_id, press in presses.items() if press.done() and "Question 1" in press.result().content}
    assert told == {user_id for (user_id,) in site.query("SELECT user_id FROM answers")}
    assert "Traceback" not in site.bot.log
    for press in presses.values():
        press.cancel()
