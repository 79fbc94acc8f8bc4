"""Timing each click's answer, and taping the clicks so that the baseline gets the same ones."""

import asyncio
from math import inf
from time import monotonic
from typing import IO

from benchmarks.load.report import quantile
from tests.stand_in.models import Interaction, InteractionType
from tests.stand_in.server import ANSWER_SECONDS, StandIn
from tests.stand_in.state import Listener


class Stopwatch(Listener):
    def __init__(self, ignored_user_id: int | None) -> None:
        self.is_running = False
        self.seconds: dict[int, float] = {}
        """For each click. One that is never answered takes for ever."""
        self._ignored_user_id = ignored_user_id

    def on_interaction(self, interaction: Interaction, event: bytes) -> None:
        if self.is_running and interaction.user_id != self._ignored_user_id:
            self.seconds[interaction.id] = inf

    def on_answer(self, interaction: Interaction, seconds: float) -> None:
        if interaction.id in self.seconds:
            self.seconds[interaction.id] = min(seconds, self.seconds[interaction.id])

    def milliseconds(self, share: float) -> float:
        return quantile(self.seconds.values(), share) * 1000

    @property
    def late(self) -> int:
        return sum(seconds > ANSWER_SECONDS for seconds in self.seconds.values())


class Tape(Listener):
    """In a file, as a click carries the whole message that it was made on."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._started_at: float | None = None

    def on_interaction(self, interaction: Interaction, event: bytes) -> None:
        self._started_at = self._started_at or monotonic()
        sent, offset = interaction, monotonic() - self._started_at
        numbers = sent.type, sent.user_id, sent.channel_id, sent.clicked_id or 0, sent.id
        self._file.write(b"%f %d,%d,%d,%d,%d %b\n" % (offset, *numbers, event))

    async def play(self, discord: StandIn, seconds: float) -> None:
        self._file.seek(0)
        started_at = monotonic()
        for line in self._file:
            offset, numbers, event = line.rstrip().split(b" ", 2)
            if float(offset) > seconds:
                break
            kind, user_id, channel_id, clicked_id, id = map(int, numbers.split(b","))
            await asyncio.sleep(started_at + float(offset) - monotonic())
            again = Interaction(
                InteractionType(kind), user_id, channel_id, "", clicked_id or None, id
            )
            discord.deliver(again, event)
        await asyncio.sleep(ANSWER_SECONDS)
