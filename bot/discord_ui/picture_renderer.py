"""A picture is a luxury: when drawing is slow or fails, the text stands alone."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.pictures.subjects import Subject
from bot.running_tasks import RunningTasks

log = logging.getLogger(__name__)

Draw = Callable[[Subject], Awaitable[bytes]]

PATIENCE_SECONDS = 1
_LONGEST_QUEUE = 64


class PictureRenderer:
    def __init__(self, draw: Draw, is_busy: Callable[[], bool]) -> None:
        self._draw = draw
        self._is_busy = is_busy
        self.drawings = RunningTasks()

    async def render(self, subject: Subject) -> bytes | None:
        if len(self.drawings) >= _LONGEST_QUEUE or self._is_busy():
            return None
        drawing = self.drawings.start(self._try_to_draw(subject))
        await asyncio.wait([drawing], timeout=PATIENCE_SECONDS)
        return drawing.result() if drawing.done() else None

    async def _try_to_draw(self, subject: Subject) -> bytes | None:
        try:
            return await self._draw(subject)
        except Exception:
            log.exception("A picture could not be drawn, so its text stands alone")
            return None
