"""A relay on loopback, whose connections can fall silent as they do in a failover."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, target_port):
        self._target_port = target_port
        self._clients, self._servers = [], []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for writer in (*self._clients, *self._servers):
            writer.close()

    def fall_silent(self):
        """The server sees its connections close. The client sees nothing at all."""
        for writer in self._servers:
            writer.close()

    async def _serve(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target_port)
        self._clients.append(to_client)
        self._servers.append(to_server)
        upstream = asyncio.create_task(_pass_on(from_client, to_server))
        await _pass_on(from_server, to_client)
        if not to_server.is_closing():
            to_client.close()
        await upstream


async def _pass_on(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            if not writer.is_closing():
                writer.write(data)
