"""What the running bot leaves in its database for `niuniu status`, which may be far from it."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec import convert

from bot.host.ledger_access import DATABASE_ERRORS
from bot.store.community import servers
from bot.store.engine.database import Database
from bot.store.engine.engines import Transaction

LOOK_SECONDS, RETRY_SECONDS, BEAT_SECONDS, OVERDUE_SECONDS = 0.25, 2, 20, 60
_KEY = "heartbeat"


class Heartbeat(NamedTuple):
    at: int
    started_at: int
    connected_at: int | None = None
    solver_failures: tuple[str, ...] = ()


def last(tx: Transaction) -> Heartbeat | None:
    """None if there is none that can be read. The next beat replaces it."""
    with suppress(ValueError):
        return convert(json.loads(servers.recall(tx, _KEY) or ""), Heartbeat)
    return None


def forget(tx: Transaction) -> None:
    servers.remember(tx, _KEY, "")


async def beat(
    database: Database,
    is_connected: Callable[[], bool],
    solver_failures: Callable[[], tuple[str, ...]],
) -> None:
    """It goes through the event loop and the writer, so it stops when either does."""
    started_at, connected_at, written = int(time.time()), None, None
    while True:
        now = int(time.time())
        connected_at = (connected_at or now) if is_connected() else None
        latest = Heartbeat(now, started_at, connected_at, solver_failures())
        if not written or written[1:] != latest[1:] or abs(now - written.at) >= BEAT_SECONDS:
            # The dealer logs an outage, and `status` shows this one.
            with suppress(*DATABASE_ERRORS):
                await database.write(partial(servers.remember, key=_KEY, value=json.dumps(latest)))
                written = latest
            if written != latest:
                await asyncio.sleep(RETRY_SECONDS)
        await asyncio.sleep(LOOK_SECONDS)
