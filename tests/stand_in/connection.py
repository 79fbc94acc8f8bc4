"""One socket to the gateway, whose frames cross the network in order."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from time import monotonic

from aiohttp import WSMsgType, web

from tests.stand_in.models import Json
from tests.stand_in.network import Network, pause


class Connection:
    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, network: Network
    ) -> None:
        self.socket = socket
        self._transport, self._network = transport, network
        # So that a bot which is slow to read can't slow the clicks down.
        self._outbox: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        self._is_passing = asyncio.Event()
        self._is_passing.set()
        self._writing = asyncio.create_task(self._write())

    @property
    def is_silent(self) -> bool:
        return not self._is_passing.is_set()

    def send(self, frame: bytes) -> None:
        self._outbox.put_nowait((monotonic() + self._network.draw_one_way_seconds(), frame))

    async def frames(self) -> AsyncIterator[Json]:
        async for message in self.socket:
            if message.type is not WSMsgType.TEXT:
                return
            await self._network.upload(len(message.data))
            await pause(self._network.draw_one_way_seconds())
            yield message.json()

    def fall_silent(self) -> None:
        """Nothing is read either, so not even a goodbye is answered."""
        self._is_passing.clear()
        self._transport.pause_reading()

    def end_silence(self) -> None:
        self._is_passing.set()
        self._transport.resume_reading()

    def drop(self) -> None:
        self.stop_writing()
        self._transport.abort()

    def stop_writing(self) -> None:
        self._writing.cancel()

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while True:
                arrives_at, frame = await self._outbox.get()
                await pause(arrives_at - monotonic())
                await self._is_passing.wait()
                await self.socket.send_str(frame.decode())
