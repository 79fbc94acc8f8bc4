"""The host's settings, from the environment or else from `.env` in the working folder."""

import json
import os
import re
import sys
from contextlib import suppress
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Annotated, Any

from dotenv.parser import Binding, parse_stream
from platformdirs import user_cache_path
from pydantic import BaseModel, Field, SecretStr, ValidationError, field_validator

from bot.errors import HostError
from bot.round.phases import LONGEST_PHASE_SECONDS, Timers
from bot.store.engine.address import Address, check_path, full_path, read_address

ENV_FILE = Path(".env")
_PREFIX = "NIUNIU"
_NAME = re.compile(r"[\w.-]+")
_DEFAULTS = Timers()
_WANTED = {"NIUNIU_PICTURES": "true or false", "NIUNIU_BACKUPS": "a whole number, 0 or more"}
# What other bots call ours.
_OTHER_NAMES = {
    **dict.fromkeys(("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN"), "DISCORD_TOKEN"),
    **dict.fromkeys(("DATABASE", "DB_URL", "DB_PATH"), "DATABASE_URL"),
}
_Seconds = Annotated[int, Field(ge=1, le=LONGEST_PHASE_SECONDS)]


class Settings(BaseModel):
    discord_token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("sqlite:///niuniu.db")
    niuniu_lobby_seconds: _Seconds = _DEFAULTS.lobby_seconds
    niuniu_bid_seconds: _Seconds = _DEFAULTS.bid_seconds
    niuniu_multiplier_seconds: _Seconds = _DEFAULTS.multiplier_seconds
    niuniu_pause_seconds: _Seconds = _DEFAULTS.pause_seconds
    niuniu_pictures: bool = True
    niuniu_backups: Annotated[int, Field(ge=0)] = 7
    niuniu_plan_folder: str = ""

    @field_validator("*", mode="before")
    @classmethod
    def _unwrap(cls, value: Any) -> Any:
        # Windows' `set` and many hosting dashboards keep the quotes that a shell would drop.
        return value.strip().strip("\"'“”") if isinstance(value, str) else value

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().removeprefix("Bot ").strip()

    @property
    def timers(self) -> Timers:
        return Timers(
            self.niuniu_lobby_seconds,
            self.niuniu_bid_seconds,
            self.niuniu_multiplier_seconds,
            self.niuniu_pause_seconds,
        )

    @property
    def database(self) -> Address:
        try:
            return read_address(self.database_url.get_secret_value())
        except ValueError as error:
            raise HostError(f"DATABASE_URL {error}.") from None

    @property
    def plan_folder(self) -> Path:
        if not self.niuniu_plan_folder:
            try:
                return user_cache_path("niuniu", appauthor=False)
            except RuntimeError:
                # This user has no home folder, as in some containers.
                return Path("niuniu-plans")
        try:
            check_path(self.niuniu_plan_folder)
            return full_path(Path(self.niuniu_plan_folder))
        except ValueError as error:
            raise HostError(f"NIUNIU_PLAN_FOLDER {error}.") from None


def read_settings() -> Settings:
    given: list[tuple[str, str | None]] = []
    for entry in _env_entries():
        name = (entry.key or "").lower()
        if entry.error or (name and (entry.value is None or not _NAME.fullmatch(name))):
            # An entry starts at the blank lines before it.
            text, start = entry.original
            number = start + text.removesuffix(text.lstrip()).count("\n")
            raise HostError(f"Line {number} of .env is not of the form NAME=value.")
        given.append((name, entry.value))
    given += os.environ.items()
    _warn_of_unread_files()
    filled = {name.upper() for name, value in given if value}
    for name in sorted({name.upper() for name, _ in given}):
        _warn_if_mistyped(name, filled)
    try:
        return Settings.model_validate({name.lower(): value for name, value in given if value})
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0]).upper()
        wanted = _WANTED.get(name, f"a whole number from 1 to {LONGEST_PHASE_SECONDS}")
        raise HostError(f"{name} must be {wanted}.") from None


def save_token(token: str) -> None:
    """Put the token in a `.env` that only its owner can read, keeping the file's other lines."""
    others = (entry for entry in _env_entries() if (entry.key or "").upper() != "DISCORD_TOKEN")
    kept = "".join(entry.original.string for entry in others)
    draft = ENV_FILE.with_name(".env.new")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600, exist_ok=False)
        draft.write_text(f"{kept.rstrip()}\nDISCORD_TOKEN={token}\n".lstrip(), encoding="utf-8")
        draft.replace(ENV_FILE)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise HostError(
            f"Can't write {ENV_FILE.resolve()}: {error.strerror}. "
            "Run niuniu in a folder you can write, or set DISCORD_TOKEN."
        ) from None


def _warn_of_unread_files() -> None:
    # Docker makes a folder of a file that is mounted before it exists.
    if ENV_FILE.is_dir():
        print(".env is a folder, so no settings are read from it.", file=sys.stderr)
    # Notepad adds .txt, and Explorer hides it.
    for name in (".env.txt", "env.txt", "env"):
        if Path(name).is_file():
            print(f"{name} is ignored. Settings are read from a file called .env", file=sys.stderr)


def _warn_if_mistyped(name: str, filled: set[str]) -> None:
    known, is_ours = [each.upper() for each in Settings.model_fields], name.startswith(_PREFIX)
    if is_ours:
        # The prefix that most of them share says nothing of which was meant.
        by_ending = {each.removeprefix(_PREFIX): each for each in known}
        endings = get_close_matches(name.removeprefix(_PREFIX), by_ending, 1, 0.5)
        nearest = [by_ending[each] for each in endings]
    else:
        # Probably another program's, unless it is a slip away from one of ours.
        nearest = get_close_matches(name, known, 1, 0.9)
        meant = _OTHER_NAMES.get(name, f"{_PREFIX}_{name}")
        if meant in known and meant not in filled:
            nearest = [meant]
    if name not in known and (is_ours or nearest):
        guess = f" Did you mean {nearest[0]}?" if nearest else ""
        print(f"{name} is no setting, and is ignored.{guess}", file=sys.stderr)


def _env_entries() -> list[Binding]:
    try:
        data = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
    except OSError as error:
        raise HostError(f"Can't read {ENV_FILE.resolve()}: {error.strerror}.") from None
    # Only a comment is likely to be in a local code page, and a comment can be lost.
    text = data.decode(json.detect_encoding(data), errors="replace")
    # PowerShell 5's `>>` appends UTF-16, whatever the file began in.
    return list(parse_stream(StringIO(re.sub("[\0\ufeff]", "", text), newline=None)))
