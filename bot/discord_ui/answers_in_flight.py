"""The commands and clicks that are being answered, so that a stop can let them finish."""

import asyncio
from weakref import WeakSet

_CLOSING_SECONDS = 1


class AnswersInFlight:
    def __init__(self) -> None:
        self.is_closed = False
        self._tasks: WeakSet[asyncio.Task[object]] = WeakSet()

    def note_current_task(self) -> None:
        if task := asyncio.current_task():
            self._tasks.add(task)

    async def close(self) -> None:
        """Whatever is left after a moment is cancelled, as its connection is about to close."""
        self.is_closed = True
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_CLOSING_SECONDS)
        for task in self._tasks:
            task.cancel()
