"""The way between the bot and Discord: a delay, and the host's uplink.

The delay is drawn afresh for each request, and half of it is spent each way. A gateway frame makes
one way, so it takes half of such a draw.

The uplink is one first-in, first-out queue, as in a home router, for every request and every frame
that the bot sends. A request's size is its request line, headers and body, plus 80 bytes of TLS,
TCP, IP and framing for each packet of 1,420. As under TCP, a connection has only so much in the
queue at once: ten packets, and the next ten join the back when those are through. So uploads share
the line evenly, and a small request waits for ten packets of each upload under way (80 ms each at
1.5 Mbit/s), not for the whole of it. A request takes effect once its last byte has arrived.

Left out, and all to the bot's advantage: handshakes, lost packets, TCP's acknowledgements, windows
that grow to fill a deep router buffer, and any limit on the downlink.
"""

import asyncio
from collections.abc import Callable
from math import ceil
from random import Random
from time import monotonic

PACKET_BYTES, PACKET_OVERHEAD_BYTES, WINDOW_PACKETS = 1420, 80, 10


def on_the_wire(size: int) -> int:
    return size + ceil(size / PACKET_BYTES) * PACKET_OVERHEAD_BYTES


class Network:
    """Both settings may be changed while it runs."""

    def __init__(
        self,
        delay_seconds: tuple[float, float] = (0, 0),
        uplink_bits_per_second: float | None = None,
    ) -> None:
        self.delay_seconds = delay_seconds
        self.uplink_bits_per_second = uplink_bits_per_second
        self.free_at = 0.0
        """When all that is now in the queue will be through."""
        self._random = Random(0)

    def draw_one_way_seconds(self) -> float:
        return self._random.uniform(*self.delay_seconds) / 2

    async def upload(self, size: int, is_abandoned: Callable[[], bool] = lambda: False) -> bool:
        """False if the sender hung up before the last of it was in the queue."""
        left, through_at = on_the_wire(size), monotonic()
        while left and self.uplink_bits_per_second:
            if is_abandoned():
                return False
            window = min(left, on_the_wire(WINDOW_PACKETS * PACKET_BYTES))
            left -= window
            # Counting from `through_at`, so that waking late doesn't leave the line idle.
            through_at = max(through_at, self.free_at) + window * 8 / self.uplink_bits_per_second
            self.free_at = through_at
            await asyncio.sleep(through_at - monotonic())
        return True


async def pause(seconds: float) -> None:
    """With no delay, not even a turn of the event loop is spent."""
    if seconds > 0:
        await asyncio.sleep(seconds)
