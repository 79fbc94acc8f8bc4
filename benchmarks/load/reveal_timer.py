"""From a round's last choice to each part of its reveal, both as Discord sees them."""

from collections import defaultdict
from math import inf
from time import monotonic

from benchmarks.load.crowd import Crowd
from tests.stand_in.models import Interaction, Message
from tests.stand_in.reading import CHOICES, has_picture, is_refusal, is_revealed, round_of
from tests.stand_in.state import Listener

# A round, and the reader of a DM or else None for the table.
Copy = tuple[int, int | None]


class RevealTimer(Listener):
    def __init__(self, crowd: Crowd) -> None:
        self.words_at: dict[Copy, float] = {}
        self.picture_at: dict[Copy, float] = {}
        self._crowd = crowd
        self._choices: defaultdict[int, list[Interaction]] = defaultdict(list)

    def on_interaction(self, interaction: Interaction, event: bytes) -> None:
        if interaction.verb in CHOICES:
            self._choices[_round_of_choice(interaction)].append(interaction)

    def on_message(self, message: Message, through: Interaction | None) -> None:
        if through and through.verb in CHOICES and is_refusal(message, through):
            self._choices[_round_of_choice(through)].remove(through)
        elif (round := round_of(message)) and is_revealed(message) and not message.is_private:
            recipient = message.channel.recipient
            copy = round, recipient.id if recipient else None
            self.words_at.setdefault(copy, monotonic())
            if has_picture(message) and all(self._crowd.discord.pictures_in(message)):
                self.picture_at.setdefault(copy, monotonic())

    def waits(self, shown_at: dict[Copy, float], *, by_dm: bool) -> list[float]:
        """In seconds. What never came takes for ever."""
        waits = []
        for round, choices in self._choices.items():
            readers = {each.user_id for each in choices} if by_dm else {None}
            if choices:
                waits += [shown_at.get((round, r), inf) - choices[-1].sent_at for r in readers]
        return waits


def _round_of_choice(choice: Interaction) -> int:
    return int(choice.control.split(":")[1])
