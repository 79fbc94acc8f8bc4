"""The dealer takes an action or a deadline, commits it, and then publishes what changed.

It keeps nothing but timers, and when clicks last couldn't get through. Everything else is in the
database, so a restart and every other outage end the same way: with `resume`.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import ceil
from random import Random
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from bot.ai import Planner
from bot.casino.tables import play
from bot.casino.tables.updates import PublicTable, Update
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.round.actions import Expire
from bot.round.phases import Outage, Timers
from bot.store.engine.database import Database, Overloaded, Unavailable
from bot.store.engine.engines import Transaction
from bot.store.tables import messages, open_matches, open_rounds
from bot.store.tables.messages import TableId
from bot.table.options import TablePhase

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

# With the wait for a locked database, this keeps a click's answer inside two seconds.
PATIENCE_SECONDS = 1.5
RECOVERY_SECONDS = 1
RETRY_SECONDS = 30

Publish = Callable[[Update], object]


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...
    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer: ...


@dataclass(frozen=True, slots=True)
class _Deadline:
    expiry: Expire
    timer: Timer


class Dealer:
    def __init__(
        self,
        database: Database,
        publish: Publish,
        clock: Clock,
        random: Random,
        default_timers: Timers,
        can_clicks_arrive: Callable[[], Awaitable[bool]] | None = None,
        before_match_deals: Callable[[int], Awaitable[None]] | None = None,
        *,
        planner: Planner,
    ) -> None:
        self._database = database
        self._publish = publish
        self._clock = clock
        self._random = random
        self._default_timers = default_timers
        self._can_clicks_arrive = can_clicks_arrive
        self._before_match_deals = before_match_deals
        self._planner = planner
        self._deadlines: dict[TableId, _Deadline] = {}
        self._last_outage = Outage.RESTART, clock.now()
        self._is_database_down = False
        self._recovery: Timer | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._is_closed = False

    async def write(
        self, work: Callable[Concatenate[UnitOfWork, P], T], *a: P.args, **k: P.kwargs
    ) -> T:
        """Commit the work. Raises `Refused`, or `Unavailable` if that can't be done in time."""
        return await self.write_then_publish(self._publish, lambda unit: work(unit, *a, **k))

    async def write_then_publish(self, publish: Publish, work: Callable[[UnitOfWork], T]) -> T:
        """As `write`, for a caller who publishes the updates itself, together with its click."""
        if self._is_closed:
            raise Overloaded("the bot is stopping")
        # A caller who gives up must not leave a commit unpublished.
        return await asyncio.shield(self._spawn(self._commit(work, publish, PATIENCE_SECONDS)))

    async def read(
        self, work: Callable[Concatenate[UnitOfWork, P], T], *a: P.args, **k: P.kwargs
    ) -> T:
        """Run work that only reads. It never waits for the writer."""
        return await self._database.read(lambda tx: work(self._unit_of_work(tx), *a, **k))

    def note_outage(self, outage: Outage) -> None:
        """Clicks can't get through just now, so no phase that is open may time out."""
        self._last_outage = outage, self._clock.now()

    async def resume(self, outage: Outage = Outage.RESTART) -> None:
        """Give every open phase its full time again, and take up every message still pending."""
        self.note_outage(outage)
        try:
            tables = await self._database.read(_unfinished_tables)
        except Exception as error:
            self._recover_from(error)
            return
        for table in sorted(tables | self._deadlines.keys()):
            if self._recovery or self._is_closed:
                return
            await self._resume_table(table, outage)

    async def scrub(self) -> None:
        await self._database.scrub()

    async def wait_until_idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def announce_stop(self) -> None:
        """Take no more actions, and have every open table say so until the next `resume`."""
        self._stop_timers()
        with suppress(Unavailable):
            # Behind the writes that are waiting, as one of them may open a table.
            tables = await self._database.write(_open_tables)
            await asyncio.gather(*(self._resume_table(table, Outage.STOP) for table in tables))

    async def close(self) -> None:
        self._stop_timers()
        self._planner.close()
        await self.wait_until_idle()

    def _stop_timers(self) -> None:
        self._is_closed = True
        for deadline in self._deadlines.values():
            deadline.timer.cancel()
        if self._recovery:
            self._recovery.cancel()

    async def _commit(
        self, work: Callable[[UnitOfWork], T], publish: Publish, patience: float | None
    ) -> T:
        def in_transaction(tx: Transaction) -> tuple[T, list[Update]]:
            unit = self._unit_of_work(tx)
            return work(unit), unit.updates

        try:
            result, updates = await self._database.write(in_transaction, patience=patience)
        except Unavailable as error:
            self.note_outage(Outage.DATABASE)
            if not isinstance(error, Overloaded):
                self._recover_from(error)
            raise
        if self._is_database_down and updates:
            self._is_database_down = False
            log.info("The database is back, and play goes on")
        for update in updates:
            self._set_timer(update.public)
            try:
                publish(update)
            except Exception:
                log.exception("%s could not be shown", update.public.table)
        return result

    def _set_timer(self, public: PublicTable) -> None:
        table, expiry = public.table, public.expiry
        if deadline := self._deadlines.get(table):
            if deadline.expiry == expiry:
                return
            self._deadlines.pop(table).timer.cancel()
        if not public.is_over and not self._is_closed:
            expire = partial(self._expire, table, expiry)
            timer = self._later(expiry.deadline - self._clock.now(), expire)
            self._deadlines[table] = _Deadline(expiry, timer)

    async def _expire(self, table: TableId, expiry: Expire) -> None:
        if self._can_clicks_arrive and not await self._can_clicks_arrive():
            self.note_outage(Outage.GATEWAY)
            self._later(RECOVERY_SECONDS, partial(self._expire, table, expiry))
            return
        if self._before_match_deals and isinstance(expiry.phase, TablePhase):
            await self._before_match_deals(table.number)
        try:
            # The outage is read inside the transaction, so a click refused just before it counts.
            await self._attempt(
                table,
                lambda unit: play.expire(unit, table, expiry, *self._last_outage),
                PATIENCE_SECONDS,
            )
        except Overloaded:
            await self._resume_table(table, Outage.DATABASE)

    async def _resume_table(self, table: TableId, outage: Outage) -> None:
        if deadline := self._deadlines.pop(table, None):
            deadline.timer.cancel()
        await self._attempt(table, lambda unit: play.resume(unit, table, outage))

    async def _attempt(
        self, table: TableId, work: Callable[[UnitOfWork], object], patience: float | None = None
    ) -> None:
        try:
            await self._commit(work, self._publish, patience)
        except Overloaded:
            raise
        except (Refused, Unavailable):
            pass  # A click got there first, or else the recovery will.
        except Exception:
            log.exception("%s failed; trying again in %d s", table, RETRY_SECONDS)
            self._later(RETRY_SECONDS, partial(self._resume_table, table, Outage.DATABASE))

    def _recover_from(self, error: Exception) -> None:
        async def try_again() -> None:
            self._recovery = None
            await self.resume(Outage.DATABASE)

        if not self._is_database_down:
            self._is_database_down = True
            log.warning("Play is paused, as the database is unavailable: %s", error)
        if self._recovery is None and not self._is_closed:
            self._recovery = self._later(RECOVERY_SECONDS, try_again)

    def _unit_of_work(self, tx: Transaction) -> UnitOfWork:
        return UnitOfWork(
            tx, ceil(self._clock.now()), self._random, self._default_timers, self._planner
        )

    def _later(self, seconds: float, job: Callable[[], Coroutine[Any, Any, None]]) -> Timer:
        def begin() -> None:
            if not self._is_closed:
                self._spawn(job())

        return self._clock.call_later(max(seconds, 0), begin)

    def _spawn(self, job: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def _unfinished_tables(tx: Transaction) -> set[TableId]:
    return _open_tables(tx) | messages.tables_with_pending(tx)


def _open_tables(tx: Transaction) -> set[TableId]:
    rounds = {TableId(id) for id in open_rounds.open_round_ids(tx)}
    matches = {TableId(id, is_match=True) for id in open_matches.open_match_ids(tx)}
    return rounds | matches
