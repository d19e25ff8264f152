"""The daily backups: one file for each day in UTC, in a folder that may hold other files too."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.errors import Failure
from bot.store.files import UNFINISHED, back_up
from bot.store.holdings import Holdings, holdings_of

_LEFT_BY_A_KILL = rf"\.db\.\w+{re.escape(UNFINISHED)}(-journal|-wal|-shm)?"
_STALE_AFTER = timedelta(hours=26)  # from the start of the newest backup's day


class Backup(NamedTuple):
    """One daily backup."""

    day: str  # such as 2027-01-31
    path: Path

    def is_stale(self, now: int) -> bool:
        return datetime.fromtimestamp(now, UTC) - datetime.fromisoformat(self.day).replace(tzinfo=UTC) > _STALE_AFTER


@dataclass(frozen=True)
class Backups:
    """Where a database's daily backups go, and how many are kept."""

    database: Path
    folder: Path
    keep: int

    def newest(self, now: int) -> Backup | None:
        """Find the latest backup. One from the future was made by a clock that was wrong."""
        return max((backup for backup in self._all() if backup.day <= str(_day_of(now))), default=None)

    def make_if_due(self, now: int) -> Path | None:
        """Make today's backup unless it is there, and only then remove the oldest. Raises Failure."""
        today = str(_day_of(now))
        target = self.folder / f"{self._prefix}{today}.db"
        try:
            if target.exists():
                return None
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for path in self._named(_LEFT_BY_A_KILL).values():
                path.unlink()
            back_up(self.database, target)
            for backup in sorted(self._all(), key=lambda backup: (backup.day <= today, backup.day))[: -self.keep]:
                backup.path.unlink()
        except OSError as error:
            raise Failure(f"Cannot use the folder {self.folder}: {error.strerror}.") from None
        return target

    def check_database_is_not_lost(self) -> None:
        """Raise Failure if the database would start empty, since its backups would then push the full ones out."""
        if self.database.exists() and self.database.stat().st_size:
            return
        # A copy that the host has compressed cannot be read, and counts as full.
        copies = sorted(self._named(r"\.db(\.\w+)*").values(), reverse=True)
        full = next((path for path in copies if holdings_of(path) != Holdings()), None)
        if full:
            raise Failure(
                f"The database {self.database} is missing or empty, but it has backups, so nothing was started. "
                f"If its disk is not mounted, mount it. If it is lost, run `knightbot restore {full}`. "
                f"To start afresh, move the backups out of {self.folder}."
            )

    @property
    def _prefix(self) -> str:
        return f"{self.database.stem}.daily-"

    def _all(self) -> list[Backup]:
        return [Backup(name[: len("2027-01-31")], path) for name, path in self._named(r"\.db").items()]

    def _named(self, ending: str) -> dict[str, Path]:
        """Find this database's files that have a day and that ending, by their names less the prefix."""
        pattern = re.compile(rf"{re.escape(self._prefix)}(\d{{4}}-[01]\d-[0-3]\d{ending})")
        paths = self.folder.iterdir() if self.folder.is_dir() else ()
        return {match[1]: path for path in paths if (match := pattern.fullmatch(path.name))}


def _day_of(instant: int) -> date:
    return datetime.fromtimestamp(instant, UTC).date()
