"""The event loop's timers, and the time of day."""

import asyncio
from collections.abc import Callable

import discord


def discords_time() -> float:
    """A simulator can replace this one, but `time.time` is ten times as fast."""
    return discord.utils.utcnow().timestamp()


class LoopClock:
    def __init__(self, now: Callable[[], float]) -> None:
        self.now = now

    def call_later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, callback)
