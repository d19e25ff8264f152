import asyncio
import os
import signal
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from bot.core.workers import Busy, Workers


async def test_the_queue_is_bounded_and_outlives_its_worker():
    workers = Workers(1, queue_limit=2)
    try:
        results = await asyncio.gather(
            *(workers.run(partial(time.sleep, 0), n, n) for n in range(3)), return_exceptions=True
        )
        assert [type(result) for result in results] == [type(None), type(None), Busy]
        os.kill(first := await workers.run(os.getpid, 1, 1), 9)
        assert await workers.run(os.getpid, 1, 1) not in (first, os.getpid())
    finally:
        workers.close()


async def test_a_user_holds_two_places_a_club_half_of_them_and_clubs_take_turns():
    workers, finished = Workers(1, queue_limit=8), []

    async def ask(user_id, club_id):
        await workers.run(partial(time.sleep, 0.01), user_id, club_id)
        finished.append(club_id)

    try:
        asked = [(1, 100)] * 4 + [(2, 100), (3, 100), (4, 100), (5, 200)]
        results = await asyncio.gather(*(ask(*who) for who in asked), return_exceptions=True)
        assert [isinstance(result, Busy) for result in results] == [0, 0, 1, 1, 0, 0, 1, 0]
        assert finished == [100, 200, 100, 100, 100]
        assert await workers.run(partial(os.nice, 0), 1, 1) == os.nice(0)
    finally:
        workers.close()


async def test_a_worker_that_misses_its_deadline_is_killed_and_replaced(caplog):
    workers = Workers(1)
    try:
        first = await workers.run(os.getpid, 1, 1)
        os.kill(first, signal.SIGSTOP)
        workers._deadline_seconds = 0.2
        with pytest.raises(Busy):
            await workers.run(os.getpid, 1, 1)
        workers._deadline_seconds = 60
        assert await workers.run(os.getpid, 1, 1) != first
        assert not Path(f"/proc/{first}").exists()
        assert "missed its deadline" in caplog.text
    finally:
        workers.close()


@pytest.mark.parametrize("line", ["homework set 5 easy", "race 5 easy", "worksheet 5 easy"])
async def test_a_whole_set_is_made_a_puzzle_at_a_time_away_from_questions_and_boards(admin, services, line):
    jobs = []

    class Counting(Workers):
        async def run(self, job, user_id, club_id):
            jobs.append(job)
            return job()

    admin.services = replace(services, workers=None, quick_workers=None, set_workers=Counting(0))
    assert not (await admin.say(f"!{line}")).refusal
    assert len(jobs) >= 5
