"""The dealer takes an action or a deadline, commits it, and then publishes what changed.

It keeps nothing but timers. Everything else is in the database, so a restart and a database
outage end the same way: with `resume`.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from math import ceil
from random import Random
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from bot.casino import play
from bot.casino.unit_of_work import RoundUpdate, UnitOfWork
from bot.errors import Refused
from bot.store import messages, open_rounds
from bot.store.database import Database, Overloaded, Unavailable
from bot.store.engines import Transaction
from bot.table.terms import Phase, Timers
from bot.table.views import PublicView

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

# With the wait for a locked database, this keeps a click's answer inside two seconds.
PATIENCE_SECONDS = 1.5
RECOVERY_SECONDS = 1
RETRY_SECONDS = 30


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...
    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer: ...


@dataclass(frozen=True, slots=True)
class _Alarm:
    phase: Phase
    deadline: int
    timer: Timer


class Dealer:
    def __init__(
        self,
        database: Database,
        publish: Callable[[RoundUpdate], None],
        clock: Clock,
        random: Random,
        default_timers: Timers,
    ) -> None:
        self._database = database
        self._publish = publish
        self._clock = clock
        self._random = random
        self._default_timers = default_timers
        self._alarms: dict[int, _Alarm] = {}
        # Rounds that can't time out until they get their full time back. None is all of them.
        self._stalled: set[int] | None = None
        self._recovery: Timer | None = None
        self._outage: str | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._is_closed = False

    async def write(
        self, work: Callable[Concatenate[UnitOfWork, P], T], *a: P.args, **k: P.kwargs
    ) -> T:
        """Commit the work. Raises `Refused`, or `Unavailable` if that can't be done in time."""
        if self._is_closed:
            raise Overloaded("the bot is stopping")
        commit = self._commit(lambda unit: work(unit, *a, **k), PATIENCE_SECONDS)
        # A caller who gives up must not leave a commit unpublished.
        return await asyncio.shield(self._spawn(commit))

    async def read(
        self, work: Callable[Concatenate[UnitOfWork, P], T], *a: P.args, **k: P.kwargs
    ) -> T:
        """Run work that only reads. It never waits for the writer."""
        return await self._database.read(lambda tx: work(self._unit_of_work(tx), *a, **k))

    async def resume(self) -> None:
        """Take up every open table, and every message still owed."""
        self._recovery = None
        try:
            round_ids = await self._database.read(_unfinished_round_ids)
        except Exception as error:
            self._recover_from(error)
            return
        self._stalled = stalled = round_ids | self._alarms.keys()
        for round_id in sorted(stalled):
            if self._stalled is not stalled or self._is_closed:
                return
            await self._resume_round(round_id)

    async def scrub(self) -> None:
        await self._database.scrub()

    async def wait_until_idle(self) -> None:
        """Wait for whatever is under way."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def close(self) -> None:
        self._is_closed = True
        for alarm in self._alarms.values():
            alarm.timer.cancel()
        if self._recovery:
            self._recovery.cancel()
        await self.wait_until_idle()

    async def _commit(self, work: Callable[[UnitOfWork], T], patience: float | None = None) -> T:
        def in_transaction(tx: Transaction) -> tuple[T, list[RoundUpdate]]:
            unit = self._unit_of_work(tx)
            return work(unit), unit.updates

        try:
            result, updates = await self._database.write(in_transaction, patience=patience)
        except Unavailable as error:
            if not isinstance(error, Overloaded):
                self._recover_from(error)
            raise
        if self._outage and updates:
            self._outage = None
            log.info("The database is back, and play goes on")
        for update in updates:
            self._set_alarm(update.view)
            try:
                self._publish(update)
            except Exception:
                log.exception("Round %d could not be shown", update.view.id)
        return result

    def _set_alarm(self, view: PublicView) -> None:
        if alarm := self._alarms.get(view.id):
            if (alarm.phase, alarm.deadline) == (view.phase, view.deadline):
                return
            self._alarms.pop(view.id).timer.cancel()
        if not view.phase.is_over and not self._is_closed:
            round_id, phase, deadline = view.id, view.phase, view.deadline
            timer = self._later(
                deadline - self._clock.now(), self._expire, round_id, phase, deadline
            )
            self._alarms[round_id] = _Alarm(phase, deadline, timer)

    async def _expire(self, round_id: int, phase: Phase, deadline: int) -> None:
        def expire(unit: UnitOfWork) -> None:
            if self._stalled is not None and round_id not in self._stalled:
                play.expire(unit, round_id, phase, deadline)

        try:
            await self._attempt(round_id, expire, PATIENCE_SECONDS)
        except Overloaded:
            # So clicks were being turned away too, and nobody may time out for that.
            await self._resume_round(round_id)

    async def _resume_round(self, round_id: int) -> None:
        if alarm := self._alarms.pop(round_id, None):
            alarm.timer.cancel()
        stalled = self._stalled
        if await self._attempt(round_id, lambda unit: play.resume(unit, round_id)) and stalled:
            stalled.discard(round_id)

    async def _attempt(
        self, round_id: int, work: Callable[[UnitOfWork], object], patience: float | None = None
    ) -> bool:
        try:
            await self._commit(work, patience)
            return True
        except Overloaded:
            raise
        except (Refused, Unavailable):
            pass  # A click got there first, or else the recovery will.
        except Exception:
            log.exception("Round %d failed; trying again in %d s", round_id, RETRY_SECONDS)
            self._later(RETRY_SECONDS, self._resume_round, round_id)
        return False

    def _recover_from(self, error: Exception) -> None:
        self._stalled = None
        if self._outage is None:
            self._outage = str(error)
            log.warning("Play is paused, as the database is unavailable: %s", error)
        if self._recovery is None and not self._is_closed:
            self._recovery = self._later(RECOVERY_SECONDS, self.resume)

    def _unit_of_work(self, tx: Transaction) -> UnitOfWork:
        return UnitOfWork(tx, ceil(self._clock.now()), self._random, self._default_timers)

    def _later(
        self, seconds: float, job: Callable[P, Coroutine[Any, Any, None]], *a: P.args, **k: P.kwargs
    ) -> Timer:
        def begin() -> None:
            if not self._is_closed:
                self._spawn(job(*a, **k))

        return self._clock.call_later(max(seconds, 0), begin)

    def _spawn(self, job: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def _unfinished_round_ids(tx: Transaction) -> set[int]:
    return open_rounds.open_round_ids(tx) | messages.owing_round_ids(tx)
