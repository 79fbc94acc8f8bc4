"""From a round's last choice to each beat of its reveal, both as Discord sees them."""

from collections import defaultdict
from math import inf
from time import monotonic

from benchmarks.load.crowd import Crowd
from tests.stand_in import reading
from tests.stand_in.models import Interaction, Message
from tests.stand_in.state import Listener

# A round, and the reader of a DM or else None for the table.
Copy = tuple[int, int | None]


class RevealTimer(Listener):
    def __init__(self, crowd: Crowd) -> None:
        self.bets_down_at: dict[Copy, float] = {}
        self.result_at: dict[Copy, float] = {}
        self.picture_at: dict[Copy, float] = {}
        self._crowd = crowd
        self._choices: defaultdict[int, list[Interaction]] = defaultdict(list)

    def on_interaction(self, interaction: Interaction, event: bytes) -> None:
        if interaction.verb in reading.CHOICES:
            self._choices[_round_of_choice(interaction)].append(interaction)

    def on_message(self, message: Message, through: Interaction | None) -> None:
        if through and through.verb in reading.CHOICES and reading.is_refusal(message, through):
            self._choices[_round_of_choice(through)].remove(through)
        elif (round := reading.round_of(message)) and not message.is_private:
            recipient = message.channel.recipient
            copy, now = (round, recipient.id if recipient else None), monotonic()
            if reading.shows_bets_down(message):
                self.bets_down_at.setdefault(copy, now)
            elif reading.is_revealed(message):
                self.result_at.setdefault(copy, now)
                if reading.has_picture(message) and all(self._crowd.discord.pictures_in(message)):
                    self.picture_at.setdefault(copy, now)

    def picture_delays(self, *, by_dm: bool) -> list[float]:
        """For each result that came, the seconds until its picture did. 0 if they came together."""
        return [
            self.picture_at.get((round, reader), inf) - shown_at
            for (round, reader), shown_at in self.result_at.items()
            if bool(reader) == by_dm
        ]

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
