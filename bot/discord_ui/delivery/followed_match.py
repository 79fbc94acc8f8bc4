"""The messages of a match: one in the channel, and one for each person, all evening.

A DM is edited from round to round. A private message can't be, as its token lasts a quarter of an
hour and chat buries it. So at a deal a new one takes its place, by the token of a later click.
"""

import asyncio
from typing import Any

from bot.casino.tables.updates import MatchUpdate, PublicRound
from bot.discord_ui.delivery.followed_table import REMOVAL, Click, FollowedTable
from bot.discord_ui.delivery.live_message import LiveMessage, MessageKind, Move, Token, Urgency
from bot.discord_ui.delivery.message_sync import Tracked
from bot.discord_ui.screens.entrant import entrant_screen, playing_in_channel_screen
from bot.discord_ui.screens.hand import TableLink
from bot.discord_ui.screens.match_table import match_screen
from bot.discord_ui.screens.parts import Screen
from bot.round.phases import LONGEST_PHASE_SECONDS
from bot.store.community.people import Person
from bot.table.options import TablePhase

# A buried lobby or pause has no deal to move at, so it moves by itself, but no more often.
SECONDS_BETWEEN_MOVES = 45
# What is left of a round after the bids, and then the deletion at the next deal.
_TOKEN_SECONDS_NEEDED = 3 * LONGEST_PHASE_SECONDS


class FollowedMatch(FollowedTable[MatchUpdate]):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._moved_at = self._sync.clock.now()
        self._was_paused = False
        self._asked_for_cards: set[int] = set()
        self._chose_privately: set[int] = set()
        """Their DMs stand still, as each edit of one would count toward Discord's limit."""
        self._replaced: set[Tracked] = set()
        self._offers: dict[int, object] = {}
        """When each was last sent a private message, so that one that fails is sent only once."""

    def note_buried(self) -> None:
        is_waiting = self._phase in (TablePhase.LOBBY, TablePhase.PAUSED)
        if is_waiting and self._sync.clock.now() - self._moved_at >= SECONDS_BETWEEN_MOVES:
            self.refresh(Urgency.SEATING, moving=self._table_to_move())

    @property
    def _round(self) -> PublicRound | None:
        return self.update.public.round

    @property
    def _commitment(self) -> str:
        return self.update.public.state.commitment

    @property
    def _phase(self) -> TablePhase:
        return self.update.public.state.phase

    def _show_change(
        self, former: MatchUpdate, click: Click | None, is_buried: bool, is_new_clock: bool
    ) -> asyncio.Task[None] | None:
        before, state, moving = former.public.state, self.update.public.state, []
        if click:
            self._note_where_they_play(click, former)
        is_new_round = state.rounds_dealt != before.rounds_dealt
        is_new_stage = is_new_round or state.phase is not before.phase
        if is_new_stage and is_buried:
            moving += self._table_to_move()
        if is_new_round:
            self._drop_finished_messages()
            moving += self._dms_that_should_notify(former)
        self._was_paused = state.phase is TablePhase.PAUSED or (
            self._was_paused and not is_new_round
        )
        if is_new_round and not is_new_clock:
            self._time_last_calls()
        if is_new_clock or is_new_stage:
            return self.refresh(Urgency.DEADLINE, click, moving)
        if state.version != before.version or state.phase is not TablePhase.PLAYING:
            is_only_next = state.phase is TablePhase.REVEAL and _seats(former) == _seats(
                self.update
            )
            return self.refresh(Urgency.PROGRESS if is_only_next else Urgency.SEATING, click)
        return self.refresh(
            self._urgency_of_a_choice, click, (), self._with_the_same_choices(former)
        )

    def _table_screen(self) -> Screen | None:
        return None if self._phase is TablePhase.CLOSED else match_screen(self.update.public)

    def _own_screen(self, message: Tracked, reader: Person, link: TableLink) -> Screen | None:
        if message in self._replaced or reader.discord_id is None:
            return None
        update, is_dm = self.update.for_entrant(reader), message.state.kind is MessageKind.DM
        if is_dm and reader.id in self._chose_privately and not update.public.is_over:
            return playing_in_channel_screen(update)
        return entrant_screen(update, link)

    def _offer_cards_in_channel(self) -> None:
        public = self.update.public
        for id, player in public.players.items():
            privates = [m for m in self._find(MessageKind.PRIVATE, id) if m not in self._replaced]
            if privates and privates[-1].state.id:
                self._remove(privates[:-1])
            has_hand = self._are_hands_out and id in self.update.hands
            if public.is_over or not (has_hand or id in self.update.shortfalls):
                continue
            dms = [dm for dm in self._find(MessageKind.DM, id) if not dm.state.is_refused]
            if dms and player.person.wants_dm and id not in self._asked_for_cards:
                self._remove(privates if dms[0].state.id else [])
            elif self._needs_new_private(id, privates[-1].state if privates else None):
                token = self._seat_tokens[id]
                self._start(
                    player.person, LiveMessage(MessageKind.PRIVATE, public.channel_id, token=token)
                )

    def _needs_new_private(self, person: int, private: LiveMessage | None) -> bool:
        token, table, round = self._seat_tokens.get(person), self.table, self._round
        if token is None or token.expires_at <= self._sync.clock.now():
            return False
        # It goes below the table, so it waits for a move that is going well.
        if table and table.move not in (None, Move.IMPOSSIBLE) and not table.failures:
            return False
        table_id = table and table.id
        if private and not private.is_refused:
            if not (private.id and round and round.view.phase is round.view.house.first_phase):
                return False
            is_above_table = private.id < (table_id or 0)
            needed_until = min(round.view.deadline + _TOKEN_SECONDS_NEEDED, token.expires_at)
            if not (is_above_table or _expires_before(private.token, needed_until)):
                return False
        offer = self.update.public.state.rounds_dealt, table_id, token.expires_at
        is_new, self._offers[person] = self._offers.get(person) != offer, offer
        return is_new

    def _note_where_they_play(self, click: Click, former: MatchUpdate) -> None:
        person = self.update.public.person_of(click.discord_id) or 0
        if click.kind is MessageKind.DM:
            self._asked_for_cards.discard(person)
            self._chose_privately.discard(person)
        elif click.kind is MessageKind.PRIVATE and person in former.hands:
            self._asked_for_cards.add(person)
            if click.message_id:
                self._chose_privately.add(person)

    def _dms_that_should_notify(self, former: MatchUpdate) -> list[Tracked]:
        """An edit notifies nobody, so whoever may have looked away gets their cards in a new DM."""
        looked_away = {id for id in self.update.hands if self._was_paused or id not in former.hands}
        readers = looked_away - self._chose_privately if self._are_hands_out else set()
        return [dm for dm in self._find(MessageKind.DM) if dm.key.reader in readers]

    def _table_to_move(self) -> list[Tracked]:
        self._moved_at = self._sync.clock.now()
        return self._find(MessageKind.TABLE)

    def _remove(self, privates: list[Tracked]) -> None:
        for message in privates:
            self._replaced.add(message)
            self._sync.handle(message, REMOVAL)

    def _drop_finished_messages(self) -> None:
        unwritten = self._sync.delivery_log.unwritten
        for message in [*self._find(MessageKind.LAST_CALL), *self._find(MessageKind.PRIVATE)]:
            state = message.state
            is_listed = state.kind is MessageKind.LAST_CALL and (
                message.key in unwritten or message.key in self.update.pending
            )
            if state.is_removed and not (state.is_pending or state.is_sending or is_listed):
                self.messages.remove(message)
        self._replaced.intersection_update(self.messages)


def _seats(update: MatchUpdate) -> list[tuple[int, str]]:
    return [(each.person, each.status) for each in update.public.state.entrants]


def _expires_before(token: Token | None, moment: float) -> bool:
    return token is None or token.expires_at < moment
