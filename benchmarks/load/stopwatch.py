"""Timing each click's answer, and taping the clicks so that the baseline gets the same ones."""

import asyncio
from math import ceil, inf
from time import monotonic
from typing import IO

from benchmarks.load.messages import Click
from benchmarks.load.stand_in import ANSWER_SECONDS, Listener, StandIn


class Stopwatch(Listener):
    def __init__(self, ignored_user_id: int | None) -> None:
        self.is_running = False
        self.seconds: dict[int, float] = {}
        """For each click. One that is never answered takes for ever."""
        self._ignored_user_id = ignored_user_id

    def on_click(self, click: Click, as_json: str) -> None:
        if self.is_running and click.user_id != self._ignored_user_id:
            self.seconds[click.id] = inf

    def on_answer(self, click: Click, kind: int, seconds: float) -> None:
        if click.id in self.seconds:
            self.seconds[click.id] = seconds

    def milliseconds(self, quantile: float) -> float:
        return sorted(self.seconds.values())[ceil(quantile * len(self.seconds)) - 1] * 1000

    @property
    def late(self) -> int:
        return sum(seconds > ANSWER_SECONDS for seconds in self.seconds.values())


class Tape(Listener):
    """In a file, as a click carries the whole message that it was made on."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file
        self._started_at: float | None = None

    def on_click(self, click: Click, as_json: str) -> None:
        self._started_at = self._started_at or monotonic()
        self._file.write(f"{monotonic() - self._started_at} {click.token} {as_json}\n")

    async def play(self, discord: StandIn, seconds: float = inf) -> None:
        self._file.seek(0)
        started_at = monotonic()
        for line in self._file:
            offset, token, as_json = line.rstrip().split(" ", 2)
            if float(offset) > seconds:
                break
            await asyncio.sleep(started_at + float(offset) - monotonic())
            discord.interact(Click.from_token(token), as_json)
        await asyncio.sleep(ANSWER_SECONDS)
