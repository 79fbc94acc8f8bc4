"""The commands and clicks that are being answered: limited in number, and finished at a stop."""

import asyncio

from bot.discord_ui.running_tasks import RunningTasks

# Over a second's work. Any more would only make every answer late, and fill the memory.
MOST_IN_FLIGHT = 400
_CLOSING_SECONDS = 1


class AnswersInFlight:
    def __init__(self) -> None:
        self.is_closed = False
        self._tasks = RunningTasks()

    @property
    def is_full(self) -> bool:
        return len(self._tasks) >= MOST_IN_FLIGHT

    def note_current_task(self) -> None:
        if task := asyncio.current_task():
            self._tasks.add(task)

    async def close(self) -> None:
        """Whatever is left after a moment is cancelled, as its connection is about to close."""
        self.is_closed = True
        await self._tasks.finish_or_cancel(_CLOSING_SECONDS)
