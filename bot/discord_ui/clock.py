"""The real time, read in the way that a simulator can replace."""

import asyncio
from collections.abc import Callable

import discord


class LoopClock:
    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, callback)
