"""A request's way there and back: the network, troubles and limits, around its route."""

import asyncio
import traceback
from collections import Counter
from collections.abc import Callable
from math import ceil
from time import monotonic

from aiohttp import web

from tests.stand_in.bodies import read_body
from tests.stand_in.calls import Call
from tests.stand_in.errors import ApiError, Code
from tests.stand_in.gateway import Gateway
from tests.stand_in.limits import Limits, Verdict, global_refusal
from tests.stand_in.network import Network, pause
from tests.stand_in.payloads import encode
from tests.stand_in.redirect import API_PATH, TOKEN
from tests.stand_in.routes import Routes
from tests.stand_in.state import State
from tests.stand_in.traffic import Meter
from tests.stand_in.troubles import Trouble

# discord.py wants the type with no charset, and takes a 429 without `Via` for a ban.
_HEADERS = {"Content-Type": "application/json", "Via": "1.1 google"}
# A request that comes this soon after a 429 may have been on its way already.
_CROSSING_SECONDS = 0.5
_MALFORMED = (Code.INVALID_FORM_BODY, Code.UNKNOWN_ROUTE, Code.ALREADY_ACKNOWLEDGED)


class Rest:
    def __init__(
        self, state: State, network: Network, gateway: Gateway, limits: Limits, routes: Routes
    ) -> None:
        self.meter = Meter(state)
        self.honours_nonce = True
        self.before_route: Callable[[Call], None] = lambda call: None
        """A test's own, which may raise `ApiError`."""
        self.requests: list[tuple[str, str]] = []
        self.malformed: list[str] = []
        self.troubles: dict[int, Trouble] = {}
        self.troubles_met: Counter[int] = Counter()
        self.retry_after = 1
        """The seconds that a trouble's 429 says to wait."""
        self.too_early: list[str] = []
        """Requests that came while a 429 had told the bot to hold them back."""
        self._waits: dict[object, tuple[float, float]] = {}
        self._state, self._network, self._gateway = state, network, gateway
        self._limits, self._routes = limits, routes
        self._recovered = asyncio.Event()

    def recover(self) -> None:
        self.troubles.clear()
        self._recovered.set()
        self._recovered = asyncio.Event()

    async def serve(self, request: web.BaseRequest) -> web.Response:
        transport, header_bytes = request.transport, _header_bytes(request)
        try:
            body = await request.content.read()
        except ConnectionError:
            return web.Response(status=400)  # The bot was killed as it wrote.
        size = header_bytes + len(body)
        if not transport or not await self._network.upload(size, transport.is_closing):
            return web.Response(status=400)
        one_way_seconds = self._network.draw_one_way_seconds()
        await pause(one_way_seconds)

        path = request.path.removeprefix(API_PATH)
        call = Call(request.method, path, "with_response" in request.query_string)
        try:
            call.sent, call.files = read_body(request.content_type, body)
        except ApiError as error:
            return self._refuse(call, error, {})
        call.find_target(self._state)
        self.meter.note(call, header_bytes, len(body))
        if not self._state.forgets:
            self.requests.append((call.method, call.path))
        for scope in ("every", call.has_own_token or "counted", _route(call)):
            start, end = self._waits.get(scope, (0, 0))
            if start < monotonic() < end:
                self.too_early.append(f"{call.method} {call.path[:60]}")
        response = await self._through_trouble(call, request, transport)
        self.meter.traffic.statuses[response.status] += 1
        await pause(one_way_seconds)
        return response

    async def _through_trouble(
        self, call: Call, request: web.BaseRequest, transport: asyncio.Transport
    ) -> web.Response:
        trouble = self.troubles.get(call.channel.id) if call.channel else None
        if call.channel and trouble:
            self.troubles_met[call.channel.id] += 1
        match trouble:
            case Trouble.RATE_LIMIT:
                return self._rate_limited(call, Verdict({}, self.retry_after))
            case Trouble.GLOBAL_RATE_LIMIT:
                return self._rate_limited(call, global_refusal(self.retry_after))
            case Trouble.CLOUDFLARE_BAN:
                self._note_wait("every", self.retry_after)
                headers = {"Retry-After": str(self.retry_after)}
                return web.Response(status=429, text="error code: 1015", headers=headers)
            case Trouble.ERROR_500:
                return web.Response(status=500, text="Sorry")
            case Trouble.ERROR_503:
                return web.Response(status=503, text="Sorry")
            case Trouble.DROPPED_REQUEST:
                transport.abort()
                return web.Response()
            case Trouble.SLOW_REQUEST:
                await self._recovered.wait()
        response = self._answer(call, request.headers.get("Authorization"))
        if trouble is Trouble.SLOW_ANSWER:
            await self._recovered.wait()
        elif trouble is Trouble.DROPPED_ANSWER:
            transport.abort()
        return response

    def _answer(self, call: Call, authorization: str | None) -> web.Response:
        if not call.has_own_token and authorization != f"Bot {TOKEN}":
            return self._refuse(call, ApiError(Code.UNAUTHORIZED), {})
        verdict = self._limits.judge(call)
        if verdict.retry_after:
            return self._rate_limited(call, verdict)
        if call.path == "/gateway/bot":
            return _json(self._gateway.describe(), 200, verdict.headers)
        try:
            self.before_route(call)
            result = self._routes.serve(call, honours_nonce=self.honours_nonce)
        except ApiError as error:
            return self._refuse(call, error, verdict.headers)
        except Exception:
            # The bot would quietly retry a 500, and hide the fault.
            self.malformed.append(f"The stand-in failed:\n{traceback.format_exc()}")
            raise
        if result is None:
            return web.Response(status=204, headers=verdict.headers)
        return _json(result, 200, verdict.headers)

    def _rate_limited(self, call: Call, verdict: Verdict) -> web.Response:
        self._note_wait("counted" if verdict.is_global else _route(call), verdict.retry_after)
        body = {
            "message": "You are being rate limited.",
            "retry_after": verdict.retry_after,
            "global": verdict.is_global,
            "code": verdict.code,
        }
        return _json(body, 429, verdict.headers | {"Retry-After": str(ceil(verdict.retry_after))})

    def _note_wait(self, scope: object, seconds: float) -> None:
        self._waits[scope] = monotonic() + _CROSSING_SECONDS, monotonic() + seconds

    def _refuse(self, call: Call, error: ApiError, headers: dict[str, str]) -> web.Response:
        was_repeated = call.interaction and call.interaction.deliveries > 1
        is_excused = was_repeated and error.code is Code.ALREADY_ACKNOWLEDGED
        if error.code in _MALFORMED and not is_excused:
            self.malformed.append(f"{call.method} {call.path[:80]}: {error}")
        status, code = error.code.value
        return _json({"code": code, "message": str(error)}, status, headers)


def _header_bytes(request: web.BaseRequest) -> int:
    first_line = f"{request.method} {request.raw_path} HTTP/1.1\r\n\r\n"
    return len(first_line) + sum(len(name) + len(value) + 4 for name, value in request.raw_headers)


def _route(call: Call) -> object:
    """With its channel, server or token."""
    return call.method, *call.segments[:3]


def _json(payload: object, status: int, headers: dict[str, str]) -> web.Response:
    return web.Response(body=encode(payload), status=status, headers=_HEADERS | headers)
