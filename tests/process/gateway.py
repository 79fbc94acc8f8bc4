"""The stand-in's gateway: a session for each shard, which can be resumed."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web
from simcord.backend import serializers

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, REQUEST_MEMBERS, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 8, 10, 11
AUTHENTICATION_FAILED = 4004
# The bot has no intent for these.
_UNSUBSCRIBED = ("MESSAGE_", "GUILD_MEMBER_")


@dataclass
class Session:
    shard: int
    frames: list = field(default_factory=list)
    outbox: asyncio.Queue | None = None
    """None while no socket is connected."""

    def dispatch(self, event, payload):
        self.frames.append({"op": DISPATCH, "t": event, "s": len(self.frames) + 1, "d": payload})
        if self.outbox:
            self.outbox.put_nowait(self.frames[-1])


class Gateway:
    def __init__(self, backend, token, shard_count):
        self.backend, self.token, self.shard_count = backend, token, shard_count
        self.sessions = {}
        self.logins = self.resumptions = 0
        self.hangs_up = False
        """On each new connection, before the hello."""
        self._transports = set()
        backend.subscribers.append(self._route)

    @property
    def is_connected(self):
        return sum(bool(each.outbox) for each in self.sessions.values()) == self.shard_count

    def shard_of(self, server_id):
        """What has no server, such as a click in a DM, goes to shard 0."""
        return (int(server_id or 0) >> 22) % self.shard_count

    def drop_connections(self):
        for transport in self._transports:
            transport.abort()

    async def serve(self, request):
        socket, outbox, transport = web.WebSocketResponse(), asyncio.Queue(), request.transport
        with suppress(ConnectionError):
            await socket.prepare(request)
            if self.hangs_up:
                return socket
            outbox.put_nowait({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            sending = asyncio.create_task(_send_all(outbox, socket))
            self._transports.add(transport)
            try:
                await self._listen(socket, outbox, f"ws://{request.host}/gateway")
            finally:
                sending.cancel()
                self._transports.discard(transport)
                for session in self.sessions.values():
                    if session.outbox is outbox:
                        session.outbox = None
        return socket

    async def _listen(self, socket, outbox, url):
        async for message in socket:
            if message.type is not WSMsgType.TEXT:
                return
            op, data = (message.json()[key] for key in ("op", "d"))
            if op in (IDENTIFY, RESUME) and data["token"] != self.token:
                await socket.close(code=AUTHENTICATION_FAILED)
            elif op == HEARTBEAT:
                outbox.put_nowait({"op": HEARTBEAT_ACK})
            elif op == IDENTIFY:
                self._identify(Session(data["shard"][0], outbox=outbox), url)
            elif op == RESUME:
                self._resume(self.sessions[int(data["session_id"])], data["seq"], outbox)
            elif op == REQUEST_MEMBERS:
                self._send_members(data)

    def _identify(self, session, url):
        self.logins += 1
        self.sessions[session.shard] = session
        servers = [g for g in self.backend.guilds.values() if self.shard_of(g.id) == session.shard]
        ready = {
            "v": 10,
            "user": serializers.user_payload(self.backend.bot_user),
            "guilds": [{"id": str(server.id), "unavailable": True} for server in servers],
            "session_id": str(session.shard),
            "resume_gateway_url": url,
            "shard": [session.shard, self.shard_count],
            "application": {"id": str(self.backend.application_id), "flags": 0},
        }
        session.dispatch("READY", ready)
        for server in servers:
            payload = serializers.guild_create_payload(self.backend, server)
            session.dispatch("GUILD_CREATE", {**payload, "unavailable": False})

    def _resume(self, session, last_seen, outbox):
        self.resumptions += 1
        session.outbox = outbox
        for frame in session.frames[last_seen or 0 :]:
            outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})

    def _send_members(self, request):
        server = self.backend.get_guild(int(request["guild_id"]))
        wanted = [int(each) for each in request["user_ids"]]
        found = [server.members[each] for each in wanted if each in server.members]
        chunk = {
            "guild_id": str(server.id),
            "members": [serializers.member_payload(self.backend, server, each) for each in found],
            "not_found": [str(each) for each in wanted if each not in server.members],
            "chunk_index": 0,
            "chunk_count": 1,
            "nonce": request.get("nonce"),
        }
        self._route("GUILD_MEMBERS_CHUNK", chunk)

    def _route(self, event, payload):
        is_about_server = event in ("GUILD_CREATE", "GUILD_UPDATE", "GUILD_DELETE")
        shard = self.shard_of(payload.get("id" if is_about_server else "guild_id"))
        if shard in self.sessions and not event.startswith(_UNSUBSCRIBED):
            self.sessions[shard].dispatch(event, payload)


async def _send_all(outbox, socket):
    with suppress(ConnectionError):
        while True:
            await socket.send_json(await outbox.get())
