"""Requests through a click's token. They are most of the bot's, and discord.py's way is slow."""

import asyncio
from secrets import token_hex
from typing import Any

import aiohttp
import discord
import orjson
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter
from yarl import URL

from bot.discord_ui.holds import Holds

_TRIES = 3
_ERRORS = {403: discord.Forbidden, 404: discord.NotFound}


class TokenAdapter(AsyncWebhookAdapter):
    def __init__(self, holds: Holds) -> None:
        self._holds = holds
        self._session: aiohttp.ClientSession | None = None

    async def request(self, route: Route, session: aiohttp.ClientSession, **options: Any) -> Any:
        # The client's connections, without its cookies and its tracing. It closes with those.
        self._session = self._session or aiohttp.ClientSession(
            connector=session.connector,
            connector_owner=False,
            cookie_jar=aiohttp.DummyCookieJar(),
        )
        query = "&".join(f"{name}={value}" for name, value in (options.get("params") or {}).items())
        url = URL(f"{route.url}?{query}", encoded=True)
        payload, parts = options.get("payload"), options.get("multipart")
        body = as_form(parts) if parts else _as_json(payload) if payload else None
        for attempt in range(_TRIES):
            await self._holds.wait(route.method, url)
            response = await self._session.request(route.method, url, data=body)
            answer = await response.read()
            await self._holds.note(response)
            data = orjson.loads(answer) if response.content_type == "application/json" else None
            if response.ok:
                return data
            if response.status >= 500:
                await asyncio.sleep(1 + 2 * attempt)
            elif response.status != 429:
                break
        raise _ERRORS.get(response.status, discord.HTTPException)(response, data)


def _as_json(payload: object) -> aiohttp.BytesPayload:
    return aiohttp.BytesPayload(orjson.dumps(payload), content_type="application/json")


def as_form(parts: list[dict[str, Any]]) -> aiohttp.BytesPayload:
    """In one piece. aiohttp's own form takes a dozen writes."""
    boundary, body = token_hex(16), []
    for part in parts:
        head = f'Content-Disposition: form-data; name="{part["name"]}"'
        if "filename" in part:
            head += f'; filename="{part["filename"]}"\r\nContent-Type: {part["content_type"]}'
        content = part["value"].read() if "filename" in part else part["value"].encode()
        body += [f"--{boundary}\r\n{head}\r\n\r\n".encode(), content, b"\r\n"]
    whole = b"".join([*body, f"--{boundary}--\r\n".encode()])
    return aiohttp.BytesPayload(whole, content_type=f"multipart/form-data; boundary={boundary}")
