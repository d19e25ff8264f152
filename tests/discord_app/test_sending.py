import asyncio

import pytest

from bot.discord_app.sending import MessageEdits, persistently, within
from tests.support.process import eventually


async def test_a_request_outlives_both_its_timeout_and_its_caller():
    release, finished = asyncio.Event(), []

    async def request():
        await release.wait()
        finished.append(True)

    with pytest.raises(TimeoutError):
        await within(0.01, request())
    caller = asyncio.create_task(persistently(request))
    await asyncio.sleep(0.01)
    caller.cancel()
    release.set()
    await eventually(lambda: len(finished) == 2, timeout=5)


async def test_an_older_edit_that_lands_late_is_covered_again_and_never_repeated():
    edits, release, shown = MessageEdits(), asyncio.Event(), []
    older, newer = edits.take_number(), edits.take_number()

    async def show_lobby():
        await release.wait()
        shown.append("lobby")

    async def show_question():
        shown.append("question")

    stalled = asyncio.create_task(edits.send(older, show_lobby))
    await asyncio.sleep(0)
    await edits.send(newer, show_question)
    release.set()
    await stalled
    await edits.send(older, show_lobby)
    await eventually(lambda: len(shown) == 3, timeout=5)
    assert shown == ["question", "lobby", "question"]
