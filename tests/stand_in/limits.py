"""Discord's rate limits. It publishes only the global one; the others are commonly reported."""

from collections import OrderedDict, deque
from dataclasses import dataclass
from time import monotonic, time
from typing import NamedTuple

from discord.utils import snowflake_time

from tests.stand_in.calls import Call

REQUESTS_PER_SECOND = 50
OLD_MESSAGE_SECONDS = 60 * 60
TOO_MANY_OLD_EDITS = 30046


class Rule(NamedTuple):
    bucket: str
    requests: int
    seconds: float


BY_TOKEN = Rule("token", 5, 2)
OLD_EDITS = Rule("old edits", 3, 6)
BY_CHANNEL = {
    "POST": Rule("sends", 5, 5),
    "PATCH": Rule("edits", 5, 5),
    "DELETE": Rule("deletions", 5, 5),
}


class Verdict(NamedTuple):
    headers: dict[str, str]
    retry_after: float = 0
    """Zero if the request may pass."""
    is_global: bool = False
    code: int = 0


@dataclass(slots=True)
class _Window:
    remaining: int
    ends_at: float


class Limits:
    def __init__(self, *, has_global_limit: bool, has_route_limits: bool) -> None:
        self._has_global_limit, self._has_route_limits = has_global_limit, has_route_limits
        self._passed: deque[float] = deque(maxlen=REQUESTS_PER_SECOND)
        self._windows: OrderedDict[tuple[Rule, int], _Window] = OrderedDict()

    def judge(self, call: Call) -> Verdict:
        now = monotonic()
        if self._has_global_limit and not call.has_own_token:
            # The window slides, which is the strictest reading of the limit.
            if len(self._passed) == REQUESTS_PER_SECOND and self._passed[0] > now - 1:
                return global_refusal(self._passed[0] + 1 - now)
            self._passed.append(now)
        if self._has_route_limits:
            if call.interaction and call.path.startswith("/webhooks/"):
                return self._count(BY_TOKEN, call.interaction.id, now)
            if call.channel and not call.has_own_token and call.method in BY_CHANNEL:
                if call.method == "PATCH" and _is_old(int(call.segments[-1])):
                    seconds = self._count(OLD_EDITS, call.channel.id, now).retry_after
                    if seconds:
                        # No header tells of this limit beforehand.
                        return Verdict({}, seconds, code=TOO_MANY_OLD_EDITS)
                return self._count(BY_CHANNEL[call.method], call.channel.id, now)
        return Verdict({})

    def _count(self, rule: Rule, owner_id: int, now: float) -> Verdict:
        """A window opens with its first request."""
        while self._windows and next(iter(self._windows.values())).ends_at <= now:
            self._windows.popitem(last=False)
        window = self._windows.get((rule, owner_id))
        if window is None or window.ends_at <= now:
            window = self._windows[rule, owner_id] = _Window(rule.requests, now + rule.seconds)
            self._windows.move_to_end((rule, owner_id))
        may_pass, seconds_left = window.remaining > 0, window.ends_at - now
        window.remaining -= may_pass
        headers = {
            "X-RateLimit-Bucket": rule.bucket,
            "X-RateLimit-Limit": str(rule.requests),
            "X-RateLimit-Remaining": str(window.remaining),
            "X-RateLimit-Reset": f"{time() + seconds_left:.3f}",
            "X-RateLimit-Reset-After": f"{seconds_left:.3f}",
        }
        if may_pass:
            return Verdict(headers)
        return Verdict(headers | {"X-RateLimit-Scope": "user"}, seconds_left)


def _is_old(message_id: int) -> bool:
    return time() - snowflake_time(message_id).timestamp() > OLD_MESSAGE_SECONDS


def global_refusal(seconds: float) -> Verdict:
    return Verdict({"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}, seconds, True)
