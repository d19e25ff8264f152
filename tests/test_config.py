import re
from pathlib import Path

import pytest

from bot.config import RateLimit, Settings, load_settings
from bot.errors import UserError

EXAMPLE = Path(__file__).parents[1] / "config.example.toml"


def test_the_example_explains_every_key_and_holds_the_defaults():
    assert load_settings(EXAMPLE) == Settings()
    keys = set(re.findall(r"^(?:# |\[)?(\w+)(?: =|\])", EXAMPLE.read_text(), re.MULTILINE))
    assert keys == {*Settings.model_fields, *RateLimit.model_fields}


def test_the_environment_overrides_the_file(monkeypatch):
    Path("config.toml").write_text('token = "file"\nprefix = "?"\n[rate_limit]\nseconds = 5', encoding="utf-16")
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    monkeypatch.setenv("KNIGHTBOT_RATE_LIMIT__COMMANDS", "3")
    settings = load_settings()
    assert settings.token.get_secret_value() == "secret"
    assert settings.prefix == "?"
    assert settings.rate_limit == RateLimit(commands=3, seconds=5)
    assert "secret'" not in repr(settings)


def test_a_relative_database_sits_beside_the_file(monkeypatch, tmp_path):
    monkeypatch.delenv("KNIGHTBOT_DATABASE")
    (file := tmp_path / "etc/bot.toml").parent.mkdir()
    file.write_text('database = "quiz.db"')
    assert load_settings(file).database == tmp_path / "etc/quiz.db"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('tokn = "SECRET"', "`tokn`.*Did you mean `token`"),
        ('[rate_limit]\ntoken = "SECRET"', "`rate_limit.token`.*Move it above"),
        ('_env_file = "x"', "`_env_file`"),
        ('token = ["SECRET"]', "`token`"),
        ("token = SECRET", "config.toml is not valid TOML.*line 1"),
        ('prefix = ""', "`prefix`"),
        ('timezone = "SECRET"', "`timezone`"),
        ("[rate_limit]\ncommands = 0", "`rate_limit.commands`"),
    ],
)
def test_a_fault_names_its_key_and_never_shows_a_value(text, named):
    Path("config.toml").write_text(text)
    with pytest.raises(UserError, match=named) as caught:
        load_settings()
    assert "SECRET" not in str(caught.value)


def test_a_file_in_a_code_page_is_refused_by_name():
    Path("config.toml").write_text('database = "Zoë/k.db"', encoding="cp1252")
    with pytest.raises(UserError, match=r"config\.toml is not in UTF-8"):
        load_settings()


@pytest.mark.parametrize("path", [r"D:\backups", r"C:\Users\ann", r"D:\new\temp", "D:\\backups\\"])
@pytest.mark.parametrize("key", ["backup_dir", "database"])
def test_a_windows_path_needs_single_quotes(monkeypatch, key, path):
    monkeypatch.delenv("KNIGHTBOT_DATABASE")
    Path("config.toml").write_text(f'{key} = "{path}"')
    with pytest.raises(UserError, match="single quotes"):
        load_settings()
    Path("config.toml").write_text(f"{key} = '{path}'")
    assert getattr(load_settings(), key) == Path(path)
