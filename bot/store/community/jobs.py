"""Work that grows with a server is a job, done in short steps so that others can write between.

The server's row names its job from the commit that decides on it until the commit of its last step.
Meanwhile that server's coins can't be seen or moved.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable

from sqlalchemy import bindparam, select, update

from bot.store.engine.database import Unavailable
from bot.store.engine.engines import Transaction
from bot.store.engine.prepared import Prepared
from bot.store.schema import servers

SEASON, PURGE = "season", "purge"
ROWS_PER_STEP = 200
_LONGEST_OUTAGE_SECONDS = 30

_JOB = select(servers.c.job, servers.c.job_position).where(servers.c.id == bindparam("server"))
_CURRENT = Prepared(_JOB)


def current(tx: Transaction, server_id: int) -> str | None:
    return next((job for job, _ in _CURRENT.rows(tx, server=server_id)), None)


def lock(tx: Transaction, server_id: int) -> tuple[str | None, int]:
    """The job and how far it has come. No other process takes a step until this one commits."""
    row = tx.execute(_JOB.with_for_update(), {"server": server_id}).first()
    return (row.job, row.job_position) if row else (None, 0)


def save(tx: Transaction, server_id: int, job: str | None, position: int = 0) -> None:
    tx.execute(update(servers).filter_by(id=server_id).values(job=job, job_position=position))


def unfinished(tx: Transaction) -> dict[int, str]:
    query = select(servers.c.id, servers.c.job).where(servers.c.job.is_not(None))
    return dict(tx.execute(query).all())


async def repeat(step: Callable[[], Awaitable[bool]]) -> None:
    """Until the step says that it was the last. A short outage is waited out."""
    last_step_at = time.monotonic()
    while True:
        began_at = time.monotonic()
        try:
            if await step():
                return
        except Unavailable:
            if began_at - last_step_at > _LONGEST_OUTAGE_SECONDS:
                raise
            await asyncio.sleep(1)
        else:
            last_step_at = time.monotonic()
            # The lock and the event loop are left to others for at least half of the time.
            await asyncio.sleep(last_step_at - began_at)
