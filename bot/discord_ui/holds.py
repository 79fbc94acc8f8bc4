"""Obeying every 429, whoever made the request.

discord.py makes only the refused request wait, and forgets the wait if that one is given up.
"""

import asyncio
import json
import logging
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import aiohttp
import discord

log = logging.getLogger(__name__)

# A request that would wait longer fails with `RateLimited`, so its caller can take another way.
LONGEST_WAIT_SECONDS = 5
_UNSTATED_WAIT_SECONDS = 60
_EVERY_REQUEST, _COUNTED_REQUESTS = "every request", "all but the answers to clicks"
_TOKEN_PATH = re.compile(r"/(interactions|webhooks)/")
# A channel's messages share one limit, and so do a server's members.
_LAST_ID = re.compile(r"(?<=/messages|./members)/[^/]+$")


class Response(NamedTuple):
    status: int
    reason: str | None
    headers: Mapping[str, str]
    body: bytes


class Holds:
    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        """For a client's `http_trace`."""
        self.trace.on_request_start.append(lambda _, __, to: self.wait(to.method, to.url.path))
        self.trace.on_request_end.append(lambda _, __, end: self._read(end.response))
        self._ends: dict[str, float] = {}

    async def wait(self, method: str, path: str) -> None:
        while self._ends and (seconds := self._seconds_left(method, path)):
            if seconds > LONGEST_WAIT_SECONDS:
                raise discord.RateLimited(seconds)
            await asyncio.sleep(seconds)

    def note(self, method: str, path: str, response: Response) -> None:
        if response.status != 429:
            if response.headers.get("X-RateLimit-Remaining") == "0":
                seconds = float(response.headers.get("X-RateLimit-Reset-After", 0))
                self._hold(_route(method, path), seconds)
            return
        seconds, is_global = _read_refusal(response)
        scope = _COUNTED_REQUESTS if is_global else _route(method, path)
        if "Via" not in response.headers:
            # It is from Cloudflare, which blocks this machine's address.
            scope = _EVERY_REQUEST
        self._hold(scope, seconds)
        if seconds > LONGEST_WAIT_SECONDS:
            # A route's path can hold a token.
            what = scope if scope in (_EVERY_REQUEST, _COUNTED_REQUESTS) else "one kind of request"
            log.warning("Discord says to wait %d s, so %s must wait", seconds, what)
            raise discord.RateLimited(seconds)

    async def _read(self, got: aiohttp.ClientResponse) -> None:
        body = await got.read() if got.status == 429 else b""
        self.note(got.method, got.url.path, Response(got.status, got.reason, got.headers, body))

    def _hold(self, scope: str, seconds: float) -> None:
        self._ends[scope] = max(self._ends.get(scope, 0), time.monotonic() + seconds)

    def _seconds_left(self, method: str, path: str) -> float:
        now = time.monotonic()
        self._ends = {scope: end for scope, end in self._ends.items() if end > now}
        if not path.startswith("/api/"):
            return 0  # The gateway has limits of its own.
        scopes = [_EVERY_REQUEST, _route(method, path)]
        if not _TOKEN_PATH.search(path):
            scopes.append(_COUNTED_REQUESTS)
        return max(self._ends.get(scope, now) for scope in scopes) - now


def _route(method: str, path: str) -> str:
    return f"{method} {_LAST_ID.sub('', path)}"


def _read_refusal(response: Response) -> tuple[float, bool]:
    """How long to wait, and whether that is global. The body is more exact than the header."""
    with suppress(ValueError, TypeError, KeyError):
        body = json.loads(response.body)
        return float(body["retry_after"]), bool(body.get("global"))
    stated = response.headers.get("Retry-After", "")
    return int(stated) if stated.isdecimal() else _UNSTATED_WAIT_SECONDS, False
