"""Slow work in a process of its own. A thread would hold the GIL and stall every other command."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from bot.replies import UserError

T = TypeVar("T")


class Busy(UserError):
    """The queue is full."""


class Workers:
    """A bounded queue of jobs. With no processes, as in the terminal, a job runs at once where it is called."""

    def __init__(self, processes: int, queue_limit: int = 8) -> None:
        self._processes, self._queue_limit = processes, queue_limit
        self._queued = 0
        self._pool: ProcessPoolExecutor | None = None  # started by the first job

    async def run(self, job: Callable[[], T]) -> T:
        if self._queued >= self._queue_limit:
            raise Busy("I have too many slow requests just now. Try again in a few seconds.")
        if not self._processes:
            return job()
        self._queued += 1
        try:
            return await self._submit(job)
        except BrokenProcessPool:  # the system killed a worker, perhaps while it was idle
            return await self._submit(job)
        finally:
            self._queued -= 1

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
    if sys.platform != "win32":
        os.nice(19)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
