"""Recording what has been delivered, in batches, so that a restart knows what is still pending."""

import asyncio
import logging
from collections.abc import Callable

from bot.casino.dealer import Clock, Timer
from bot.store.engine.database import Database, Unavailable
from bot.store.engine.engines import Transaction
from bot.store.tables import messages, rounds
from bot.store.tables.messages import MessageKey, MessageLocation
from bot.store.tables.rounds import Sighting

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1
# Under load, notes share a commit, so that clicks seldom find the writer taken.
_GATHER_SECONDS = 0.2


class DeliveryLog:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.unwritten: dict[MessageKey, MessageLocation | None] = {}
        """None is a message that is pending no longer."""
        self._database = database
        self._clock = clock
        self._dm_channels: dict[int, int] = {}
        self._sightings: dict[int, Sighting] = {}
        self._waiting: list[Callable[[], object]] = []
        self._writer: asyncio.Task[None] | None = None
        self._timer: Timer | None = None
        self._is_urgent = False
        """A note must follow the write in flight at once, so no other may start a wait."""

    def note(
        self,
        key: MessageKey,
        location: MessageLocation | None,
        then: Callable[[], object] | None = None,
        may_wait: bool = False,
    ) -> None:
        self.unwritten[key] = location
        if then:
            self._waiting.append(then)
        if then or not may_wait:
            self._is_urgent = True
            self._start_writing()
        elif self._timer is None and not self._is_urgent:
            self._timer = self._clock.call_later(_GATHER_SECONDS, self._start_writing)

    def note_dm_channel(self, person: int, channel_id: int) -> None:
        self._dm_channels[person] = channel_id
        self._start_writing()

    def note_sighting(self, round_id: int, sighting: Sighting) -> None:
        """It is not needed before the round's first deadline, so it waits to share a commit."""
        self._sightings[round_id] = sighting
        if self._timer is None and not self._is_urgent:
            self._timer = self._clock.call_later(_GATHER_SECONDS, self._start_writing)

    async def close(self) -> None:
        await self._start_writing()
        if self._timer:
            self._timer.cancel()

    def _start_writing(self) -> asyncio.Task[None]:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        return self._writer

    async def _write_all(self) -> None:
        while (self.unwritten or self._dm_channels or self._sightings) and self._timer is None:
            waiting, self._is_urgent = len(self._waiting), False
            try:
                await self._write()
            except Unavailable:
                self._timer = self._clock.call_later(_RETRY_SECONDS, self._start_writing)
                return
            except Exception:
                log.exception("Deliveries could not be recorded, so a restart may repeat them")
                self.unwritten, self._dm_channels, self._sightings = {}, {}, {}
                waiting = len(self._waiting)
            written, self._waiting = self._waiting[:waiting], self._waiting[waiting:]
            for then in written:
                then()
        self._is_urgent = False

    async def _write(self) -> None:
        news, channels = dict(self.unwritten), dict(self._dm_channels)
        sightings = dict(self._sightings)

        def record(tx: Transaction) -> None:
            messages.record(tx, news, channels)
            rounds.note_sightings(tx, sightings)

        await self._database.write(record)
        self._sightings = dict(self._sightings.items() - sightings.items())
        self.unwritten = dict(self.unwritten.items() - news.items())
        self._dm_channels = dict(self._dm_channels.items() - channels.items())
