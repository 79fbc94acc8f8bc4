"""Recording what has been delivered, in batches, so that a restart knows what is still owed."""

import asyncio
import logging
from contextlib import suppress

from bot.store import messages
from bot.store.database import Database, Unavailable

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1


class Logbook:
    def __init__(self, database: Database) -> None:
        self.unwritten: dict[messages.Key, int | None] = {}
        """A message's id, or None for one that is owed no longer."""
        self._database = database
        self._dm_channels: dict[int, int] = {}
        self._writer: asyncio.Task[None] | None = None
        self._is_closed = False

    def note(self, round_id: int, reader: int, message_id: int | None) -> None:
        self.unwritten[round_id, reader] = message_id
        self._wake()

    def note_dm_channel(self, person: int, channel_id: int) -> None:
        self._dm_channels[person] = channel_id
        self._wake()

    async def close(self) -> None:
        self._is_closed = True
        if self._writer:
            await self._writer
        if self.unwritten or self._dm_channels:
            with suppress(Unavailable):
                await self._write()

    def _wake(self) -> None:
        if not self._is_closed and (self._writer is None or self._writer.done()):
            self._writer = asyncio.create_task(self._keep_writing())

    async def _keep_writing(self) -> None:
        while (self.unwritten or self._dm_channels) and not self._is_closed:
            try:
                await self._write()
            except Unavailable:
                await asyncio.sleep(_RETRY_SECONDS)
            except Exception:
                log.exception("Deliveries could not be recorded, so a restart may repeat them")
                self.unwritten.clear()
                self._dm_channels.clear()

    async def _write(self) -> None:
        news, channels = dict(self.unwritten), dict(self._dm_channels)
        await self._database.write(lambda tx: messages.record(tx, news, channels))
        self.unwritten = dict(self.unwritten.items() - news.items())
        self._dm_channels = dict(self._dm_channels.items() - channels.items())
