"""Pictures take turns, so that words, buttons and cards still get through a home uplink."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

LARGE_UPLOADS_AT_ONCE = 2
# A message waits for its picture, so one that gets no turn in time gives way to words.
LONGEST_WAIT_FOR_A_TURN_SECONDS = 1
# About 1 MB. With that much waiting, the uplink is full, and further pictures are left out.
MOST_UPLOADS = 24
# A tournament deals many hands at once. So spaced, they fit into 5 Mbit/s.
SECONDS_BETWEEN_HANDS = 0.04
# If they pile up all the same, the line is narrower, and for a while they go in words.
MOST_SPACED_UPLOADS, SECONDS_WITHOUT_HANDS = 12, 60


class Uplink:
    def __init__(self) -> None:
        self._large_uploads = asyncio.Semaphore(LARGE_UPLOADS_AT_ONCE)
        self._uploads = 0
        self._next_hand_at = 0.0

    @property
    def is_full(self) -> bool:
        return self._uploads >= MOST_UPLOADS

    @asynccontextmanager
    async def turn(self, *, is_large: bool, is_spaced: bool) -> AsyncIterator[bool]:
        """False if the picture has to be left out."""
        if not await (self._take_large_turn() if is_large else self._take_small_turn(is_spaced)):
            yield False
            return
        self._uploads += 1
        try:
            yield True
        finally:
            self._uploads -= 1
            if is_large:
                self._large_uploads.release()

    async def _take_large_turn(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT_FOR_A_TURN_SECONDS):
                return await self._large_uploads.acquire()
        return False

    async def _take_small_turn(self, is_spaced: bool) -> bool:
        if not is_spaced:
            return True
        now = asyncio.get_running_loop().time()
        if (wait := max(self._next_hand_at - now, 0)) > LONGEST_WAIT_FOR_A_TURN_SECONDS:
            return False
        self._next_hand_at = now + wait + SECONDS_BETWEEN_HANDS
        await asyncio.sleep(wait)
        if self._uploads >= MOST_SPACED_UPLOADS:
            self._next_hand_at = now + SECONDS_WITHOUT_HANDS
        return self._uploads < MOST_SPACED_UPLOADS
