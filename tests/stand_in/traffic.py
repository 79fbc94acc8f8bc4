"""The count of what the bot asked for."""

from collections import Counter, deque
from dataclasses import dataclass, field
from time import monotonic

from tests.stand_in.calls import Call
from tests.stand_in.models import EPHEMERAL, Answer
from tests.stand_in.network import on_the_wire
from tests.stand_in.state import State

_VERBS = {"POST": "sent", "PATCH": "edited", "DELETE": "deleted", "GET": "fetched"}
_ANSWERS = {each: f"answer: {each.name.lower().replace('_', ' ')}" for each in Answer}


@dataclass(slots=True)
class Traffic:
    """Refused requests are counted like the rest."""

    requests: Counter[str] = field(default_factory=Counter)
    """By kind."""
    counted: Counter[str] = field(default_factory=Counter)
    """Those of them that count toward the global limit."""
    body_bytes: Counter[str] = field(default_factory=Counter)
    wire_bytes: int = 0
    """With headers, and the overhead of each packet."""
    uploads: Counter[str] = field(default_factory=Counter)
    """By file name and dimensions."""
    upload_bytes: Counter[str] = field(default_factory=Counter)
    statuses: Counter[int] = field(default_factory=Counter)
    most_counted_in_a_second: int = 0


class Meter:
    def __init__(self, state: State) -> None:
        self.traffic = Traffic()
        self.last_request_at = monotonic()
        self._state = state
        self._counted_at: deque[float] = deque()

    def take(self) -> Traffic:
        """The traffic since the last call."""
        traffic, self.traffic = self.traffic, Traffic()
        return traffic

    def note(self, call: Call, header_bytes: int, body_bytes: int) -> None:
        traffic, kind = self.traffic, self._kind_of(call)
        now = self.last_request_at = monotonic()
        traffic.requests[kind] += 1
        traffic.body_bytes[kind] += body_bytes
        traffic.wire_bytes += on_the_wire(header_bytes + body_bytes)
        for filename, data, dimensions in call.files.values():
            name = f"{filename}, {dimensions[0]} × {dimensions[1]}" if dimensions else filename
            traffic.uploads[name] += 1
            traffic.upload_bytes[name] += len(data)
        if not call.has_own_token:
            traffic.counted[kind] += 1
            self._counted_at.append(now)
            while self._counted_at[0] <= now - 1:
                self._counted_at.popleft()
            most = max(traffic.most_counted_in_a_second, len(self._counted_at))
            traffic.most_counted_in_a_second = most

    def _kind_of(self, call: Call) -> str:
        match call.segments:
            case ["interactions", *_]:
                return _ANSWERS.get(call.sent.get("type"), "other")
            case ["channels", _, "messages", *_] | ["webhooks", *_]:
                way = " by token" if call.has_own_token else ""
                return f"{self._message_kind(call)} {_VERBS.get(call.method)}{way}"
            case ["users", "@me", "channels"]:
                return "DM opened"
            case ["guilds", _, "members", _]:
                return "member fetched"
        return "other"

    def _message_kind(self, call: Call) -> str:
        if call.channel and call.channel.recipient:
            return "DM"
        if call.interaction is None:
            return "public message"
        if call.method == "POST":
            is_private = bool((call.sent.get("flags") or 0) & EPHEMERAL)
        else:
            name = call.segments[-1]
            message_id = int(name) if name.isdecimal() else call.interaction.original_id
            message = self._state.messages.get(message_id or 0)
            is_private = bool(message and message.is_private)
        return "private message" if is_private else "public message"
