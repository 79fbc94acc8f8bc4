"""Solved plans on disk. Any of them may be deleted at any time, as it can be solved again."""

import gzip
import json
import logging
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from bot.ai.plan import Game, Plan
from bot.rules.modes import BIDS, MULTIPLIERS

log = logging.getLogger(__name__)

PLANS_ON_DISK = 250
_SUFFIX = ".niuniu-plan"
_HERE = Path(__file__).parent
_SOURCES = _HERE / "plan.py", *sorted(_HERE.glob("solver/*.py"))
SOLVER_VERSION = sha256(b"".join(file.read_bytes() for file in _SOURCES)).hexdigest()


def read(folder: Path, game: Game) -> Plan | None:
    file = _file(folder, game)
    try:
        plan = Plan.from_bytes(gzip.decompress(file.read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, EOFError, ValueError, zlib.error) as error:
        log.warning("Can't read %s, so its plan will be solved again: %s", file, error)
        return None
    # The least recently used are deleted first.
    with suppress(OSError):
        file.touch()
    return plan


def write(folder: Path, game: Game, data: bytes) -> None:
    draft = folder / f"draft-{uuid4().hex}{_SUFFIX}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # gzip is here for its checksum. Compression would make reading several times slower.
        draft.write_bytes(gzip.compress(data, compresslevel=0))
        draft.replace(_file(folder, game))
    except OSError as error:
        log.warning("Can't write in %s, so a plan is kept only in memory: %s", folder, error)
    with suppress(OSError):
        draft.unlink(missing_ok=True)
        files = sorted(folder.glob(f"*{_SUFFIX}"), key=lambda file: file.stat().st_mtime)
        for file in files[:-PLANS_ON_DISK]:
            file.unlink()


def _file(folder: Path, game: Game) -> Path:
    key = SOLVER_VERSION, BIDS, MULTIPLIERS, game._asdict() | {"rules": game.rules.to_object()}
    return folder / f"{sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()}{_SUFFIX}"
