"""SimCord's preview, made to run in real time.

It is built for tests: its clock stands still, it shows the bot's later edits only when asked, and
it refuses a click that overlaps anything else. Putting that right takes three of its private
names, which are used nowhere else, and are why SimCord's version is pinned.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from aiohttp import web

from bot.demo.tea_house import TeaHouse, seconds_behind
from bot.store.days import DAY_SECONDS

_TICK_SECONDS = 0.25
# An action waits out every timer that is due this soon, such as a deadline.
_SETTLE_SECONDS = 2.5
_ADDITIONS = {"/app.js": "page.js", "/preview.css": "page.css"}


class LivePreview:
    def __init__(self, house: TeaHouse) -> None:
        self._env = house.env
        self._env.settle_timeout = _SETTLE_SECONDS
        self.preview = house.env.preview(house.channel, viewers=[house.guest], layout="channel")
        self._one_at_a_time = asyncio.Lock()
        self._requests_shown: int | None = None

        private: Any = self.preview
        self._act, private._action = private._action, self._act_in_turn
        self._serve, private._server._static = private._server._static, self._serve_with_additions
        # A tab that the browser put to sleep must still work when it wakes.
        private._PAGE_LEASE_SECONDS = DAY_SECONDS

    async def keep_up(self) -> None:
        """Until the preview is closed."""
        closed = asyncio.ensure_future(self.preview.wait_closed())
        while not closed.done():
            async with self._one_at_a_time:
                # On a slow machine the bot may need longer, and the next tick goes on waiting.
                with suppress(TimeoutError):
                    await self._tick()
            await asyncio.wait([closed], timeout=_TICK_SECONDS)

    async def _tick(self) -> None:
        await self._env.advance_time(seconds_behind(self._env))
        # A refresh voids any click that is on its way, so there is none without news.
        if self._requests_shown != (requests := len(self._env.http_requests)):
            await self.preview.refresh()
            self._requests_shown = requests

    async def _act_in_turn(self, page: str | None, action: Mapping[str, Any]) -> Any:
        async with self._one_at_a_time:
            result = await self._act(page, action)
            if result["dispatched"]:
                was_shown = result["settlement"] == "settled"
                self._requests_shown = len(self._env.http_requests) if was_shown else None
            return result

    async def _serve_with_additions(self, request: web.Request) -> Any:
        response = await self._serve(request)
        if name := _ADDITIONS.get(request.path):
            response.text += Path(__file__).with_name(name).read_text(encoding="utf-8")
        return response
