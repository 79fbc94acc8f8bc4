"""Committing several writes at once, so that they share one wait for the disk."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import text

from bot.store import cache
from bot.store.engine.engines import Transaction
from bot.store.engine.outages import is_outage
from bot.store.engine.prepared import Prepared

# Plain SQL, as SQLAlchemy numbers its savepoints, and would compile each one afresh.
_SAVEPOINT, _ROLLBACK, _RELEASE = (
    Prepared(text(f"{verb} one_write")) for verb in ("SAVEPOINT", "ROLLBACK TO", "RELEASE")
)


@dataclass(eq=False, slots=True)
class Write:
    work: Callable[[Transaction], Any]
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None
    timer: asyncio.TimerHandle | None = None

    def conclude(self, outage: Exception | None) -> None:
        if self.timer:
            self.timer.cancel()
        if self.answer.done():
            return
        if error := outage or self.error:
            self.answer.set_exception(error)
        else:
            self.answer.set_result(self.result)


def commit_together(tx: Transaction, writes: Sequence[Write]) -> None:
    """Each write is still all or nothing: one that fails is undone alone."""
    with cache.dropped_on_rollback(tx), tx.begin():
        if len(writes) == 1:
            writes[0].result = writes[0].work(tx)
        else:
            for write in writes:
                _attempt(tx, write)


def _attempt(tx: Transaction, write: Write) -> None:
    _SAVEPOINT.run(tx, [{}])
    try:
        with cache.dropped_on_rollback(tx):
            write.result = write.work(tx)
    except Exception as error:
        if is_outage(error):
            raise
        write.error = error
        _ROLLBACK.run(tx, [{}])
    _RELEASE.run(tx, [{}])
