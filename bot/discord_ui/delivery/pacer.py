"""Holding Discord's limit of 50 requests a second ahead of time, the most urgent first."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum

# Two are left for what discord.py sends by itself.
REQUESTS_PER_SECOND = 48
# A request this slow has long since been counted, and must not keep others waiting.
_LONGEST_HOLD_SECONDS = 3


class Urgency(IntEnum):
    DEADLINE = 0
    """Somebody needs this to make a choice in time."""
    REVEAL = 1
    ROUTINE = 2
    ENDED_DM = 3


@dataclass(slots=True)
class Permit:
    free_at: float


class Pacer:
    """A permit is held for a second after its answer: Discord may have counted it that late."""

    def __init__(self) -> None:
        self._permits: list[Permit] = []
        self._queues: list[dict[Hashable, Callable[[Permit], None]]] = [{} for _ in Urgency]
        self._timer: asyncio.TimerHandle | None = None

    @property
    def backlog(self) -> int:
        return sum(map(len, self._queues))

    def queue(self, key: Hashable, urgency: Urgency, start: Callable[[Permit], None]) -> None:
        """Call `start` when it may make one request. Queued again, a key keeps its place."""
        if key not in self._queues[urgency]:
            self.withdraw(key)
            self._queues[urgency][key] = start
            self._start_what_may()

    def withdraw(self, key: Hashable) -> None:
        for queue in self._queues:
            queue.pop(key, None)

    def take(self) -> Permit | None:
        """A permit now, if one is free."""
        now = asyncio.get_running_loop().time()
        if len(self._permits) >= REQUESTS_PER_SECOND:
            self._permits = [permit for permit in self._permits if permit.free_at > now]
        if len(self._permits) >= REQUESTS_PER_SECOND:
            return None
        self._permits.append(Permit(now + _LONGEST_HOLD_SECONDS))
        return self._permits[-1]

    def release(self, permit: Permit) -> None:
        permit.free_at = min(permit.free_at, asyncio.get_running_loop().time() + 1)
        self._start_what_may()

    def close(self) -> None:
        for queue in self._queues:
            queue.clear()
        self._start_what_may()

    def _start_what_may(self) -> None:
        if self._timer:
            self._timer.cancel()
        for queue in self._queues:
            while queue:
                permit = self.take()
                if permit is None:
                    soonest = min(each.free_at for each in self._permits)
                    self._timer = asyncio.get_running_loop().call_at(soonest, self._start_what_may)
                    return
                queue.pop(next(iter(queue)))(permit)
