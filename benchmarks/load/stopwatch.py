"""Timing each click's answer."""

from math import inf

from tests.stand_in.models import Interaction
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
