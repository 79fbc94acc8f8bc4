"""Tasks that a stop should give a moment to finish."""

import asyncio

# Over a second's work. Any more would only make every answer late, and fill the memory.
MOST_IN_FLIGHT = 400
_CLOSING_SECONDS = 1


class RunningTasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()

    def __len__(self) -> int:
        return len(self._tasks)

    def add(self, task: asyncio.Task[object]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def finish_or_cancel(self, seconds: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)
        for task in self._tasks:
            task.cancel()


class AnswersInFlight(RunningTasks):
    """The commands and clicks that are being answered."""

    is_closed = False

    @property
    def is_full(self) -> bool:
        return len(self) >= MOST_IN_FLIGHT

    def note_current_task(self) -> None:
        if task := asyncio.current_task():
            self.add(task)

    async def close(self) -> None:
        """Whatever is left after a moment is cancelled, as its connection is about to close."""
        self.is_closed = True
        await self.finish_or_cancel(_CLOSING_SECONDS)
