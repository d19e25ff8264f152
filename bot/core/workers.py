"""Slow work in a process of its own. A thread would hold the GIL and stall every other command."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.errors import UserError

T = TypeVar("T")
_PLACES_FOR_A_USER = 2


class Busy(UserError):
    """There is no place in the queue."""


class Workers:
    """A bounded queue that clubs take in turn. With no processes, as in the terminal, a job runs where it is called."""

    def __init__(self, processes: int, queue_limit: int = 32) -> None:
        self._processes = processes
        self._queue_limit = queue_limit
        self._places: list[tuple[int, int]] = []  # (user, club) for each job
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._pool: ProcessPoolExecutor | None = None  # started by the first job

    async def run(self, job: Callable[[], T], user_id: int, club_id: int) -> T:
        if sum(user == user_id for user, _ in self._places) >= _PLACES_FOR_A_USER:
            raise Busy("I am still working on your last two requests. Try again when they are done.")
        in_club = sum(club == club_id for _, club in self._places)
        if len(self._places) + in_club >= self._queue_limit:  # so no club takes more than half of what is free
            raise Busy("I have too many slow requests just now. Try again in a few seconds.")
        if not self._processes:
            return job()
        self._places.append((user_id, club_id))
        try:
            async with self._turns.setdefault(club_id, asyncio.Lock()):
                return await self._submit(job)
        except BrokenProcessPool:  # the system killed a worker, perhaps while it was idle
            return await self._submit(job)
        finally:
            self._places.remove((user_id, club_id))

    async def _submit(self, job: Callable[[], T]) -> T:
        context = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(self._processes, context, _become_worker)
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
