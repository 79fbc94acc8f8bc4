"""A clock that moves only when told to."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count


@dataclass(order=True)
class Timer:
    due: float
    number: int
    callback: Callable | None = field(compare=False)

    def cancel(self):
        self.callback = None


class SteppedClock:
    def __init__(self, now):
        self._now = now
        self._timers = []
        self._numbers = count()

    def now(self):
        return self._now

    def call_later(self, seconds, callback):
        timer = Timer(self._now + seconds, next(self._numbers), callback)
        heapq.heappush(self._timers, timer)
        return timer

    def advance(self, seconds):
        """Jump, and then run what has fallen due, as a process that was paused would."""
        self._now += seconds
        while self.has_timer_due:
            if callback := heapq.heappop(self._timers).callback:
                callback()

    @property
    def has_timer_due(self):
        return bool(self._timers) and self._timers[0].due <= self._now

    def drop_timers(self):
        self._timers.clear()
