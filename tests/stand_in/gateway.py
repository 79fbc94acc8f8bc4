"""The gateway: a session for each shard, which can be resumed, in plain-text frames."""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from aiohttp import web

from tests.stand_in import payloads
from tests.stand_in.connection import Connection
from tests.stand_in.models import Guild, Interaction, Json, Message, new_id
from tests.stand_in.network import Network
from tests.stand_in.payloads import BOT, encode
from tests.stand_in.redirect import TOKEN
from tests.stand_in.state import Listener, State
from tests.stand_in.troubles import GatewayTrouble

HEARTBEAT, IDENTIFY, RESUME, REQUEST_MEMBERS = 1, 2, 6, 8
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11
GUILD_MESSAGES, DIRECT_MESSAGES, MESSAGE_CONTENT = 1 << 9, 1 << 12, 1 << 15
AUTHENTICATION_FAILED = 4004
# An instant answer can beat discord.py's note of the sending, and it then warns of lag.
_HEARTBEAT_ACK_SECONDS = 0.1
_FRAMES_KEPT_IF_FORGETTING = 1000


@dataclass(eq=False, slots=True)
class Session:
    intents: int
    connection: Connection | None
    frames: deque[bytes]
    id: str = field(default_factory=lambda: str(new_id()))
    sequence: int = 0

    def dispatch(self, event: str, data: bytes) -> None:
        self.sequence += 1
        frame = b'{"op":0,"t":"%b","s":%d,"d":%b}' % (event.encode(), self.sequence, data)
        self.frames.append(frame)
        if self.connection:
            self.connection.send(frame)


class Gateway(Listener):
    def __init__(self, state: State, network: Network, shard_count: int) -> None:
        self.url = ""
        self.token = TOKEN
        self.shard_count = shard_count
        self.heartbeat_seconds = 41.25
        self.logins_left = 1000
        self.sessions: dict[int, Session] = {}
        """By shard. Clear it, and the bot can't resume."""
        self.trouble: GatewayTrouble | None = None
        """What meets every new connection."""
        self.next_troubles: list[GatewayTrouble] = []
        """What meets the next few instead, one each."""
        self.attempts = self.logins = self.resumptions = self.member_requests = 0
        self._state, self._network = state, network
        self._connections: set[Connection] = set()

    @property
    def is_connected(self) -> bool:
        connections = [session.connection for session in self.sessions.values()]
        return sum(bool(each and not each.is_silent) for each in connections) == self.shard_count

    def shard_of(self, server_id: int | None) -> int:
        """What has no server, such as a click in a DM, goes to shard 0."""
        return ((server_id or 0) >> 22) % self.shard_count

    def drop_connections(self) -> None:
        for connection in self._connections:
            connection.drop()

    def fall_silent(self) -> None:
        """The open sockets stay open, and pass nothing. New ones are as `trouble` says."""
        for connection in self._connections:
            connection.fall_silent()

    def recover(self) -> None:
        self.trouble = None
        self.next_troubles.clear()
        for connection in self._connections:
            connection.end_silence()

    def dispatch(self, guild: Guild | None, event: str, data: bytes) -> None:
        """It is lost if the shard has no session, and waits if that can still be resumed."""
        if session := self._session_of(guild):
            session.dispatch(event, data)

    def describe(self) -> Json:
        logins = {
            "total": 1000,
            "remaining": self.logins_left,
            "reset_after": 12 * 60 * 60 * 1000,
            "max_concurrency": 1,
        }
        return {"url": self.url, "shards": self.shard_count, "session_start_limit": logins}

    def on_message(self, message: Message, through: Interaction | None) -> None:
        if session := self._subscriber_to(message):
            data = payloads.message(message) | _place_of(message)
            if message.channel.guild:
                data["member"] = payloads.member(message.author)
                if message.author is not BOT and not session.intents & MESSAGE_CONTENT:
                    data["content"] = ""
            session.dispatch("MESSAGE_UPDATE" if message.edits else "MESSAGE_CREATE", encode(data))

    def on_deletion(self, message: Message) -> None:
        if session := self._subscriber_to(message):
            session.dispatch("MESSAGE_DELETE", encode({"id": str(message.id)} | _place_of(message)))

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        self.attempts += 1
        trouble = self.next_troubles.pop(0) if self.next_troubles else self.trouble
        if trouble is GatewayTrouble.ERROR_503:
            return web.Response(status=503, text="Sorry")
        socket, transport = web.WebSocketResponse(compress=False), request.transport
        with suppress(ConnectionError):
            await socket.prepare(request)
            if transport and trouble is not GatewayTrouble.CLOSE_BEFORE_HELLO:
                connection = Connection(socket, transport, self._network)
                if trouble is GatewayTrouble.NO_HELLO:
                    connection.fall_silent()
                await self._converse(connection)
        return socket

    async def _converse(self, connection: Connection) -> None:
        self._connections.add(connection)
        hello = {"heartbeat_interval": int(self.heartbeat_seconds * 1000)}
        connection.send(encode({"op": HELLO, "d": hello}))
        try:
            async for frame in connection.frames():
                if frame["op"] in (IDENTIFY, RESUME) and frame["d"]["token"] != self.token:
                    await connection.socket.close(code=AUTHENTICATION_FAILED)
                else:
                    self._answer(connection, frame["op"], frame["d"])
        finally:
            connection.stop_writing()
            self._connections.discard(connection)
            for session in self.sessions.values():
                if session.connection is connection:
                    session.connection = None

    def _answer(self, connection: Connection, op: int, data: Json) -> None:
        if op == HEARTBEAT:
            ack = encode({"op": HEARTBEAT_ACK})
            asyncio.get_running_loop().call_later(_HEARTBEAT_ACK_SECONDS, connection.send, ack)
        elif op == IDENTIFY:
            self._identify(connection, data.get("shard", [0])[0], data["intents"])
        elif op == RESUME:
            self._resume(connection, data["session_id"], data["seq"] or 0)
        elif op == REQUEST_MEMBERS:
            self._send_members(data)

    def _identify(self, connection: Connection, shard: int, intents: int) -> None:
        self.logins += 1
        kept = _FRAMES_KEPT_IF_FORGETTING if self._state.forgets else None
        session = self.sessions[shard] = Session(intents, connection, deque(maxlen=kept))
        guilds = [each for each in self._state.guilds.values() if self.shard_of(each.id) == shard]
        ready = {
            "v": 10,
            "user": payloads.user(BOT),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, self.shard_count],
            "application": {"id": str(BOT.id), "flags": 0},
        }
        session.dispatch("READY", encode(ready))
        for guild in guilds:
            session.dispatch("GUILD_CREATE", encode(payloads.guild(guild)))

    def _resume(self, connection: Connection, session_id: str, last_seen: int) -> None:
        session = next((each for each in self.sessions.values() if each.id == session_id), None)
        if session is None or session.sequence - last_seen > len(session.frames):
            connection.send(encode({"op": INVALID_SESSION, "d": False}))
            return
        self.resumptions += 1
        session.connection = connection
        missed = session.sequence - last_seen
        for frame in islice(session.frames, len(session.frames) - missed, None):
            connection.send(frame)
        session.dispatch("RESUMED", b"{}")

    def _send_members(self, request: Json) -> None:
        self.member_requests += 1
        guild = self._state.guilds[int(request["guild_id"])]
        wanted = [int(each) for each in request["user_ids"]]
        chunk = {
            "guild_id": str(guild.id),
            "members": [payloads.member(guild.members[id]) for id in wanted if id in guild.members],
            "not_found": [str(id) for id in wanted if id not in guild.members],
            "chunk_index": 0,
            "chunk_count": 1,
            "nonce": request.get("nonce"),
        }
        self.dispatch(guild, "GUILD_MEMBERS_CHUNK", encode(chunk))

    def _session_of(self, guild: Guild | None) -> Session | None:
        return self.sessions.get(self.shard_of(guild.id if guild else None))

    def _subscriber_to(self, message: Message) -> Session | None:
        guild = message.channel.guild
        session, intent = self._session_of(guild), GUILD_MESSAGES if guild else DIRECT_MESSAGES
        return session if session and session.intents & intent and not message.is_private else None


def _place_of(message: Message) -> Json:
    guild = message.channel.guild
    return {"channel_id": str(message.channel_id)} | ({"guild_id": str(guild.id)} if guild else {})
