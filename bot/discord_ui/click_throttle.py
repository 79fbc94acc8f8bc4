"""Keeping one person's clicks from slowing anybody else's."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.discord_ui.refusals import DiscordReason
from bot.errors import Refused

MOST_WAITING = 4
REFUSALS_BEFORE_ECHO = 3
ECHO_SECONDS = 1
DOUBLE_TAP_SECONDS = 1.5
_MOST_REMEMBERED = 2000


@dataclass(slots=True)
class _Line:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


@dataclass(frozen=True, slots=True)
class _RecentRefusal:
    custom_id: str
    refusal: Refused
    times: int
    at: float


class ClickThrottle:
    """Each person has one request at the database at a time, and a short line behind it."""

    def __init__(self) -> None:
        self._lines: dict[int, _Line] = {}
        self._refusals: dict[int, _RecentRefusal] = {}
        self._taps: dict[tuple[int, str], float] = {}

    @asynccontextmanager
    async def one_at_a_time(self, discord_id: int) -> AsyncIterator[None]:
        line = self._lines.setdefault(discord_id, _Line())
        if line.length >= MOST_WAITING:
            raise Refused(DiscordReason.SLOW_DOWN)
        line.length += 1
        try:
            async with line.lock:
                yield
        finally:
            line.length -= 1
            if not line.length:
                del self._lines[discord_id]

    def is_double_tap(self, discord_id: int, custom_id: str) -> bool:
        now = asyncio.get_running_loop().time()
        self._taps = {tap: at for tap, at in self._taps.items() if now - at < DOUBLE_TAP_SECONDS}
        is_repeat = (discord_id, custom_id) in self._taps
        self._taps.setdefault((discord_id, custom_id), now)
        return is_repeat

    def echo(self, discord_id: int, custom_id: str) -> Refused | None:
        """The last refusal again, with no database work, for somebody who leans on a button."""
        last = self._refusals.get(discord_id)
        if last is None or last.custom_id != custom_id:
            self._refusals.pop(discord_id, None)
            return None
        is_recent = asyncio.get_running_loop().time() - last.at < ECHO_SECONDS
        return last.refusal if is_recent and last.times >= REFUSALS_BEFORE_ECHO else None

    def note_refusal(self, discord_id: int, custom_id: str, refusal: Refused) -> None:
        if custom_id and refusal.reason is not DiscordReason.SLOW_DOWN:
            last = self._refusals.pop(discord_id, None)
            times = last.times + 1 if last and last.custom_id == custom_id else 1
            now = asyncio.get_running_loop().time()
            self._refusals[discord_id] = _RecentRefusal(
                custom_id, Refused(refusal.reason, **refusal.facts), times, now
            )
            if len(self._refusals) > _MOST_REMEMBERED:
                del self._refusals[next(iter(self._refusals))]
