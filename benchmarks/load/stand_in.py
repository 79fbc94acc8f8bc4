"""A stand-in for Discord on 127.0.0.1: only the routes that play uses, and no message is kept.

It holds the global limit and the three seconds for an answer. It has no per-route limits, and
answers at once, where Discord is a network away.
"""

import json
from collections import OrderedDict
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from time import monotonic

from aiohttp import web
from aiohttp.typedefs import Handler

from benchmarks.load import payloads
from benchmarks.load.gateway import Gateway
from benchmarks.load.messages import Click, Message, read_body
from benchmarks.load.meter import Meter
from benchmarks.load.payloads import BOT, Account, Json, new_id

ANSWER_SECONDS = 3
NEW_MESSAGE, NEW_MESSAGE_LATER, ACKNOWLEDGEMENT, UPDATE = 4, 5, 6, 7
_EXEMPT = ("/interactions/", "/webhooks/", "/socket")
_REPLIES_REMEMBERED = 50_000


class Listener:
    def on_click(self, click: Click, as_json: str) -> None:
        """It has just been sent."""

    def on_answer(self, click: Click, kind: int, seconds: float) -> None:
        """Its first response has arrived, perhaps too late."""

    def on_message(self, message: Message) -> None:
        """It has been sent or edited."""


class StandIn:
    def __init__(
        self, servers: Mapping[int, Sequence[int]], accounts: Mapping[int, Account]
    ) -> None:
        self.meter = Meter()
        self.listeners: list[Listener] = []
        self.unanswered: dict[int, float] = {}
        self._accounts = accounts
        self._dm_channels = {account.dm_channel_id for account in accounts.values()}
        self._gateway = Gateway(servers, accounts)
        self._replies: OrderedDict[int, int] = OrderedDict()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[int]:
        """Yields the port."""
        app = web.Application(middlewares=[self._limit], client_max_size=10 * 2**20)
        route = app.router.add_route
        route("POST", "/interactions/{id}/{token}/callback", self._answer)
        route("POST", "/webhooks/{app}/{token}", self._send)
        route("PATCH", "/webhooks/{app}/{token}/messages/{message}", self._send)
        route("GET", "/webhooks/{app}/{token}/messages/@original", self._find_reply)
        route("POST", "/channels/{channel}/messages", self._send)
        route("PATCH", "/channels/{channel}/messages/{message}", self._send)
        route("POST", "/users/@me/channels", self._open_dm, name="DM-opened")
        route("GET", "/guilds/{server}/members/{user}", self._find_member, name="member-fetched")
        route("GET", "/socket", self._gateway.connect)
        for path in ("/users/@me", "/oauth2/applications/@me", "/gateway/bot"):
            route("GET", path, self._log_in)
        route("PUT", "/applications/{app}/commands", self._log_in)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
            port = runner.addresses[0][1]
            self._gateway.url = f"ws://127.0.0.1:{port}/socket"
            yield port
        finally:
            await runner.cleanup()

    def interact(self, click: Click, as_json: str) -> None:
        self.unanswered[click.id] = monotonic()
        self._gateway.dispatch("INTERACTION_CREATE", as_json)
        for listener in self.listeners:
            listener.on_click(click, as_json)

    @web.middleware
    async def _limit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.path.startswith(_EXEMPT):
            self.meter.exempt()
        elif seconds := self.meter.count(self._kind_of(request)):
            limited = {"message": "You are being rate limited.", "retry_after": seconds}
            response = _json(limited | {"global": True}, status=429)
            # Without this header, discord.py takes a 429 for a ban.
            response.headers["Via"] = "1.1 google"
            return response
        return await handler(request)

    def _kind_of(self, request: web.Request) -> str:
        if "channel" not in request.match_info:
            return (request.match_info.route.name or "other").replace("-", " ")
        what = "DM" if int(request.match_info["channel"]) in self._dm_channels else "table"
        return f"{what} {'sent' if request.method == 'POST' else 'edited'}"

    async def _answer(self, request: web.Request) -> web.Response:
        click = Click.from_token(request.match_info["token"])
        sent, upload_bytes = read_body(await request.read())
        if click.id not in self.unanswered:
            return _json({"code": 40060, "message": "Already acknowledged"}, status=400)
        kind, seconds = sent["type"], monotonic() - self.unanswered.pop(click.id)
        for listener in self.listeners:
            listener.on_answer(click, kind, seconds)
        if seconds > ANSWER_SECONDS:
            return _json({"code": 10062, "message": "Unknown interaction"}, status=404)
        message_id = click.message_id
        if kind in (NEW_MESSAGE, NEW_MESSAGE_LATER):
            message_id = self._replies[click.id] = _id_for(sent.get("data", {}))
            if len(self._replies) > _REPLIES_REMEMBERED:
                self._replies.popitem(last=False)
        about = {"id": str(click.id), "type": 3, "response_message_id": str(message_id)}
        if kind not in (NEW_MESSAGE, UPDATE):
            return _json({"interaction": about})
        shown = self._show(Message(message_id, click.channel_id, click), sent["data"], upload_bytes)
        resource = f'{{"type":{kind},"message":{shown}}}'
        return _json(f'{{"interaction":{json.dumps(about)},"resource":{resource}}}')

    async def _send(self, request: web.Request) -> web.Response:
        """A new message or an edit, through a token or not."""
        path = request.match_info
        sent, upload_bytes = read_body(await request.read())
        click = Click.from_token(path["token"]) if "token" in path else None
        if click and path.get("message") == "@original":
            message_id = self._replies.get(click.id, click.message_id)
        else:
            message_id = int(path.get("message") or _id_for(sent))
        channel_id = click.channel_id if click else int(path["channel"])
        return _json(self._show(Message(message_id, channel_id, click), sent, upload_bytes))

    def _show(self, message: Message, sent: Json, upload_bytes: int) -> str:
        self.meter.traffic.uploaded_bytes += upload_bytes
        message.fill(sent, upload_bytes)
        for listener in self.listeners:
            listener.on_message(message)
        return message.as_json

    async def _find_reply(self, request: web.Request) -> web.Response:
        click = Click.from_token(request.match_info["token"])
        if click.id not in self._replies:
            return _json({"code": 10015, "message": "Unknown Webhook"}, status=404)
        return _json(payloads.message(self._replies[click.id], click.channel_id, [], []))

    async def _open_dm(self, request: web.Request) -> web.Response:
        recipient = int((await request.json())["recipient_id"])
        return _json(payloads.dm_channel(self._accounts[recipient]))

    async def _find_member(self, request: web.Request) -> web.Response:
        return _json(payloads.member(self._accounts[int(request.match_info["user"])]))

    async def _log_in(self, request: web.Request) -> web.Response:
        logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        answers = {
            "/users/@me": payloads.user(BOT),
            "/oauth2/applications/@me": payloads.application(),
            "/gateway/bot": {"url": self._gateway.url, "shards": 1, "session_start_limit": logins},
        }
        return _json(answers.get(request.path, []))


def _id_for(sent: Json) -> int:
    return new_id(is_private=bool(sent.get("flags", 0) & payloads.EPHEMERAL))


def _json(value: object, status: int = 200) -> web.Response:
    # discord.py reads a body as JSON only if its type has no charset.
    body = (value if isinstance(value, str) else json.dumps(value)).encode()
    return web.Response(body=body, status=status, content_type="application/json")
