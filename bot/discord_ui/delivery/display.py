"""A message that follows a round, and what is known about reaching it."""

import asyncio
from dataclasses import dataclass, field
from enum import Enum, auto

import discord

from bot.casino.unit_of_work import RoundUpdate
from bot.discord_ui.delivery.pacer import Urgency
from bot.pictures.subjects import Subject
from bot.store.people import Person
from bot.store.schema import EVERYONE
from bot.table.terms import Phase

# Discord allows fifteen.
_TOKEN_SECONDS = 14 * 60

Stamp = tuple[object, ...]
"""All that a message's content depends on. It starts with the phase and the deadline."""


class Kind(Enum):
    TABLE = auto()
    DM = auto()
    PRIVATE = auto()
    """In the channel, seen by one person. Only an interaction's token can send or edit it."""


@dataclass(frozen=True, slots=True)
class Token:
    """An interaction's right to edit a message, which costs nothing of the global limit."""

    interaction: discord.Interaction
    expires_at: float
    followup_id: int | None = None
    """The message that it edits, if that isn't the interaction's own."""

    @classmethod
    def of(cls, interaction: discord.Interaction, followup_id: int | None = None) -> "Token":
        # These are most of an interaction's memory, and are not needed again.
        interaction.message = interaction.data = None
        return cls(interaction, asyncio.get_running_loop().time() + _TOKEN_SECONDS, followup_id)

    @property
    def is_fresh(self) -> bool:
        return asyncio.get_running_loop().time() < self.expires_at


@dataclass(eq=False, slots=True)
class Show:
    """A round's newest update, and every message that follows it."""

    update: RoundUpdate
    displays: dict[tuple[Kind, int], "Display"] = field(default_factory=dict)
    seat_tokens: dict[int, Token] = field(default_factory=dict)
    """From each person's click in the channel, to show them their cards there if need be."""
    without_dm: set[int] = field(default_factory=set)
    table_id: int | None = None

    def offer_cards_in_channel(self) -> None:
        """To each player who asked for that, or whose DMs have turned out to be closed."""
        if self.update.view.phase not in (Phase.BIDDING, Phase.MULTIPLYING):
            return
        for id in self.seat_tokens.keys() & self.update.players.keys():
            person, dm = self.update.players[id].person, self.displays.get((Kind.DM, id))
            if not person.wants_dm or id in self.without_dm:
                display = Display(self, Kind.PRIVATE, person, token=self.seat_tokens.pop(id))
                self.displays.setdefault(display.key, display)
            elif dm and dm.message_id:
                del self.seat_tokens[id]


@dataclass(eq=False, slots=True)
class Display:
    show: Show
    kind: Kind
    reader: Person | None = None
    message_id: int | None = None
    token: Token | None = None
    dm_channel_id: int | None = None
    has_stored_channel: bool = False

    shown: Stamp | None = None
    lacks_picture: bool = False
    may_attach: bool = True
    uploaded: tuple[Subject, list[discord.Attachment]] | None = None

    is_sending: bool = False
    pause: asyncio.TimerHandle | None = None
    has_paused: bool = False
    failures: int = 0
    may_be_posted: bool = False
    """An earlier try at sending it may have worked, without our knowing."""
    replaces: tuple[int, ...] = ()
    """The ids of the deleted messages that this one stands in for."""
    is_spare: bool = False
    """An earlier private message, which goes on following beside the newest."""

    @property
    def reader_id(self) -> int:
        return self.reader.id if self.reader else EVERYONE

    @property
    def key(self) -> tuple[Kind, int]:
        return self.kind, -self.reader_id if self.is_spare else self.reader_id

    @property
    def is_current(self) -> bool:
        return self.show.displays.get(self.key) is self

    @property
    def has_token(self) -> bool:
        return self.token is not None and self.token.is_fresh

    @property
    def stamp(self) -> Stamp:
        update = self.show.update
        view, position = update.view, update.position_of(self.reader_id)
        if self.kind is Kind.TABLE:
            return view.phase, view.deadline, view.version
        own = update.hands.get(position) if position is not None else None
        choices = (own.bid, own.multiplier) if own else view.may_deal == position
        return view.phase, view.deadline, position, choices

    @property
    def is_last_version(self) -> bool:
        update = self.show.update
        return update.view.phase.is_over or (
            bool(self.reader) and self.reader_id not in update.players
        )

    @property
    def urgency(self) -> Urgency:
        phase = self.show.update.view.phase
        if self.is_last_version:
            return Urgency.REVEAL if self.kind is Kind.TABLE else Urgency.ENDED_DM
        if self.shown is None or (self.shown[0] is not phase and phase is not Phase.LOBBY):
            return Urgency.DEADLINE
        return Urgency.ROUTINE
