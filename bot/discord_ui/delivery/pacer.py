"""When each request may start: the most urgent first, and never so many that clicks wait.

Ordinary requests are held to Discord's 50 a second ahead of time. Those that go through an
interaction's token are free of that limit, but cost as much CPU, so they are spaced out.
"""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum

# Two are left for what discord.py sends by itself.
REQUESTS_PER_SECOND = 48
# A request this slow has long since been counted, and must not keep others waiting.
_LONGEST_HOLD_SECONDS = 3
_LONG_LINE = 150
_GAP_SECONDS = 0.001
_BUSY_GAP_SECONDS = 0.01


class Urgency(IntEnum):
    DEADLINE = 0
    """Somebody needs this to make a choice in time."""
    REVEAL = 1
    ROUTINE = 2
    ENDED_DM = 3


@dataclass(slots=True)
class Permit:
    free_at: float


Start = Callable[[Permit | None], None]


class _Line:
    def __init__(self) -> None:
        self._ranks: list[dict[Hashable, Start]] = [{} for _ in Urgency]

    def __len__(self) -> int:
        return sum(map(len, self._ranks))

    def join(self, key: Hashable, urgency: Urgency, start: Start) -> None:
        """Joining again with the same urgency keeps one's place."""
        if key not in self._ranks[urgency]:
            self.leave(key)
            self._ranks[urgency][key] = start

    def leave(self, key: Hashable) -> None:
        for rank in self._ranks:
            rank.pop(key, None)

    def next(self) -> Start:
        rank = next(filter(None, self._ranks))
        return rank.pop(next(iter(rank)))


class Pacer:
    def __init__(self, is_busy: Callable[[], bool]) -> None:
        self._is_busy = is_busy
        self._permits: list[Permit] = []
        self._counted, self._free = _Line(), _Line()
        self._permit_timer: asyncio.TimerHandle | None = None
        self._gap: asyncio.TimerHandle | None = None

    @property
    def is_strained(self) -> bool:
        """Whether to do without luxuries."""
        return self._is_busy() or len(self._counted) + len(self._free) > _LONG_LINE

    def backlog(self, *, is_free: bool) -> int:
        return len(self._free if is_free else self._counted)

    def queue(
        self, key: Hashable, urgency: Urgency, start: Start, *, is_free: bool = False
    ) -> None:
        """Call `start` when it may make one request. If that is counted, it is given a permit."""
        (self._counted if is_free else self._free).leave(key)
        (self._free if is_free else self._counted).join(key, urgency, start)
        self._start_next()

    def withdraw(self, key: Hashable) -> None:
        self._counted.leave(key)
        self._free.leave(key)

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
        """It stays taken for a second more, as Discord may have counted it only just now."""
        permit.free_at = min(permit.free_at, asyncio.get_running_loop().time() + 1)
        self._start_next()

    def close(self) -> None:
        self._counted, self._free = _Line(), _Line()

    def _start_next(self) -> None:
        if self._gap:
            return
        loop = asyncio.get_running_loop()
        if self._permit_timer:
            self._permit_timer.cancel()
        permit = self.take() if self._counted else None
        if permit or self._free:
            seconds = _BUSY_GAP_SECONDS if self._is_busy() else _GAP_SECONDS
            self._gap = loop.call_later(seconds, self._end_gap)
            (self._counted if permit else self._free).next()(permit)
        elif self._counted:
            soonest = min(each.free_at for each in self._permits)
            self._permit_timer = loop.call_at(soonest, self._start_next)

    def _end_gap(self) -> None:
        self._gap = None
        self._start_next()
