"""A stand-in for Discord on 127.0.0.1: SimCord's backend and validation, behind real sockets."""

import asyncio
import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from enum import Enum, auto
from io import BytesIO
from types import SimpleNamespace

from aiohttp import web
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.http import router

from tests.process.gateway import Gateway

TOKEN = "not.a-real.token"
NONCE_LIFE = timedelta(minutes=3)
_BAD_REQUEST, _NOT_IMPLEMENTED = 400, 501


class Trouble(Enum):
    RATE_LIMIT = auto()
    GLOBAL_RATE_LIMIT = auto()
    ERROR_500 = auto()
    """discord.py retries this one by itself, and not the next."""
    ERROR_503 = auto()
    SLOW_REQUEST = auto()
    SLOW_ANSWER = auto()
    """The request takes effect, and its answer is held until `recover`."""
    DROPPED_REQUEST = auto()
    DROPPED_ANSWER = auto()


class StandIn:
    def __init__(self, *, shard_count=2, honours_nonce=True):
        self.backend = Backend(clock=SimpleNamespace(now=lambda: datetime.now(UTC)))
        self.gateway = Gateway(self.backend, TOKEN, shard_count)
        self.honours_nonce = honours_nonce
        self.logins_left = 1000
        self.requests = []
        self.malformed = []
        """Requests that SimCord's validation refused."""
        self.troubles = {}
        """By channel id: what meets every request bound there."""
        self.troubles_met = Counter()
        self._recovered = asyncio.Event()
        self._nonces = {}

    async def __aenter__(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_route("*", "/api/v10{path:.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        self.recover()
        self.gateway.drop_connections()
        await self._runner.cleanup()

    def recover(self):
        self.troubles.clear()
        self._recovered.set()
        self._recovered = asyncio.Event()

    async def _serve(self, request):
        path, transport = request.match_info["path"], request.transport
        try:
            body, files = await _read(request)
        except ConnectionError:
            return web.Response(status=_BAD_REQUEST)  # The bot was killed as it wrote.
        self.requests.append((request.method, path))
        channel_id = self._channel_of(path)
        if trouble := self.troubles.get(channel_id):
            self.troubles_met[channel_id] += 1
        if refusal := _refusal_for(trouble):
            return refusal
        if trouble is Trouble.SLOW_REQUEST:
            await self._recovered.wait()
        response = web.Response()
        if trouble is not Trouble.DROPPED_REQUEST:
            response = self._answer(request, path, body, files)
        if trouble is Trouble.SLOW_ANSWER:
            await self._recovered.wait()
        if transport and trouble in (Trouble.DROPPED_REQUEST, Trouble.DROPPED_ANSWER):
            transport.abort()
        return response

    def _channel_of(self, path):
        match path.split("/")[1:]:
            case ["channels", channel_id, *_]:
                return int(channel_id)
            case ["webhooks" | "interactions", _, token, *_]:
                return self.backend.interactions[self.backend.interaction_tokens[token]].channel_id
        return None

    def _answer(self, request, path, body, files):
        has_own_token = path.startswith(("/webhooks", "/interactions"))
        if not has_own_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        if path == "/gateway/bot":
            return _json(self._describe_gateway())
        try:
            return _json(self._dispatch(request, path, body, files))
        except BackendError as error:
            if error.status in (_BAD_REQUEST, _NOT_IMPLEMENTED):
                self.malformed.append(f"{request.method} {path}: {error}")
            return _json(error.to_json(), error.status)
        finally:
            # A long run can't afford SimCord's copy of everything.
            self.backend.transcript.clear()
            self.backend.http_requests.clear()

    def _dispatch(self, request, path, body, files):
        is_enforced = self.honours_nonce and isinstance(body, dict) and body.get("enforce_nonce")
        nonce = body["nonce"] if is_enforced else None
        if nonce in self._nonces:
            message, expires_at = self._nonces[nonce]
            if datetime.now(UTC) < expires_at:
                return serializers.message_payload(self.backend, message)
        result = router.dispatch(
            self.backend, request.method, path, json=body, params=dict(request.query), files=files
        )
        if nonce:
            message = self.backend.get_message(int(result["channel_id"]), int(result["id"]))
            self._nonces[nonce] = message, datetime.now(UTC) + NONCE_LIFE
        return result

    def _describe_gateway(self):
        return {
            "url": f"ws://127.0.0.1:{self.port}/gateway",
            "shards": self.gateway.shard_count,
            "session_start_limit": {
                "total": 1000,
                "remaining": self.logins_left,
                "reset_after": 12 * 60 * 60 * 1000,
                "max_concurrency": 1,
            },
        }


async def _read(request):
    if request.content_type == "application/json":
        return await request.json(), []
    form = await request.post()
    body = json.loads(form["payload_json"]) if "payload_json" in form else None
    return body, [_upload(part) for part in form.values() if isinstance(part, web.FileField)]


def _upload(part):
    with part.file:
        return SimpleNamespace(
            fp=BytesIO(part.file.read()), filename=part.filename, description=None
        )


def _refusal_for(trouble):
    if trouble in (Trouble.RATE_LIMIT, Trouble.GLOBAL_RATE_LIMIT):
        is_global = trouble is Trouble.GLOBAL_RATE_LIMIT
        return _json({"message": "Rate limited", "retry_after": 1, "global": is_global}, 429)
    if trouble in (Trouble.ERROR_500, Trouble.ERROR_503):
        return web.Response(status=500 if trouble is Trouble.ERROR_500 else 503, text="Sorry")
    return None


def _json(payload, status=200):
    if payload is None:
        return web.Response(status=204)
    # discord.py wants the type with no charset, and takes a 429 without `Via` for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(payload).encode(), status=status, headers=headers)
