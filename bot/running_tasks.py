"""Tasks that a stop should give a moment to finish."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


class RunningTasks(set[asyncio.Task[Any]]):
    is_closed = False

    def start(self, job: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        return self.keep(asyncio.create_task(job))

    def keep(self, task: asyncio.Task[T]) -> asyncio.Task[T]:
        self.add(task)
        task.add_done_callback(self.discard)
        return task

    async def close(self, seconds: float = 1) -> None:
        """Whatever is left after so long is cancelled."""
        self.is_closed = True
        if self:
            await asyncio.wait(self, timeout=seconds)
        for task in self:
            task.cancel()
