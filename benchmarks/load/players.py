"""Simulated people. Each decides what to press from the messages that they have been shown."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count
from time import monotonic
from typing import NamedTuple

from tests.stand_in import reading
from tests.stand_in.models import Account, Message
from tests.stand_in.reading import CHOICES, has_ended

# Somebody whose cards are this late makes their choice on the table's message.
PATIENCE_SECONDS = 10
# Five people make fourteen clicks in a round of 28 seconds.
CLICKS_PER_PERSON_SECOND = 0.1
START = "niuniu start"
_NAMES = ("Ann", "小明", "Barnaby", "美玲", "Dee", "Eli", "志強", "Fay", "Gus", "秀英")
_party_numbers = count(1000)


class Way(StrEnum):
    DM = "dm"
    """Sit down in the channel, and choose in a DM."""
    CHANNEL = "channel"
    DM_AGAIN = "dm-again"
    """As `DM`, but everybody presses Play again in their DM."""


class Move(NamedTuple):
    verb: str
    message: Message | None
    """None for the command that opens a table."""


def purpose_of(control: str) -> str:
    """The same for every bid of a round, and for every multiplier."""
    return control.rpartition(":")[0] if control.startswith(CHOICES) else control


@dataclass(eq=False, slots=True)
class Party:
    """Friends with a channel to themselves. The first of them opens each table."""

    way: Way
    size: int = 5
    mode: str = "banker"
    base: int = 100
    rules: str | None = None
    match_rounds: int = 0
    """With 0, they play single rounds."""
    channel_id: int = 0
    players: list["Player"] = field(init=False)
    table: Message | None = None
    round: int = 0
    """The newest round, or else match, that they have seen."""
    dealt_at: float | None = None
    last_ended: int = 0
    rounds_left: float = 0

    def __post_init__(self) -> None:
        number = next(_party_numbers)
        self.players = [Player(Account(f"{name}{number}"), self) for name in _NAMES[: self.size]]

    @property
    def is_playing(self) -> bool:
        is_over = reading.shows_final_scores if self.match_rounds else has_ended
        return self.table is not None and not is_over(self.table)


@dataclass(eq=False, slots=True)
class Player:
    account: Account
    party: Party
    own: Message | None = None
    """Their newest DM, or private message in the channel."""
    own_round: int = 0
    pressed: dict[str, str] = field(default_factory=dict)
    """For each verb, the purpose of their last press."""
    tapped_at: float = 0
    retries: int = 0
    """In this round."""

    @property
    def is_host(self) -> bool:
        return self is self.party.players[0]

    def next_move(self) -> Move | None:
        party, table = self.party, self.party.table
        may_open = self.is_host and party.rounds_left > 0
        if table is None:
            is_new = self.pressed.get(START) != str(party.round)
            return Move(START, None) if may_open and is_new else None
        if party.match_rounds:
            return self._in_match(table, may_open)
        is_lobby = not has_ended(table) and bool(table.offers("join"))
        if party.way is Way.DM_AGAIN and self.own and has_ended(self.own):
            is_wanted = is_lobby or (has_ended(table) and party.rounds_left > 0)
            return self._offered("again", self.own) if is_wanted else None
        if has_ended(table):
            return self._offered("again", table) if may_open else None
        if self.own and self.own_round == party.round and (choice := self._choice(self.own)):
            return choice
        return self._in_lobby(table) if is_lobby else self._without_cards(table)

    def _in_match(self, table: Message, may_open: bool) -> Move | None:
        if reading.shows_final_scores(table):
            return self._offered("rematch", table) if may_open else None
        if table.offers("match-deal"):
            if not reading.names(table, self.account.name):
                return self._offered("match-join", table)
            return self._offered("match-deal", table) if self._should_deal(table) else None
        if self.own is None:
            return None
        moves = (self._offered(verb, self.own) for verb in (*CHOICES, "next", "match-join"))
        return next(filter(None, moves), None)

    def _in_lobby(self, table: Message) -> Move | None:
        if not reading.names(table, self.account.name) and self.own_round != self.party.round:
            return self._offered("join", table)
        return self._offered("deal", table) if self._should_deal(table) else None

    def _should_deal(self, table: Message) -> bool:
        names = (each.account.name for each in self.party.players)
        return self.is_host and all(reading.names(table, name) for name in names)

    def _without_cards(self, table: Message) -> Move | None:
        party, name = self.party, self.account.name
        is_impatient = monotonic() - (party.dealt_at or monotonic()) >= PATIENCE_SECONDS
        if self.own_round == party.round or not is_impatient:
            return None
        is_awaited = reading.names(table, name) and not reading.shows_as_banker(table, name)
        return self._choice(table) if is_awaited else None

    def _choice(self, message: Message) -> Move | None:
        return self._offered("bid", message) or self._offered("multiplier", message)

    def _offered(self, verb: str, message: Message) -> Move | None:
        controls = message.offers(verb)
        is_new = controls and self.pressed.get(verb) != purpose_of(controls[0])
        return Move(verb, message) if is_new and not message.is_deleted else None
