"""Tasks that a stop should give a moment to finish."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

# Over a second's work. Any more would only make every answer late, and fill the memory.
MOST_IN_FLIGHT = 400
_CLOSING_SECONDS = 1


class RunningTasks(set[asyncio.Task[Any]]):
    def start(self, job: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        return self.keep(asyncio.create_task(job))

    def keep(self, task: asyncio.Task[T]) -> asyncio.Task[T]:
        self.add(task)
        task.add_done_callback(self.discard)
        return task

    async def finish_or_cancel(self, seconds: float) -> None:
        if self:
            await asyncio.wait(self, timeout=seconds)
        for task in self:
            task.cancel()


class AnswersInFlight(RunningTasks):
    """The commands and clicks that are being answered."""

    is_closed = False

    @property
    def is_full(self) -> bool:
        return len(self) >= MOST_IN_FLIGHT

    def note_current_task(self) -> None:
        if task := asyncio.current_task():
            self.keep(task)

    async def close(self) -> None:
        """Whatever is left after a moment is cancelled, as its connection is about to close."""
        self.is_closed = True
        await self.finish_or_cancel(_CLOSING_SECONDS)
