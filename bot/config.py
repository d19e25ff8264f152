"""Settings, from a TOML file and the environment."""

import os
import re
import tomllib
from datetime import tzinfo
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from bot.errors import UserError
from bot.language import ENGLISH, language_codes, language_named
from bot.notation.textfile import unicode_encoding
from bot.notation.times import read_zone
from bot.store.backups import Backups

DEFAULT_FILE = Path("config.toml")
_BACKSLASHES = "Between double quotes a backslash is special, so put a path in single quotes, which keep it as it is."


class RateLimit(BaseModel):
    """How many commands one user may send in how many seconds."""

    model_config = ConfigDict(extra="forbid")

    commands: int = Field(default=20, ge=1)
    seconds: float = Field(default=30, gt=0, allow_inf_nan=False)


class Settings(BaseSettings):
    """The bot's own settings, which config.example.toml explains."""

    model_config = SettingsConfigDict(
        extra="forbid", env_prefix="KNIGHTBOT_", env_nested_delimiter="__", env_ignore_empty=True
    )

    token: SecretStr = SecretStr("")
    prefix: str = "!"
    database: Path = Field(default_factory=lambda: user_data_path("knightbot", appauthor=False) / "knightbot.db")
    backup_dir: Path | None = None
    backup_keep: int = Field(default=7, ge=1)
    timezone: str = "UTC"
    language: str = ENGLISH
    log_level: Literal["INFO", "WARNING", "ERROR"] = "INFO"
    rate_limit: RateLimit = RateLimit()

    @property
    def zone(self) -> tzinfo:
        return read_zone(self.timezone)

    @property
    def backups(self) -> Backups | None:
        return Backups(self.database, self.backup_dir, self.backup_keep) if self.backup_dir else None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings  # the environment wins over the file

    @field_validator("prefix")
    @classmethod
    def _typable(cls, prefix: str) -> str:
        if not 1 <= len(prefix) <= 10 or any(character.isspace() or character == "`" for character in prefix):
            raise ValueError("it must be 1 to 10 characters, with no spaces or backticks")
        return prefix

    @field_validator("database", "backup_dir")
    @classmethod
    def _with_home(cls, path: Path | None) -> Path | None:
        if path is None:
            return None
        return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on an unknown user)

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            return str(read_zone(name))
        except UserError:
            raise ValueError("it must be one time zone, such as Europe/Berlin or UTC+2") from None

    @field_validator("language")
    @classmethod
    def _known_language(cls, name: str) -> str:
        if code := language_named(name):
            return code
        raise ValueError(f"it must be one of {', '.join(language_codes())}")

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_capitals(cls, level: object) -> object:
        return level.upper() if isinstance(level, str) else level


def load_settings(file: Path | None = None) -> Settings:
    """Read the settings. An error names keys and never values, since a value may be the token."""
    if not file and os.path.exists(DEFAULT_FILE):  # noqa: PTH110 (Path.exists raises in a folder that is closed to us)
        file = DEFAULT_FILE
    values = _read_file(file) if file else {}
    source = f"{file} or the environment" if file else "the environment"
    try:
        settings = Settings(**values)
    except SettingsError:
        raise UserError("KNIGHTBOT_RATE_LIMIT is a section: set KNIGHTBOT_RATE_LIMIT__COMMANDS or __SECONDS.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            raise _unknown_key(key, source) from None
        raise UserError(f"Bad value for `{key}` in {source}: {problem['msg'].removeprefix('Value error, ')}.") from None
    if token := os.environ.get("DISCORD_TOKEN"):
        settings.token = SecretStr(token)
    return settings


def _read_file(file: Path) -> dict[str, Any]:
    try:
        data = file.read_bytes()
        text = data.decode(unicode_encoding(data))
        values = tomllib.loads(text)
    except UnicodeError:
        raise UserError(f"{file} is not in UTF-8, so I might misread a folder's name. Save it as UTF-8.") from None
    except OSError as error:
        raise UserError(f"Cannot read the config file {file}: {error.strerror}.") from None
    except tomllib.TOMLDecodeError as error:
        advice = f" {_BACKSLASHES}" if re.search(r'(?m)^[^#\n]*= *"[^"\n]*\\', text) else ""
        raise UserError(f"{file} is not valid TOML: {error}.{advice}") from None
    if unknown := [key for key in values if key not in Settings.model_fields]:
        raise _unknown_key(unknown[0], str(file))  # BaseSettings would take a key like _env_file as an option
    if values.get("backup_dir") == "":
        del values["backup_dir"]
    for key in "database", "backup_dir":
        path = values.get(key)
        if isinstance(path, str) and re.search(r"[\x00-\x1f]", path):
            raise UserError(f"`{key}` in {file} has a control character in it. {_BACKSLASHES}")
        if isinstance(path, str) and not path.startswith("~"):
            values[key] = file.parent / path
    return values


def _unknown_key(key: str, source: str) -> UserError:
    known = [*Settings.model_fields, *(f"rate_limit.{name}" for name in RateLimit.model_fields)]
    guesses = [name for name in known if key.lower() in name.split(".")] or get_close_matches(key.lower(), known, n=1)
    hint = f"Did you mean `{guesses[0]}`?" if guesses else "config.example.toml lists the keys."
    if key.partition(".")[2] in Settings.model_fields:
        hint = "Move it above the `[rate_limit]` line."
    return UserError(f"Unknown setting `{key[:30]}` in {source}. {hint}")
