"""What a command is given besides its words."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import tzinfo
from random import Random, SystemRandom
from time import time
from typing import Protocol

from bot.config import Settings
from bot.replies import UserError
from bot.store.database import Database, open_database
from bot.workers import Workers


class Server(Protocol):
    """What the schedule's commands need to ask of Discord. Both raise UserError."""

    def channel_id(self, name: str) -> int:
        """From a mention or a #name. With neither, the channel that the command came from."""

    def check_can_post(self, channel_id: int, role_id: int | None) -> None: ...


@dataclass(frozen=True)
class Caller:
    user_id: int
    server_id: int | None = None  # None in a DM and in the terminal
    manages_server: bool = False
    heard_by_others: bool = False  # a typed command in a server, whose reply cannot be private
    server: Server | None = None

    @property
    def club_id(self) -> int:
        """Whose quiz they play: the server's, or else their own."""
        return self.server_id or self.user_id


@dataclass(frozen=True)
class Services:
    database: Database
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
        async with open_database(settings.database) as database:
            yield Services(database, workers, settings.zone, time, SystemRandom())
    finally:
        workers.close()


def dead_button() -> UserError:
    return UserError("That button no longer works.")


def read_ids(arguments: str, count: int) -> tuple[list[int], str]:
    """The numbers that a button's arguments start with, and the rest."""
    parts = arguments.split(":", count)
    if len(parts) < count or not all(part.isascii() and part.isdigit() and len(part) <= 19 for part in parts[:count]):
        raise dead_button()
    numbers = [int(part) for part in parts[:count]]
    if max(numbers) >= 1 << 63:  # more than SQLite or Discord would ever give
        raise dead_button()
    return numbers, "".join(parts[count:])
