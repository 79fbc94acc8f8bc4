"""One request from the bot, and what it is aimed at."""

from dataclasses import dataclass, field
from typing import Any

from tests.stand_in.bodies import Files
from tests.stand_in.models import Channel, Interaction
from tests.stand_in.state import State


@dataclass(slots=True)
class Call:
    method: str
    path: str
    wants_response: bool = False
    sent: Any = None
    files: Files = field(default_factory=dict)
    channel: Channel | None = None
    interaction: Interaction | None = None

    @property
    def segments(self) -> list[str]:
        return self.path.split("/")[1:]

    @property
    def has_own_token(self) -> bool:
        """Such a request needs no login, and doesn't count toward the global limit."""
        return self.path.startswith(("/interactions/", "/webhooks/"))

    def find_target(self, state: State) -> None:
        match self.segments:
            case ["channels", channel_id, *_] if channel_id.isdecimal():
                self.channel = state.channels.get(int(channel_id))
            case ["interactions" | "webhooks", _, token, *_]:
                self.interaction = state.interactions.get(Interaction.id_in(token) or 0)
                if self.interaction:
                    self.channel = state.channels[self.interaction.channel_id]
