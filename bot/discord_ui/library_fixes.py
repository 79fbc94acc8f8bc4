"""Three faults of discord.py 2.7 that no public interface can mend. Process tests cover each."""

import asyncio
import json
import time
from typing import Any, ClassVar

import discord.shard
import discord.utils
import orjson
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

_RETRY_SECONDS = 3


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
            return await DiscordWebSocket.from_client(client, **options)
        except ReconnectWebSocket:
            raise ConnectionError("the gateway hung up") from None


def _read_json(text: str) -> Any:
    """A lone surrogate, which anybody can type in an option, makes orjson raise and it exit."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return orjson.loads(
            json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace")
        )


def apply() -> None:
    vars(discord.shard).update(ExponentialBackoff=_SteadyBackoff, DiscordWebSocket=_PatientSocket)
    vars(discord.utils).update(_from_json=_read_json)
