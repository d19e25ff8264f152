"""The real bot, in a process of its own, talking to the stand-in."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from tests.support.loopback_discord import LoopbackDiscord

TOKEN = "not-a-real-token"
LAUNCHER = Path(__file__).with_name("launch.py")


async def eventually(condition: Callable[[], object], timeout: float = 60) -> None:
    """The timeout only ends a test that would hang."""
    async with asyncio.timeout(timeout):
        while not condition():
            await asyncio.sleep(0.01)


class BotProcess:
    def __init__(self, fake: LoopbackDiscord, folder: Path, script: Path = LAUNCHER, **environment: str) -> None:
        self.database = folder / "knightbot.db"
        self._command = [sys.executable, str(script), fake.api_url, fake.gateway_url]
        self._folder, self._log_file = folder, folder / "bot.log"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("KNIGHTBOT_")}
        self._environment = inherited | {"DISCORD_TOKEN": TOKEN, "KNIGHTBOT_DATABASE": str(self.database)} | environment

    @property
    def log(self) -> str:
        return self._log_file.read_text()

    @property
    def memory_mib(self) -> float:
        """Resident memory, on Linux."""
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    @property
    def cpu_seconds(self) -> float:
        """Its own so far, on Linux."""
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    async def spawn(self, *arguments: str) -> Self:
        with self._log_file.open("w") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self._command, *(arguments or ["run"]), env=self._environment, cwd=self._folder, stdout=log, stderr=log
            )
        return self

    async def start(self) -> Self:
        await self.spawn()
        await eventually(lambda: "Ready in" in self.log or self.process.returncode is not None)
        assert self.process.returncode is None, self.log
        return self

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        return await self.finished()

    async def finished(self) -> int:
        return await asyncio.wait_for(self.process.wait(), 60)

    async def __aenter__(self) -> Self:
        return await self.start()

    async def __aexit__(self, *_error: object) -> None:
        await self.stop(signal.SIGKILL)
