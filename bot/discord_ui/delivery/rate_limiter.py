"""When each request may start: the most urgent first, and never so many that clicks wait.

Counted requests are held to Discord's 50 a second ahead of time. Those that go through an
interaction's token are free of that limit, but cost as much CPU. So under load all start in small
batches: a click never waits behind many edits, and requests that start together cost less.
"""

from collections import Counter, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from bot.casino.dealer import Clock, Timer
from bot.discord_ui.delivery.live_message import Urgency

# Two are left for what discord.py sends by itself.
REQUESTS_PER_SECOND = 48
# A request this slow has long since been counted, and must not keep others waiting.
_LONGEST_HOLD_SECONDS = 3
_LONG_BACKLOG = 150
_STARTS_THAT_MAKE_A_LOAD = 40
_LARGEST_BATCH = 6
_SECONDS_BETWEEN_BATCHES = 0.012
# A batch gives way to a click that is being committed, but not for longer than this.
_LONGEST_GIVING_WAY_SECONDS = 0.04
_BUSY_WRITES = 32


@dataclass(slots=True)
class Permit:
    free_at: float


Start = Callable[[Permit | None], object]


class RateLimiter:
    def __init__(self, clock: Clock, writes_waiting: Callable[[], int]) -> None:
        self._clock = clock
        self._writes_waiting = writes_waiting
        self._permits: list[Permit] = []
        self._queues: dict[tuple[Urgency, bool], dict[Hashable, Start]] = {
            (urgency, is_counted): {} for urgency in Urgency for is_counted in (True, False)
        }
        self._queue_of: dict[Hashable, tuple[Urgency, bool]] = {}
        self._backlogs = Counter[bool]()
        self._timer: Timer | None = None
        self._started_at = deque([0.0], maxlen=_STARTS_THAT_MAKE_A_LOAD)

    @property
    def should_skip_pictures(self) -> bool:
        """When this process is behind. A wait for Discord's limit is no shorter without them."""
        return self._writes_waiting() > _BUSY_WRITES or self.backlog(False) > _LONG_BACKLOG

    @property
    def is_loaded(self) -> bool:
        starts = self._started_at
        return len(starts) == _STARTS_THAT_MAKE_A_LOAD and self._clock.now() - starts[0] < 1

    def backlog(self, is_counted: bool) -> int:
        return self._backlogs[is_counted]

    def queue(self, key: Hashable, urgency: Urgency, start: Start, *, is_counted: bool) -> None:
        """Call `start` when it may make one request. Queueing again alike keeps one's place."""
        if self._queue_of.get(key) != (urgency, is_counted):
            self.withdraw(key)
            self._queue_of[key] = urgency, is_counted
            self._queues[urgency, is_counted][key] = start
            self._backlogs[is_counted] += 1
            self._start_due()

    def withdraw(self, key: Hashable) -> None:
        if place := self._queue_of.pop(key, None):
            del self._queues[place][key]
            self._backlogs[place[1]] -= 1

    def take(self) -> Permit | None:
        """A permit for one counted request, if one is free now."""
        now = self._clock.now()
        if len(self._permits) >= REQUESTS_PER_SECOND:
            self._permits = [permit for permit in self._permits if permit.free_at > now]
        if len(self._permits) >= REQUESTS_PER_SECOND:
            return None
        self._permits.append(Permit(now + _LONGEST_HOLD_SECONDS))
        return self._permits[-1]

    def release(self, permit: Permit) -> None:
        """It stays taken for a second more, as Discord may have counted it only just now."""
        permit.free_at = min(permit.free_at, self._clock.now() + 1)
        self._start_due()

    def _start_due(self, delay: float = 0) -> None:
        if not self.is_loaded:
            self._start_batch()
        if self._queue_of and self._timer is None:
            self._timer = self._clock.call_later(delay, self._on_timer)

    def _on_timer(self) -> None:
        self._timer, idle = None, self._clock.now() - self._started_at[-1]
        is_behind = idle > _LONGEST_GIVING_WAY_SECONDS or len(self._queue_of) > 2 * _LARGEST_BATCH
        if is_behind or not self._writes_waiting():
            self._start_batch()
        self._start_due(_SECONDS_BETWEEN_BATCHES)

    def _start_batch(self) -> None:
        for _ in range(min(len(self._queue_of), _LARGEST_BATCH)):
            permit = self.take() if self.backlog(True) else None
            may_start = (q for (_, counted), q in self._queues.items() if counted is bool(permit))
            if (queue := next(filter(None, may_start), None)) is None:
                return
            key, start = next(iter(queue.items()))
            self.withdraw(key)
            self._started_at.append(self._clock.now())
            start(permit)
