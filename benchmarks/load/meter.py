"""Discord's global limit, and the count of what the bot asked for."""

from collections import Counter, deque
from dataclasses import dataclass, field
from time import monotonic

REQUESTS_PER_SECOND = 50


@dataclass(slots=True)
class Traffic:
    counted: Counter[str] = field(default_factory=Counter)
    """By kind, the requests that passed the limit."""
    exempt: int = 0
    rejected: int = 0
    most_in_a_second: int = 0
    """Rejected requests too, so this can pass the limit."""
    uploaded_bytes: int = 0


class Meter:
    """The window slides, which is the strictest reading of the limit."""

    def __init__(self) -> None:
        self.traffic = Traffic()
        self.last_request_at = monotonic()
        self._passed: deque[float] = deque(maxlen=REQUESTS_PER_SECOND)
        self._attempts: deque[float] = deque()

    def take(self) -> Traffic:
        """The traffic since the last call."""
        traffic, self.traffic = self.traffic, Traffic()
        return traffic

    def exempt(self) -> None:
        self.last_request_at = monotonic()
        self.traffic.exempt += 1

    def count(self, kind: str) -> float:
        """Zero if the request may pass, or else the seconds to wait."""
        now = self.last_request_at = monotonic()
        self._attempts.append(now)
        while self._attempts[0] <= now - 1:
            self._attempts.popleft()
        self.traffic.most_in_a_second = max(self.traffic.most_in_a_second, len(self._attempts))
        if len(self._passed) == REQUESTS_PER_SECOND and self._passed[0] > now - 1:
            self.traffic.rejected += 1
            return self._passed[0] + 1 - now
        self._passed.append(now)
        self.traffic.counted[kind] += 1
        return 0
