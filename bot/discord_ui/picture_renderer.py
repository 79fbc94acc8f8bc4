"""Drawing off the event loop. A picture is a luxury: when in doubt, the text stands alone."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from bot.pictures.draw import draw
from bot.pictures.subjects import Blank, Subject

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 1
_LONGEST_QUEUE = 16


class PictureRenderer:
    def __init__(self, is_busy: Callable[[], bool]) -> None:
        self._is_busy = is_busy
        self._thread = ThreadPoolExecutor(1, "pictures")
        self._waiting = 0

    async def render(self, subject: Subject) -> bytes | None:
        if self._waiting >= _LONGEST_QUEUE or self._is_busy():
            return None
        if isinstance(subject, Blank):
            return _draw_blank(subject)
        self._waiting += 1
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await asyncio.wrap_future(self._thread.submit(_try_to_draw, subject))
        except TimeoutError:
            return None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False)


@lru_cache(maxsize=16)
def _draw_blank(subject: Blank) -> bytes | None:
    return _try_to_draw(subject)


def _try_to_draw(subject: Subject) -> bytes | None:
    try:
        return draw(subject)
    except Exception:
        log.exception("A picture could not be drawn, so its text stands alone")
        return None
