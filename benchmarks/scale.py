"""Many servers and many answers: the cost of the database, and a minute in which every server is due."""

import asyncio
import sqlite3
import statistics
import tempfile
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

import discord

from benchmarks.report import duration, growth, row
from bot.commands.chat import COMMANDS
from bot.commands.context import Caller, open_services
from bot.config import Settings
from bot.daily.scheduler import Scheduler
from bot.discord_app.channels import DiscordChannels
from bot.discord_app.limits import Pacer
from bot.quiz.schedule import DAY
from bot.store.files import prepare
from tests.support.loopback_discord import LoopbackDiscord
from tests.support.process import BotProcess
from tests.support.traffic import route_command

_DAYS, _PLAYERS = 5, 7  # with three questions, 105 answers a server


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = (asyncio.run(_query_times(Path(folder, f"{n}.db"), n)) for n in (1000, 10_000))
        for work in large:
            growth(f"{work}, 10,000 servers and 1,050,000 answers", large[work], "a tenth of each", small[work], 2)
        asyncio.run(_rush_hour(Path(folder)))


def _add_schedules(db: sqlite3.Connection, channels: Iterable[tuple[int, int]], next_at: float) -> None:
    sql = f"INSERT INTO schedules VALUES (?, ?, '00:00', 'UTC', 0, NULL, {int(next_at)}, NULL, NULL)"
    db.executemany(sql, channels)


def _fill(path: Path, servers: int) -> None:
    prepare(path)
    now, rng = int(time.time()), Random(1)
    with closing(sqlite3.connect(path)) as db, db:
        _add_schedules(db, ((club, club) for club in range(1, servers + 1)), now + DAY)
        for quiz, (day, club) in enumerate(product(range(_DAYS), range(1, servers + 1))):
            opened = now - (_DAYS - day) * DAY
            db.execute("INSERT INTO quizzes VALUES (?, ?, ?, ?, ?, 1)", (quiz, club, day + 1, opened, opened + DAY))
            db.executemany("INSERT INTO posts VALUES (?, ?, 1, 0, 0, 0, 1)", [(quiz, "quiz"), (quiz, "reveal")])
            db.executemany("INSERT INTO questions VALUES (?, ?, 0, 9, '', 4)", [(quiz, n) for n in (1, 2, 3)])
            answers = [(quiz, club * 100 + u, n, rng.randint(2, 5)) for u in range(_PLAYERS) for n in (1, 2, 3)]
            db.executemany("INSERT INTO answers VALUES (?, ?, ?, ?, '', 0, 0)", answers)


async def _query_times(path: Path, servers: int) -> dict[str, float]:
    _fill(path, servers)
    async with open_services(Settings().model_copy(update={"database": path}), processes=0) as services:
        channels = DiscordChannels(discord.Client(intents=discord.Intents.none()), Pacer())  # never logged in
        scheduler, caller = Scheduler(services.database, channels, services.now, services.rng), Caller(50_000, 500)
        return {
            "An idle scheduler tick": await _median(scheduler.tick),
            "`!leaderboard all`": await _median(partial(COMMANDS["leaderboard"], services, caller, "all")),
            "`!stats`": await _median(partial(COMMANDS["stats"], services, caller, "")),
        }


async def _median(work: Callable[[], Awaitable[object]]) -> float:
    times = []
    for _ in range(501):
        start = time.perf_counter()
        await work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


async def _rush_hour(folder: Path) -> None:
    async with LoopbackDiscord(guilds=2501, shards=3) as fake:
        *due, chatty = fake.guilds
        async with BotProcess(fake, folder, KNIGHTBOT_RATE_LIMIT__COMMANDS="1000000") as bot:
            with closing(sqlite3.connect(bot.database)) as db, db:
                _add_schedules(db, ((guild.id, guild.channel_id) for guild in due), time.time())
            fake.request_times.clear()
            latencies: list[float] = []
            rng, deadline = Random(1), time.perf_counter() + 300
            while len(fake.posted) - len(latencies) < len(due) and time.perf_counter() < deadline:
                latencies.append((await fake.say(route_command(rng), fake.admin, chatty)).latency)
                await asyncio.sleep(0.2)
            await asyncio.sleep(8)  # any double would follow the end of a claim
    times, posts = fake.request_times, Counter(message.guild for message in fake.posted)
    once = sum(posts[guild] == 1 for guild in due)
    took = times[-1] - times[0]
    row(
        "2,500 servers on 3 shards, due at once",
        f"{once:,} posted once, in {took:.0f} s",
        "",
        "",
        "all",
        once == len(due),
    )
    peak, mean = max(bisect_left(times, start + 1) - index for index, start in enumerate(times)), len(times) / took
    rates = f"{mean:.0f} on average, {peak} at the peak", "Discord: 50", f"{mean / 50:.0%} used"
    row("… requests a second", *rates, "never over; 60% used", peak <= 50 and mean >= 30)
    slowest = max(latencies)
    row(f"… the slowest of {len(latencies)} commands meanwhile", duration(slowest), "", "", "answered", slowest < 3)
