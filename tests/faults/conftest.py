import asyncio
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.loopback_discord import LoopbackDiscord
from tests.support.process import BotProcess, eventually

DAY = 86_400


@dataclass
class Site:
    """The real bot, the stand-in, and the clock and the database as seen from outside."""

    fake: LoopbackDiscord
    bot: BotProcess
    shift_file: Path
    shift: float = 0

    def move_clock(self, seconds):
        self.shift += seconds
        (draft := self.shift_file.with_suffix(".new")).write_text(str(self.shift))
        draft.replace(self.shift_file)

    def query(self, sql):
        with closing(sqlite3.connect(self.bot.database)) as db:
            return db.execute(sql).fetchall()

    def posts(self, guild, kind="post"):
        return [
            m
            for m in self.fake.posted
            if m.guild == guild and any(i.startswith(f"{kind}:") for i in m.buttons.values())
        ]

    async def posted(self, count, guilds=None):
        await eventually(lambda: all(len(self.posts(guild)) >= count for guild in guilds or self.fake.guilds))

    async def everyone_plays(self):
        """With no players, there would be no reveal."""
        await self.fake.wait_ready()
        for guild in self.fake.guilds:
            await self.fake.slash("answer", {"answer": "3", "question": 1}, self.fake.admin, guild)

    async def calm(self):
        """Wait until every injected fault has been met, and the bot has had a moment to try again."""
        await eventually(lambda: not self.fake.faults)
        await asyncio.sleep(0.1)

    async def all_saved(self):
        await eventually(lambda: not self.query("SELECT 1 FROM posts WHERE kind = 'quiz' AND message_id IS NULL"))


@pytest.fixture
async def site(tmp_path):
    """Three servers, each with its first quiz posted. The bot's clock starts at noon."""
    async with LoopbackDiscord(guilds=3, users=500) as fake:
        fake.deadline = 30  # a busy machine is no fault; the tests of the deadline set it themselves
        shift_file = tmp_path / "shift"
        bot = BotProcess(fake, tmp_path, CLOCK_SHIFT_FILE=str(shift_file), KNIGHTBOT_RATE_LIMIT__COMMANDS="1000000")
        site = Site(fake, bot, shift_file)
        site.move_clock(DAY / 2 - time.time() % DAY)
        async with bot:
            for guild in fake.guilds:
                await fake.slash("quiz setup", {"channel": str(guild.channel_id), "time": "9"}, fake.admin, guild)
            await site.posted(1)
            await site.all_saved()
            yield site
