"""Letting many clicks share one refresh of a message."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from weakref import WeakValueDictionary


class _Turns(asyncio.Lock):
    asked = done = 0


class Coalescer:
    def __init__(self) -> None:
        self._turns: WeakValueDictionary[Hashable, _Turns] = WeakValueDictionary()

    async def run(self, key: Hashable, refresh: Callable[[], Awaitable[None]]) -> None:
        """One at a time for each key. Returns once a refresh that began after this call is done."""
        turns = self._turns.setdefault(key, _Turns())
        turns.asked = number = turns.asked + 1
        async with turns:
            if turns.done < number:
                asked = turns.asked
                await refresh()
                turns.done = asked
