"""Drawing off the event loop. A picture is a luxury: when in doubt, the text stands alone."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bot.pictures.draw import draw
from bot.pictures.subjects import Subject

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 1
_LONGEST_QUEUE = 16
# Enough for a reveal to be drawn once for the table and its five DMs.
_REMEMBERED = 32


class PictureRenderer:
    def __init__(self, is_busy: Callable[[], bool]) -> None:
        self._is_busy = is_busy
        self._thread = ThreadPoolExecutor(1, "pictures")
        self._pictures: dict[Subject, asyncio.Future[bytes | None]] = {}

    async def render(self, subject: Subject) -> bytes | None:
        picture = self._pictures.get(subject)
        if picture is None:
            waiting = sum(not each.done() for each in self._pictures.values())
            if waiting >= _LONGEST_QUEUE or self._is_busy():
                return None
            picture = asyncio.get_running_loop().run_in_executor(
                self._thread, _try_to_draw, subject
            )
            self._pictures[subject] = picture
            if len(self._pictures) > _REMEMBERED:
                del self._pictures[next(iter(self._pictures))]
        if not picture.done():
            await asyncio.wait([picture], timeout=PATIENCE_SECONDS)
        return picture.result() if picture.done() and not picture.cancelled() else None

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


def _try_to_draw(subject: Subject) -> bytes | None:
    try:
        return draw(subject)
    except Exception:
        log.exception("A picture could not be drawn, so its text stands alone")
        return None
