"""A copy of the breaks and deletions outside the ledger, so that they outlast its loss."""

import asyncio
import json
import logging
from pathlib import Path
from threading import Lock

from bot.errors import HostError
from bot.store.community import opt_outs
from bot.store.community.opt_outs import OptOuts
from bot.store.engine.address import Address
from bot.store.engine.database import Database, Unavailable
from bot.store.upkeep import drafts

log = logging.getLogger(__name__)
_writing = Lock()


def path_of(address: Address) -> Path:
    """For PostgreSQL it is that of the default ledger, whatever the database is restored as."""
    return Path(f"{address.file or 'niuniu.db'}.privacy").absolute()


def read(address: Address) -> OptOuts:
    file = path_of(address)
    try:
        return OptOuts.model_validate_json(file.read_bytes())
    except FileNotFoundError:
        return opt_outs.NONE
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is damaged"
        raise HostError(
            f"Can't read {file}, which lists breaks and deletions: {cause}. "
            "Mend it, or move it away to go by the ledger's own list."
        ) from None


def add(address: Address, latest: OptOuts, now: int) -> None:
    """Nothing that still holds is ever taken out, so an older ledger can't undo it."""
    with _writing:
        file, before = path_of(address), read(address)
        if (after := before.merged(latest, now)) == before:
            return
        with drafts.draft_folder(file) as folder:
            draft = folder / file.name
            draft.touch(mode=0o600)
            draft.write_text(json.dumps(after.model_dump(), sort_keys=True), encoding="utf-8")
            drafts.put_in_place(draft, file)


async def update(database: Database, now: int) -> None:
    """The ledger has them already, so a failure here is only logged."""
    try:
        await database.write(opt_outs.raise_version)
        latest = await database.read(lambda tx: opt_outs.load(tx, now))
        await asyncio.to_thread(add, database.address, latest, now)
    except (OSError, HostError, Unavailable) as error:
        file = path_of(database.address)
        log.warning("%s is out of date; trying again within the hour: %s", file, error)
