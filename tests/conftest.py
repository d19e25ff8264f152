import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path):
    """No test sees the developer's token, config file or database."""
    for name in [name for name in os.environ if name.startswith("KNIGHTBOT_") or name == "DISCORD_TOKEN"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("KNIGHTBOT_DATABASE", str(tmp_path / "knightbot.db"))
    monkeypatch.chdir(tmp_path)
