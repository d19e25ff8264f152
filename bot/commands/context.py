"""What a command is given besides its words."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import tzinfo
from random import Random, SystemRandom
from time import time

from bot.config import Settings
from bot.workers import Workers


@dataclass(frozen=True)
class Caller:
    user_id: int
    server_id: int | None = None  # None in a DM and in the terminal
    manages_server: bool = False
    heard_by_others: bool = False  # a typed command in a server, whose reply cannot be private

    @property
    def club_id(self) -> int:
        """Whose quiz they play: the server's, or else their own."""
        return self.server_id or self.user_id


@dataclass(frozen=True)
class Services:
    workers: Workers
    zone: tzinfo
    clock: Callable[[], float]
    rng: Random

    def now(self) -> int:
        """Seconds since 1970, as the database and Discord's timestamps count them."""
        return int(self.clock())


@asynccontextmanager
async def open_services(settings: Settings, *, processes: int) -> AsyncIterator[Services]:
    workers = Workers(processes)
    try:
        yield Services(workers, settings.zone, time, SystemRandom())
    finally:
        workers.close()
