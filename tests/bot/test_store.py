import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.cli import main
from bot.commands.context import Caller, open_services
from bot.config import Settings
from bot.replies import Failure
from bot.store import files
from tests.support.chat import Member
from tests.support.quiz import admin_of

DATA = Path(__file__).parents[1] / "data"
PATH = Path("knightbot.db")


def load_fixture(version):
    with closing(sqlite3.connect(PATH)) as db:
        db.executescript((DATA / f"format-{version}.sql").read_text())


def stored_rows(path):
    with closing(sqlite3.connect(path)) as db:
        return {line for line in db.iterdump() if line.startswith("INSERT")}


@pytest.mark.parametrize("version", range(1, len(files.migrations()) + 1))
async def test_every_format_opens_whole(version, clock):
    load_fixture(version)
    before = stored_rows(PATH)
    clock.set("2027-01-05 13:00")
    async with open_services(Settings(), processes=0) as real:
        assert stored_rows(PATH) == before
        services = replace(real, clock=clock)
        ann = Member(services, Caller(11, 1))
        assert "6 points, 4 of 4 right. Streak: 2" in (await ann.say("!stats")).text
        assert "Question 3 of 3" in (await ann.send_id("post:2")).text
        assert "weekdays at 09:00 `Europe/Berlin`" in (await admin_of(services, 1).say("!quiz status")).text
        assert (await ann.say("!practice")).board
    if version < len(files.migrations()):
        assert stored_rows(f"knightbot.db.format-{version}.bak") == before


def test_a_failed_migration_changes_nothing(monkeypatch):
    load_fixture(1)
    before, scripts = stored_rows(PATH), files.migrations()
    monkeypatch.setattr(files, "migrations", lambda: [*scripts, "DELETE FROM answers;\nSELECT nonsense;\n"])
    with pytest.raises(Failure):
        files.prepare(PATH)
    assert (files.inspect(PATH), stored_rows(PATH)) == (1, before)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:60] + (99).to_bytes(4) + data[64:], "newer Knightbot"),
        (lambda data: data[:68] + bytes(4) + data[72:], "another program's"),
        (lambda data: data[:8192] + b"\xff" * 8192 + data[16384:], "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: b"not a database" * 100, "damaged"),
    ],
)
def test_an_unusable_database_is_refused_untouched(spoil, message, capsys):
    load_fixture(1)
    PATH.write_bytes(spoiled := spoil(PATH.read_bytes()))
    for action in ("chat", "doctor", "backup copy.db"):
        assert main(action.split()) == 1
        assert message in "".join(capsys.readouterr())
    assert PATH.read_bytes() == spoiled


async def test_the_files_are_private_and_commits_are_durable(ann, services, tmp_path):
    await ann.say("!quiz")
    assert {file.stat().st_mode & 0o777 for file in tmp_path.glob("knightbot.db*")} == {0o600}
    async with services.database.transaction() as db:
        assert await db.execute_fetchall("SELECT * FROM pragma_synchronous, pragma_journal_mode") == [(2, "wal")]


async def test_a_backup_made_during_a_write_restores(ann, services, clock):
    await ann.say("!quiz")
    await ann.say("!answer 4")
    async with services.database.transaction() as db:
        await db.execute("DELETE FROM answers")
        assert main(["backup", "copy.db"]) == 0
    assert main(["backup", "copy.db"]) == 2
    async with open_services(Settings().model_copy(update={"database": Path("copy.db")}), processes=0) as restored:
        assert "of 1 right" in (await Member(replace(restored, clock=clock), ann.caller).say("!stats")).text


def test_doctor_without_a_token_changes_nothing(capsys):
    assert main(["doctor"]) == 0
    assert "will be made at" in capsys.readouterr().out
    assert not PATH.exists()
    Path("config.toml").write_text("prefx = 1")
    assert main(["doctor"]) == 1
    assert "FAIL  Unknown setting prefx" in capsys.readouterr().err
