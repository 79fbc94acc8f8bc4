"""The stand-in's gateway: one shard, in plain-text frames."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count

from aiohttp import web

from benchmarks.load import payloads
from benchmarks.load.payloads import BOT, Account, Json

_HEARTBEAT, _IDENTIFY, _RESUME, _REQUEST_MEMBERS = 1, 2, 6, 8
_HELLO, _HEARTBEAT_ACK = 10, 11


class Gateway:
    def __init__(
        self, servers: Mapping[int, Sequence[int]], accounts: Mapping[int, Account]
    ) -> None:
        self.url = ""
        self._servers = servers
        self._accounts = accounts
        self._sequence = count(1)
        # So that a bot which is slow to read can't slow the clicks down.
        self._frames: asyncio.Queue[str] = asyncio.Queue()

    def dispatch(self, event: str, as_json: str) -> None:
        self._frames.put_nowait(
            f'{{"op":0,"t":"{event}","s":{next(self._sequence)},"d":{as_json}}}'
        )

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        writer = asyncio.create_task(self._write(socket))
        try:
            async for frame in socket:
                self._answer(frame.json())
        finally:
            writer.cancel()
        return socket

    async def _write(self, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while True:
                await socket.send_str(await self._frames.get())

    def _answer(self, frame: Json) -> None:
        if frame["op"] == _HEARTBEAT:
            # An instant answer can beat discord.py's note of the sending, and it warns of lag.
            ack = json.dumps({"op": _HEARTBEAT_ACK})
            asyncio.get_running_loop().call_later(0.1, self._frames.put_nowait, ack)
        elif frame["op"] == _IDENTIFY:
            self._welcome()
        elif frame["op"] == _RESUME:
            self.dispatch("RESUMED", "{}")
        elif frame["op"] == _REQUEST_MEMBERS:
            asked = frame["d"]
            chunk = {
                "guild_id": str(asked["guild_id"]),
                "nonce": asked["nonce"],
                "members": [payloads.member(self._accounts[int(id)]) for id in asked["user_ids"]],
                "chunk_index": 0,
                "chunk_count": 1,
            }
            self.dispatch("GUILD_MEMBERS_CHUNK", json.dumps(chunk))

    def _welcome(self) -> None:
        ready = {
            "v": 10,
            "user": payloads.user(BOT),
            "guilds": [{"id": str(id), "unavailable": True} for id in self._servers],
            "session_id": "session",
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "application": {"id": str(BOT.id), "flags": 0},
        }
        self.dispatch("READY", json.dumps(ready))
        for id, channel_ids in self._servers.items():
            self.dispatch("GUILD_CREATE", json.dumps(payloads.server(id, channel_ids)))
