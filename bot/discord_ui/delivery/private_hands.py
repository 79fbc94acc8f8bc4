"""Showing people their cards in the channel, if they ask for that or no DM can reach them.

A DM is edited from round to round. A private message can't be, as its token lasts a quarter of an
hour and chat buries it. So at a deal a new one takes its place, by the token of a later click.
"""

from dataclasses import dataclass, field
from math import inf
from weakref import WeakSet

from bot.casino.tables.updates import Update
from bot.discord_ui.delivery.live_message import (
    REMOVAL,
    TOKEN_SECONDS,
    Click,
    LiveMessage,
    MessageKind,
    Move,
    Token,
)
from bot.discord_ui.delivery.message_list import MessageList
from bot.discord_ui.delivery.message_sync import Tracked
from bot.discord_ui.delivery.suspense import Stage, Suspense
from bot.round.phases import LONGEST_PHASE_SECONDS
from bot.store.schema import EVERYONE
from bot.table.options import TablePhase

# What is left of a round after the bids, and then the deletion at the next deal.
_TOKEN_SECONDS_NEEDED = 3 * LONGEST_PHASE_SECONDS


@dataclass(slots=True)
class Taps:
    """What people's clicks have told us. A tournament's tables all share one."""

    tokens: dict[int, Token] = field(default_factory=dict)
    """From each person's latest click in the channel."""
    asked: set[int] = field(default_factory=set)
    """Who wants their cards there."""
    choosers: set[int] = field(default_factory=set)
    """Who chose on a private message. Their DMs stand still, as each edit would be counted."""


class PrivateHands:
    def __init__(self, messages: MessageList[Update], suspense: Suspense, taps: Taps) -> None:
        self._tokens, self._asked, self.choosers = taps.tokens, taps.asked, taps.choosers
        self.buried_below = 0
        """Where no table shows that chat has moved on, a message with a lower id is buried."""
        self.is_result_due = False
        """Of a round that was settled just now. If it had no choices, no hand is there to edit."""
        self.replaced: WeakSet[Tracked] = WeakSet()
        self._messages, self._suspense = messages, suspense
        self._shows_hands_once = messages.update.public.state.policy.shows_hands_once
        self._offers: dict[int, object] = {}
        """When each was last sent a private message, so that one that fails is sent only once."""
        for person in messages.update.public.players:
            if self.seconds_since_tap(person) >= TOKEN_SECONDS - _TOKEN_SECONDS_NEEDED:
                # They may have put the channel away since, so a DM comes first again.
                self._asked.discard(person)
                self.choosers.discard(person)

    @property
    def _has_only_a_result(self) -> bool:
        is_instant = not self._messages.update.public.state.options.mode.has_banker
        return is_instant and self.is_result_due and self._suspense.stage is Stage.OPEN

    def seconds_since_tap(self, person: int) -> float:
        token, now = self._tokens.get(person), self._messages.sync.clock.now()
        return now - (token.expires_at - TOKEN_SECONDS) if token else inf

    def keep_token(self, discord_id: int, token: Token) -> None:
        """From a click in the channel."""
        if person := self._messages.update.public.person_of(discord_id):
            self._tokens[person] = token
            self._offer_to(person)

    def note_click(self, click: Click, former: Update) -> None:
        person = self._messages.update.public.person_of(click.discord_id) or 0
        is_playing = person in former.hands or former.public.state.heat
        if click.kind is MessageKind.DM:
            self._asked.discard(person)
            self.choosers.discard(person)
        elif click.kind is MessageKind.PRIVATE and self._shows_hands_once and is_playing:
            self._asked.add(person)
            if click.message_id:
                self.choosers.add(person)

    def offer(self, reader: int = EVERYONE) -> None:
        """After any change to the game, or to a message of this reader's."""
        if reader != EVERYONE:
            self._offer_to(reader)
            return
        with_privates = {each.key.reader for each in self._messages.find(MessageKind.PRIVATE)}
        for person in self._messages.update.public.players:
            if person in self._tokens or person in with_privates:
                self._offer_to(person)

    def _offer_to(self, id: int) -> None:
        messages, public = self._messages, self._messages.update.public
        privates = [m for m in messages.find(MessageKind.PRIVATE, id) if m not in self.replaced]
        if privates and privates[-1].state.id:
            self._remove(privates[:-1])
        has_hand = public.state.phase is TablePhase.PLAYING and id in messages.update.hands
        # A heat starts with a new message.
        has_hand = has_hand or bool(public.state.heat and public.state.phase is TablePhase.LOBBY)
        is_told = self._suspense.stage is Stage.OPEN and not public.is_over
        is_short = id in messages.update.shortfalls and is_told
        if not (has_hand or is_short or (self._has_only_a_result and id in messages.update.hands)):
            return
        person = public.players[id].person
        dms = messages.find(MessageKind.DM, id)
        dms = [dm for dm in dms if not (dm.state.is_refused or dm.state.is_held)]
        if dms and person.wants_dm and id not in self._asked:
            self._remove(privates if dms[0].state.id else [])
        elif self._needs_a_new_one(id, privates[-1].state if privates else None):
            state = LiveMessage(
                MessageKind.PRIVATE, public.venue.channel_id, token=self._tokens[id]
            )
            messages.post(person, state)
            if public.state.heat:
                # Their DM may only be waiting for its turn, and must not take this away.
                self._asked.add(id)

    def _needs_a_new_one(self, person: int, private: LiveMessage | None) -> bool:
        token, table = self._tokens.get(person), self._messages.table
        if token is None or token.expires_at <= self._messages.sync.clock.now():
            return False
        # It goes below the table, so it waits for a move that is going well.
        if table and table.move not in (None, Move.IMPOSSIBLE) and not table.failures:
            return False
        table_id, public = table.id if table else self.buried_below, self._messages.update.public
        if private and not private.is_refused:
            view = public.round.view if public.round and self._shows_hands_once else None
            is_beginning = view and (
                view.phase is view.house.first_phase or self._has_only_a_result
            )
            if not (private.id and view and is_beginning):
                return False
            needed_until = min(view.deadline + _TOKEN_SECONDS_NEEDED, token.expires_at)
            will_last = private.token and private.token.expires_at >= needed_until
            if will_last and private.id > (table_id or 0):
                return False
        offer = public.state.rounds_dealt, table_id, token.expires_at
        is_new, self._offers[person] = self._offers.get(person) != offer, offer
        return is_new

    def _remove(self, privates: list[Tracked]) -> None:
        for message in privates if self._shows_hands_once else ():
            self.replaced.add(message)
            self._messages.sync.handle(message, REMOVAL)
