"""Keeping one person's clicks from slowing anybody else's, and from counting twice."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import discord
from cachetools import FIFOCache, TTLCache

from bot.discord_ui.refusals import DiscordReason
from bot.errors import Refused

MOST_WAITING = 4
DOUBLE_TAP_SECONDS = 1.5
STRAY_TAP_SECONDS = 0.75
_MOST_INTERACTIONS = 10_000


class _Queue(asyncio.Lock):
    length = 0


class ClickThrottle:
    """Each person has one request at the database at a time, and a short queue behind it."""

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[int, _Queue] = WeakValueDictionary()
        self._taps: TTLCache[tuple[int, str], None] = TTLCache(
            _MOST_INTERACTIONS, DOUBLE_TAP_SECONDS, lambda: asyncio.get_running_loop().time()
        )
        self._last_taps: TTLCache[int, tuple[int, discord.Message | None]] = TTLCache(
            _MOST_INTERACTIONS, STRAY_TAP_SECONDS, self._taps.timer
        )
        self._interaction_ids: FIFOCache[int, None] = FIFOCache(_MOST_INTERACTIONS)

    @asynccontextmanager
    async def one_at_a_time(self, discord_id: int) -> AsyncIterator[None]:
        queue = self._queues.setdefault(discord_id, _Queue())
        if queue.length >= MOST_WAITING:
            raise Refused(DiscordReason.SLOW_DOWN)
        queue.length += 1
        try:
            async with queue:
                yield
        finally:
            queue.length -= 1

    def is_repeat(self, interaction_id: int) -> bool:
        """Discord can deliver one event twice, as when a session is resumed."""
        is_known = interaction_id in self._interaction_ids
        self._interaction_ids[interaction_id] = None
        return is_known

    def is_stray_tap(self, tap: discord.Interaction, custom_id: str) -> bool:
        """Whether it follows their last so closely that its button came up under their finger."""
        if tap.type is not discord.InteractionType.component:
            return False
        last_id, last_message = self._last_taps.get(tap.user.id, (0, None))
        self._last_taps[tap.user.id] = tap.id, tap.message
        if not (last_message and tap.message):
            return False
        if tap.message.id != last_message.id:
            # Ids grow with time.
            return tap.message.id > last_id
        controls = discord.ui.LayoutView.from_message(last_message).walk_children()
        return all(getattr(each, "custom_id", None) != custom_id for each in controls)

    def is_double_tap(self, discord_id: int, custom_id: str) -> bool:
        is_repeat = (discord_id, custom_id) in self._taps
        self._taps.setdefault((discord_id, custom_id), None)
        return is_repeat
