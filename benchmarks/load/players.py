"""Simulated people. Each decides what to press from the messages that they have been shown."""

from dataclasses import dataclass, field
from enum import StrEnum
from time import monotonic
from typing import NamedTuple

from benchmarks.load.messages import Message
from benchmarks.load.payloads import Account, new_id

# Somebody whose cards are this late makes their choice on the table's message.
PATIENCE_SECONDS = 10
CHOICES = ("bid", "multiplier")
_NAMES = ("Ann", "小明", "Bartholomew", "美玲", "Dee")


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
    server_id: int = 0
    channel_id: int = field(default_factory=new_id)
    players: list["Player"] = field(init=False)
    table: Message | None = None
    dealt_at: float | None = None
    last_ended: int = 0
    rounds_left: float = 0

    def __post_init__(self) -> None:
        number = self.channel_id // 2 % 10_000
        accounts = (Account(new_id(), f"{name}{number}") for name in _NAMES[: self.size])
        self.players = [Player(account, self) for account in accounts]

    @property
    def is_playing(self) -> bool:
        return self.table is not None and not self.table.has_ended


@dataclass(eq=False, slots=True)
class Player:
    account: Account
    party: Party
    own: Message | None = None
    """Their newest DM, or private message in the channel."""
    pressed: dict[str, int] = field(default_factory=dict)
    """For each verb, the last round in which they pressed it."""

    @property
    def is_host(self) -> bool:
        return self is self.party.players[0]

    def next_move(self) -> Move | None:
        party, table = self.party, self.party.table
        if table is None:
            may_start = self.is_host and party.rounds_left > 0 and "start" not in self.pressed
            return Move("start", None) if may_start else None
        is_lobby = bool(table.offers("join"))
        if party.way is Way.DM_AGAIN and self.own and self.own.has_ended:
            is_wanted = is_lobby or (table.has_ended and party.rounds_left > 0)
            return self._offered("again", self.own) if is_wanted else None
        if table.has_ended:
            return self._offered("again", table) if self.is_host and party.rounds_left > 0 else None
        if self.own and self.own.round == table.round and (choice := self._choice(self.own)):
            return choice
        return self._in_lobby(table) if is_lobby else self._without_cards(table)

    def _in_lobby(self, table: Message) -> Move | None:
        has_sat = self.own is not None and self.own.round == table.round
        if self.account.name not in table.text and not has_sat:
            return self._offered("join", table)
        are_all_here = all(each.account.name in table.text for each in self.party.players)
        return self._offered("deal", table) if self.is_host and are_all_here else None

    def _without_cards(self, table: Message) -> Move | None:
        has_cards = self.own is not None and self.own.round == table.round
        is_impatient = monotonic() - (self.party.dealt_at or monotonic()) >= PATIENCE_SECONDS
        is_awaited = f"⏳ **{self.account.name}**" in table.text
        return self._choice(table) if is_impatient and is_awaited and not has_cards else None

    def _choice(self, message: Message) -> Move | None:
        return self._offered("bid", message) or self._offered("multiplier", message)

    def _offered(self, verb: str, message: Message) -> Move | None:
        is_new = self.pressed.get(verb, 0) < message.round
        return Move(verb, message) if is_new and message.offers(verb) else None
