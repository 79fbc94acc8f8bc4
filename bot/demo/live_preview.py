"""SimCord, made to run in real time.

It is built for tests: its clock stands still, an action waits out the bot's timers, and its preview
shows later edits only when asked and refuses a click that overlaps anything else. Putting that
right takes private names, which are used only here and in page.js, and are why its version is
pinned.
"""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from aiohttp import web
from PIL import Image
from simcord import ChannelHandle, Env, MemberActor

from bot.demo.plain_text import buttons_of
from bot.store.community.days import DAY_SECONDS

_TICK_SECONDS = 0.25
_ADDITIONS = {"/app.js": "page.js", "/preview.css": "page.css"}


class ManualClockEnv(Env):
    """Only `advance_time` fires the bot's timers, so that no action waits for one."""

    def _schedule_timer(self, *_: Any, **__: Any) -> None:
        pass

    def seconds_behind(self) -> float:
        return max(time.time() - self.now().timestamp(), 0)


class LivePreview:
    def __init__(self, env: ManualClockEnv, channel: ChannelHandle, guest: MemberActor) -> None:
        self._env, self._channel = env, channel
        self.preview = env.preview(channel, viewers=[guest], layout="channel")
        self._one_at_a_time = asyncio.Lock()
        self._requests_shown: int | None = None

        private: Any = self.preview
        self._act, private._action = private._action, self._act_in_turn
        self._serve, private._server._static = private._server._static, self._serve_with_additions
        # A tab that the browser put to sleep must still work when it wakes.
        private._PAGE_LEASE_SECONDS = 365 * DAY_SECONDS
        cdn: Any = env.backend.cdn
        self._store, cdn.store_attachment = cdn.store_attachment, self._store_with_size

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
        await self._env.advance_time(self._env.seconds_behind())
        if self._requests_shown != (requests := len(self._env.http_requests)):
            await self.preview.refresh()
            self._requests_shown = requests

    async def _act_in_turn(self, page: str | None, action: Mapping[str, Any]) -> Any:
        async with self._one_at_a_time:
            if action.get("kind") == "click":
                action = {**action, **self._locate_button(action)}
            result = await self._act(page, action)
            if result["rejected"]:
                # Nothing was done. Most likely the page had missed an edit, or an answer.
                sequence, revision = result["expectedSequence"] + 1, result["revision"]
                current = {**action, "sequence": sequence, "published_revision": revision}
                result = await self._act(page, current)
            if result["dispatched"]:
                was_shown = result["settlement"] == "settled"
                self._requests_shown = len(self._env.http_requests) if was_shown else None
            return result

    def _locate_button(self, click: Mapping[str, Any]) -> dict[str, Any]:
        """SimCord names a button by its place, which an edit may have given to another."""
        places = {
            str(message.id): f"message:{message.id}:component:{button['id']}"
            for message in self._env.backend.messages[self._channel.id].values()
            for button in buttons_of(message.components)
            if button.get("custom_id") == click.get("custom_id")
        }
        # A table may have been posted anew since the page last saw it.
        target = click.get("target_id")
        target = target if target in places else max(places, key=int, default="")
        return {"target_id": target, "control_key": places.get(target)}

    def _store_with_size(self, *upload: Any) -> Any:
        """Discord gives a picture's size, which lets the page keep room for it."""
        stored = self._store(*upload)
        if stored["content_type"].startswith("image/"):
            data = self._env.backend.cdn.get(stored["url"]) or b""
            stored["width"], stored["height"] = Image.open(BytesIO(data)).size
        return stored

    async def _serve_with_additions(self, request: web.Request) -> Any:
        response = await self._serve(request)
        if name := _ADDITIONS.get(request.path):
            response.text += Path(__file__).with_name(name).read_text(encoding="utf-8")
        return response
