"""Faults of discord.py 2.7 that no public interface can mend. Process tests cover each."""

import asyncio
import json
import time
from typing import Any, ClassVar

import aiohttp
import discord.shard
import discord.utils
import orjson
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import HTTPClient
from discord.webhook.async_ import async_context

from bot.discord_ui.client import NiuNiuBot
from bot.discord_ui.token_adapter import TokenAdapter, as_form

_RETRY_SECONDS = 3
# With the five seconds that it waits before identifying. Its own patience is a minute.
_CONNECT_SECONDS = 10
_READ_OF_A_MESSAGE = {"id", "type", "flags", "content", "components"}
_request = HTTPClient.request


class _SteadyBackoff:
    """Its own waits grow to a quarter of an hour."""

    def delay(self) -> float:
        return _RETRY_SECONDS


class _PatientSocket(DiscordWebSocket):
    """It meets a socket that closes before HELLO by trying again with no pause, or by exiting."""

    _tried_at: ClassVar[dict[int, float]] = {}

    @classmethod
    async def from_client(cls, client: discord.Client, **options: Any) -> Any:
        shard_id = options["shard_id"]
        await asyncio.sleep(cls._tried_at.get(shard_id, 0) + 1 - time.monotonic())
        cls._tried_at[shard_id] = time.monotonic()
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                return await DiscordWebSocket.from_client(client, **options)
        except ReconnectWebSocket:
            raise ConnectionError("the gateway hung up") from None


async def _cancellable_request(self: HTTPClient, *arguments: Any, **options: Any) -> Any:
    """One that is cancelled during a global 429 blocks the rest for good. `Holds` keeps time."""
    if options.pop("files", None):
        type, body = as_form(options.pop("form"))
        options["data"] = aiohttp.BytesPayload(body, content_type=type)
    try:
        return await _request(self, *arguments, **options)
    except asyncio.CancelledError:
        self._global_over.set()
        raise


def _read_json(text: str) -> Any:
    """A lone surrogate, which anybody can type in an option, makes orjson raise and it exit."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return orjson.loads(
            json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace")
        )


def lighten(client: NiuNiuBot) -> None:
    """For this task and those that it starts. Each of our own edits comes back as an event."""
    vars(client.services.clock).update(now=time.time)
    async_context.set(TokenAdapter(client.holds, client.http))
    parsers, state = client._connection.parsers, client._connection

    def parse_click(data: Any) -> None:
        if message := data.get("message"):
            data["message"] = {name: message[name] for name in _READ_OF_A_MESSAGE & message.keys()}
        state.parse_interaction_create(data)

    parsers.update(MESSAGE_UPDATE=lambda _: None, INTERACTION_CREATE=parse_click)


def apply() -> None:
    vars(discord.shard).update(ExponentialBackoff=_SteadyBackoff, DiscordWebSocket=_PatientSocket)
    HTTPClient.request = _cancellable_request  # type: ignore[method-assign]
    vars(discord.utils).update(_from_json=_read_json)
