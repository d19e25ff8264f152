"""`knightbot restore`, which says what came back beside what it replaced."""

import time
from pathlib import Path

from bot.store.holdings import holdings_of
from bot.store.restoring import lacks_its_log, restore


def restore_and_report(backup: Path, database: Path) -> None:
    may_lack_answers = lacks_its_log(backup)  # reading the file would give it an empty log
    aside = restore(backup, database, time.time())
    print(f"Restored {backup} to {database.resolve()}")
    print(f"It holds {holdings_of(backup)}.")
    if may_lack_answers:
        print(f"It was copied without {backup.name}-wal. If the bot was running then, it lacks the latest play.")
    if aside:
        print(f"The database that was there is kept as {aside}")
        replaced = holdings_of(aside)
        print(f"That one holds {replaced}. To go back to it, restore it." if replaced else "That one cannot be read.")
