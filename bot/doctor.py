"""`knightbot doctor`: checks the set-up without changing it, and says how to mend each fault."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path

from bot.config import Settings, load_settings
from bot.errors import Failure, UserError
from bot.store.files import check_sqlite, inspect, migrations


def doctor(config: Path | None) -> None:
    try:
        settings = load_settings(config)
    except UserError as error:
        raise Failure(f"FAIL  {error}") from None
    print("ok    The settings load.")
    if not all([_passes(_database, settings), _passes(_discord, settings)]):
        raise Failure("Mend the lines marked FAIL, then run this again.")


def _passes(check: Callable[[Settings], Iterator[str]], settings: Settings) -> bool:
    passed = True
    try:
        for line in check(settings):
            print(line)
            passed &= not line.startswith("FAIL")
    except Failure as error:
        print(f"FAIL  {error}")
        return False
    return passed


def _database(settings: Settings) -> Iterator[str]:
    check_sqlite()
    yield f"ok    SQLite {sqlite3.sqlite_version} is new enough."
    path = settings.database.resolve()
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise Failure(f"This user cannot write to {path}. Give it the folder, or change the `database` setting.")
    if not path.exists():
        yield f"ok    The database will be made at {path}."
        return
    version = inspect(path, thorough=True)
    upgrade = " The next start will back it up and upgrade it." if 0 < version < len(migrations()) else ""
    yield f"ok    The database {path} is sound (format {version}).{upgrade}"
    if os.name == "posix" and path.stat().st_mode & 0o077:
        yield f"note  Other users can read it. To stop that: chmod 600 {path}"


def _discord(settings: Settings) -> Iterator[str]:
    if not settings.token.get_secret_value():
        yield "note  There is no token, so Discord was not tried. To use Discord, set DISCORD_TOKEN."
        return
    from bot.discord_app import portal
    from bot.discord_app.launch import try_login

    name, application = try_login(settings)
    yield f"ok    Logged in as {name}."
    yield from (f"{finding.grade:6}{finding.text}" for finding in portal.findings(application))
    yield f"Invite link: {portal.invite_link(application.id)}"
