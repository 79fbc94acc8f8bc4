"""Whether clicks can arrive. While Discord's gateway is down none does, though edits may work."""

import asyncio
import logging

import discord

from bot.casino.dealer import Clock
from bot.discord_ui.errors import DISCORD_ERRORS

log = logging.getLogger(__name__)

# Discord replays the clicks of a shorter gap in time for them to be answered.
HARMLESS_GAP_SECONDS = 2
_PROBE_SECONDS = 3


class Gateway:
    def __init__(self, client: discord.AutoShardedClient, clock: Clock) -> None:
        self._client = client
        self._clock = clock
        self._lost_at: dict[int, float] = {}
        self._heard_at = 0.0
        self._answers_probes = False
        self._probing: asyncio.Task[bool] | None = None

    def note_interaction(self) -> None:
        self._heard_at = self._clock.now()

    def note_lost(self, shard_id: int) -> None:
        if shard_id not in self._lost_at:
            self._lost_at[shard_id] = self._clock.now()
            log.info("Shard %d lost its connection to Discord, and is trying again", shard_id)

    def note_back(self, shard_id: int) -> bool:
        """Returns whether clicks may have been lost meanwhile."""
        if shard_id not in self._lost_at:
            return False
        seconds = self._clock.now() - self._lost_at.pop(shard_id)
        log.info("Shard %d is connected again, after %d s", shard_id, seconds)
        return seconds > HARMLESS_GAP_SECONDS

    async def can_clicks_arrive(self) -> bool:
        """A dead line looks open for a minute, so after a silence this asks Discord something."""
        if self._lost_at or not self._client.is_ready():
            return False
        if self._clock.now() - self._heard_at < HARMLESS_GAP_SECONDS or not self._answers_probes:
            return True
        if self._probing is None or self._probing.done():
            self._probing = asyncio.create_task(self.probe())
        return await asyncio.shield(self._probing)

    async def probe(self) -> bool:
        """Silence counts as an outage only once Discord has been seen to answer this."""
        servers = {server.shard_id: server for server in self._client.guilds}.values()
        own_id = self._client.user.id if self._client.user else 0
        try:
            async with asyncio.timeout(_PROBE_SECONDS):
                for server in servers:
                    await server.query_members(user_ids=[own_id], cache=False)
        except DISCORD_ERRORS:
            return False
        self._answers_probes, self._heard_at = True, self._clock.now()
        return True
