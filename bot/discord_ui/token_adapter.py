"""Requests through a click's token or to a DM, which are most of the bot's.

A `ClientSession` would spend an eighth of a click's CPU on cookies, redirects and timers that these
have no use for. So each is written straight to one of its connections, and aiohttp does the rest.
"""

import asyncio
from functools import cache
from secrets import token_hex
from typing import Any

import aiohttp
import discord
import orjson
from discord.http import HTTPClient, Route
from discord.webhook.async_ import AsyncWebhookAdapter
from yarl import URL

from bot.discord_ui.holds import Holds, Response

_TRIES = 3
_ERRORS = {403: discord.Forbidden, 404: discord.NotFound}
_JSON = "application/json"
_TIMEOUT = aiohttp.ClientTimeout(connect=30, sock_read=120)


class TokenAdapter(AsyncWebhookAdapter):
    def __init__(self, holds: Holds, http: HTTPClient) -> None:
        self._holds, self._http = holds, http

    async def request(self, route: Route, session: object, **options: Any) -> Any:
        api, (payload, parts) = _api(Route.BASE), (options.get("payload"), options.get("multipart"))
        type, body = as_form(parts) if parts else (_JSON, orjson.dumps(payload) if payload else b"")
        path = api.url.path + route.url.removeprefix(Route.BASE)
        query = "&".join(f"{name}={value}" for name, value in (options.get("params") or {}).items())
        head = f"{route.method} {path}?{query} HTTP/1.1\r\nHost: {api.headers['Host']}\r\n"
        head += f"Authorization: Bot {token}\r\n" if (token := options.get("auth_token")) else ""
        # Discord refuses an empty body that is said to be JSON.
        head += f"Content-Type: {type}\r\n" if body else ""
        head += f"User-Agent: {self._http.user_agent}\r\nContent-Length: {len(body)}\r\n\r\n"
        for attempt in range(_TRIES):
            await self._holds.wait(route.method, path)
            response = await _exchange(self._http.connector, api, head.encode() + body)
            self._holds.note(route.method, path, response)
            if response.status < 300 and options.get("ignores_answer"):
                return None
            is_json = response.headers.get("Content-Type", "").startswith(_JSON)
            data = orjson.loads(response.body) if is_json and response.body else None
            if response.status < 300:
                return data
            if response.status >= 500:
                await asyncio.sleep(1 + 2 * attempt)
            elif response.status != 429:
                break
        raise _ERRORS.get(response.status, discord.HTTPException)(response, data)


def as_form(parts: list[dict[str, Any]]) -> tuple[str, bytes]:
    """Its content type, and its body in one piece. aiohttp's own form takes a dozen writes."""
    boundary, body = token_hex(16), []
    for part in parts:
        head = f'Content-Disposition: form-data; name="{part["name"]}"'
        if "filename" in part:
            head += f'; filename="{part["filename"]}"\r\nContent-Type: {part["content_type"]}'
        content = part["value"].read() if "filename" in part else part["value"].encode()
        body += [f"--{boundary}\r\n{head}\r\n\r\n".encode(), content, b"\r\n"]
    body.append(f"--{boundary}--\r\n".encode())
    return f"multipart/form-data; boundary={boundary}", b"".join(body)


@cache
def _api(base: str) -> aiohttp.ClientRequest:
    """It is never sent. It only tells a connector where to connect."""
    return aiohttp.ClientRequest("POST", URL(base), loop=asyncio.get_running_loop())


async def _exchange(
    connector: aiohttp.BaseConnector, api: aiohttp.ClientRequest, request: bytes
) -> Response:
    connection = await connector.connect(api, [], _TIMEOUT)
    try:
        protocol: Any = connection.protocol
        protocol.set_response_params(read_until_eof=True, read_timeout=_TIMEOUT.sock_read)
        protocol.start_timeout()
        protocol.transport.write(request)
        head, body = await protocol.read()
        while head.code < 200:
            head, body = await protocol.read()
        response = Response(head.code, head.reason, head.headers, await body.read())
        connection.release()
        return response
    finally:
        # Unless it was released, an answer may still be on its way, which no other may read.
        connection.close()
