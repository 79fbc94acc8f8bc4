"""Simulated people. Each decides what to press from the messages that they have been shown."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count
from time import monotonic
from typing import NamedTuple

from tests.stand_in import reading
from tests.stand_in.models import Account, Message
from tests.stand_in.reading import has_ended, round_of

# Somebody whose cards are this late makes their choice on the table's message.
PATIENCE_SECONDS = 10
START = "niuniu start"
_NAMES = ("Ann", "小明", "Barnaby", "美玲", "Dee", "Eli", "志強", "Fay")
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
    """None for `/niuniu start`."""


@dataclass(eq=False, slots=True)
class Party:
    """Friends with a channel to themselves. The first of them opens each table."""

    way: Way
    size: int = 5
    mode: str = "banker"
    base: int = 100
    channel_id: int = 0
    players: list["Player"] = field(init=False)
    table: Message | None = None
    round: int = 0
    """The newest that they have seen."""
    dealt_at: float | None = None
    last_ended: int = 0
    rounds_left: float = 0

    def __post_init__(self) -> None:
        number = next(_party_numbers)
        self.players = [Player(Account(f"{name}{number}"), self) for name in _NAMES[: self.size]]

    @property
    def is_playing(self) -> bool:
        return self.table is not None and not has_ended(self.table)


@dataclass(eq=False, slots=True)
class Player:
    account: Account
    party: Party
    own: Message | None = None
    """Their newest DM, or private message in the channel."""
    own_round: int = 0
    pressed: dict[str, int] = field(default_factory=dict)
    """For each verb, the last round in which they pressed it."""
    retries: int = 0
    """In this round."""

    @property
    def is_host(self) -> bool:
        return self is self.party.players[0]

    def next_move(self) -> Move | None:
        party, table = self.party, self.party.table
        may_open = self.is_host and party.rounds_left > 0
        if table is None:
            is_new = self.pressed.get(START, -1) < party.round
            return Move(START, None) if may_open and is_new else None
        is_lobby = not has_ended(table) and bool(table.offers("join"))
        if party.way is Way.DM_AGAIN and self.own and has_ended(self.own):
            is_wanted = is_lobby or (has_ended(table) and party.rounds_left > 0)
            return self._offered("again", self.own) if is_wanted else None
        if has_ended(table):
            return self._offered("again", table) if may_open else None
        if self.own and self.own_round == party.round and (choice := self._choice(self.own)):
            return choice
        return self._in_lobby(table) if is_lobby else self._without_cards(table)

    def _in_lobby(self, table: Message) -> Move | None:
        if not reading.names(table, self.account.name) and self.own_round != self.party.round:
            return self._offered("join", table)
        are_all_here = all(reading.names(table, each.account.name) for each in self.party.players)
        return self._offered("deal", table) if self.is_host and are_all_here else None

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
        is_new = message.offers(verb) and self.pressed.get(verb, 0) < (round_of(message) or 0)
        return Move(verb, message) if is_new and not message.is_deleted else None
