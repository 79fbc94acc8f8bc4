"""The dealer takes an action or a deadline, commits it, and then publishes what changed.

It keeps the timer and the last public version of each open table and tournament, and when clicks
last couldn't get through. All that matters is in the database, so a restart and every other outage
end the same way: with `resume`.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from math import ceil
from random import Random
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from bot.ai import Planner
from bot.casino.tables import play, score_cards
from bot.casino.tables.updates import PublicTable
from bot.casino.tournaments import heats
from bot.casino.tournaments.updates import PublicTournament
from bot.casino.unit_of_work import AnyUpdate, UnitOfWork, Unreached, nobody_unreached
from bot.errors import Refused
from bot.round.actions import Expire
from bot.round.phases import Outage, Timers
from bot.running_tasks import RunningTasks
from bot.store.engine.database import Database, Overloaded, Unavailable
from bot.store.engine.engines import Transaction
from bot.store.tables import messages, open_tables, tournaments
from bot.store.tables.messages import SubjectId
from bot.structs import replace
from bot.table.options import TablePhase
from bot.table.policy import TableId
from bot.tournament.state import Stage, TournamentId

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

# With the wait for a locked database, this keeps a click's answer inside two seconds.
PATIENCE_SECONDS = 1.5
RECOVERY_SECONDS = 1
RETRY_SECONDS = 30

Publish = Callable[[AnyUpdate], object]


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...
    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer: ...


class _OpenTable(NamedTuple):
    public: PublicTable | PublicTournament
    timer: Timer


class Dealer:
    def __init__(
        self,
        database: Database,
        publish: Publish,
        clock: Clock,
        random: Random,
        default_timers: Timers,
        planner: Planner,
        can_clicks_arrive: Callable[[], Awaitable[bool]] | None = None,
        before_deal: Callable[[SubjectId], Awaitable[None]] | None = None,
        unreached: Unreached = nobody_unreached,
    ) -> None:
        self._database = database
        self._publish = publish
        self._clock = clock
        self._random = random
        self._default_timers = default_timers
        self._can_clicks_arrive = can_clicks_arrive
        self._before_deal = before_deal
        self._unreached = unreached
        self._planner = planner
        self._tables: dict[SubjectId, _OpenTable] = {}
        self._followed: set[SubjectId] = set()
        self._last_outage = Outage.RESTART, clock.now()
        self._is_database_down = False
        self._recovery: Timer | None = None
        self._tasks = RunningTasks()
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
        return await asyncio.shield(
            self._tasks.start(self._commit(work, publish, PATIENCE_SECONDS))
        )

    async def read(
        self, work: Callable[Concatenate[UnitOfWork, P], T], *a: P.args, **k: P.kwargs
    ) -> T:
        """Run work that only reads. It never waits for the writer."""
        return await self._database.read(lambda tx: work(self._unit_of_work(tx), *a, **k))

    async def look(self, id: TableId, server_id: int | None = None) -> PublicTable:
        """The table as last committed, with no score card. An open one needs no read."""
        known = self._tables[id].public if id in self._tables else None
        if isinstance(known, PublicTable) and server_id in (None, known.venue.server_id):
            return known
        return await self.read(play.look, id, server_id)

    async def with_score_card(self, table: PublicTable) -> PublicTable:
        return await score_cards.add_to(table, self._database, self._planner)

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
        for table in dict.fromkeys([*tables, *self._tables]):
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
            tables = await self._database.write(open_tables.everywhere)
            await asyncio.gather(*(self._resume_table(table, Outage.STOP) for table in tables))

    async def close(self) -> None:
        self._stop_timers()
        self._planner.close()
        await self.wait_until_idle()

    def _stop_timers(self) -> None:
        self._is_closed = True
        for table in self._tables.values():
            table.timer.cancel()
        if self._recovery:
            self._recovery.cancel()

    def _commit(
        self, work: Callable[[UnitOfWork], T], publish: Publish, patience: float | None
    ) -> Coroutine[Any, Any, T]:
        def in_transaction(tx: Transaction) -> tuple[T, list[AnyUpdate]]:
            unit = self._unit_of_work(tx)
            return work(unit), unit.updates

        return self._publish_after(self._database.write(in_transaction, patience=patience), publish)

    async def _publish_after(
        self, commit: Awaitable[tuple[T, list[AnyUpdate]]], publish: Publish
    ) -> T:
        try:
            result, updates = await commit
        except Unavailable as error:
            self.note_outage(Outage.DATABASE)
            if not isinstance(error, Overloaded):
                self._recover_from(error)
            raise
        if self._is_database_down and updates:
            self._is_database_down = False
            log.info("The database is back, and play goes on")
        # A score card takes a moment, in which a later commit could overtake the other updates.
        for update in sorted(updates, key=lambda each: each.public.needs_score_card):
            self._set_timer(update.public)
            self._followed.discard(update.public.id)
            try:
                if update.public.needs_score_card:
                    update = replace(update, public=await self._with_honours(update.public))
                publish(update)
                if not update.public.is_over:
                    self._followed.add(update.public.id)
            except Unavailable as error:
                self._recover_from(error)
            except Exception:
                log.exception("Table %s could not be shown", update.public.id)
        return result

    async def _with_honours(self, public: PublicTable | PublicTournament) -> object:
        if isinstance(public, PublicTable):
            return await self.with_score_card(public)
        return await score_cards.add_sharpest(public, self._database, self._planner)

    def _set_timer(self, public: PublicTable | PublicTournament) -> None:
        id, expiry = public.id, public.expiry
        if known := self._tables.pop(id, None):
            if known.public.expiry == expiry:
                self._tables[id] = _OpenTable(public, known.timer)
                return
            known.timer.cancel()
        if expiry and not public.is_over and not self._is_closed:
            expire = partial(self._expire, id, expiry)
            timer = self._later(expiry.deadline - self._clock.now(), expire)
            self._tables[id] = _OpenTable(public, timer)

    async def _expire(self, table: SubjectId, expiry: Expire) -> None:
        if self._can_clicks_arrive and not await self._can_clicks_arrive():
            self.note_outage(Outage.GATEWAY)
            self._later(RECOVERY_SECONDS, partial(self._expire, table, expiry))
            return
        if self._before_deal and isinstance(expiry.phase, TablePhase | Stage):
            try:
                await self._before_deal(table)
            except Exception:
                log.exception("The people of table %s could not be checked", table)

        def work(unit: UnitOfWork) -> object:
            # The outage is read inside the transaction, so a click refused just before it counts.
            outage, at = self._last_outage
            if isinstance(table, TournamentId):
                return heats.expire(unit, table, expiry, at)
            return play.expire(unit, table, expiry, outage, at)

        try:
            await self._attempt(table, work, PATIENCE_SECONDS)
        except Overloaded:
            await self._resume_table(table, Outage.DATABASE)

    async def _resume_table(self, table: SubjectId, outage: Outage) -> None:
        self._followed.discard(table)
        if known := self._tables.pop(table, None):
            known.timer.cancel()
        if isinstance(table, TournamentId):
            await self._attempt(table, lambda unit: heats.resume(unit, table))
        else:
            await self._attempt(table, lambda unit: play.resume(unit, table, outage))

    async def _attempt(
        self, table: SubjectId, work: Callable[[UnitOfWork], object], patience: float | None = None
    ) -> None:
        try:
            await self._commit(work, self._publish, patience)
        except Overloaded:
            raise
        except (Refused, Unavailable):
            pass  # A click got there first, or else the recovery will.
        except Exception:
            log.exception("Table %s failed; trying again in %d s", table, RETRY_SECONDS)
            self._later(RETRY_SECONDS, partial(self._resume_table, table, Outage.DATABASE))

    def _recover_from(self, error: Exception) -> None:
        async def try_again() -> None:
            self._recovery = None
            await self.resume(Outage.DATABASE)

        self.note_outage(Outage.DATABASE)
        if not self._is_database_down:
            self._is_database_down = True
            log.warning("Play is paused, as the database is unavailable: %s", error)
        if self._recovery is None and not self._is_closed:
            self._recovery = self._later(RECOVERY_SECONDS, try_again)

    def _unit_of_work(self, tx: Transaction) -> UnitOfWork:
        now, timers = ceil(self._clock.now()), self._default_timers
        return UnitOfWork(
            tx, now, self._random, timers, self._planner, self._followed, self._unreached
        )

    def _later(self, seconds: float, job: Callable[[], Coroutine[Any, Any, None]]) -> Timer:
        def begin() -> None:
            if not self._is_closed:
                self._tasks.start(job())

        return self._clock.call_later(max(seconds, 0), begin)


def _unfinished_tables(tx: Transaction) -> list[SubjectId]:
    """Tournaments come first, as their tables' messages go by them."""
    pending = messages.subjects_with_pending(tx)
    return [*tournaments.open_everywhere(tx), *open_tables.everywhere(tx), *pending]
