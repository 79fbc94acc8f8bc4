"""The messages of a single round, whose results then lead to the next table."""

import asyncio
from typing import Any

from bot.casino.tables.updates import PublicRound, RoundUpdate
from bot.discord_ui.delivery.followed_table import Click, FollowedTable
from bot.discord_ui.delivery.live_message import LiveMessage, MessageKind, Token, Urgency
from bot.discord_ui.delivery.message_sync import Tracked
from bot.discord_ui.screens.hand import NextTable, TableLink, hand_screen
from bot.discord_ui.screens.parts import Screen
from bot.discord_ui.screens.round_parts import opener_name
from bot.discord_ui.screens.table import table_screen
from bot.round.phases import Phase
from bot.store.community.people import Person


class FollowedRound(FollowedTable[RoundUpdate]):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._previous: FollowedRound | None = None
        self._next: FollowedRound | None = None
        self._next_tables: dict[Tracked, NextTable | None] = {}

    def point_to(self, lobby: "FollowedRound") -> None:
        """Somebody's Play again has led there, and the round's other players are told."""
        if self._next is not lobby and lobby._phase is Phase.LOBBY:
            self._next, lobby._previous = lobby, self
            self._show_next_table()

    def keep_seat_token(self, discord_id: int, token: Token, is_from_choice: bool) -> None:
        # Whoever has made a choice has found their way to play, but has yet to see a hand to show.
        if not is_from_choice or self._round.view.house.has_show:
            super().keep_seat_token(discord_id, token, is_from_choice)

    def forget(self) -> None:
        super().forget()
        self._next = self._previous = None

    @property
    def _round(self) -> PublicRound:
        return self.update.public

    @property
    def _commitment(self) -> str:
        return self._round.view.commitment

    @property
    def _phase(self) -> Phase:
        return self._round.view.phase

    def _show_change(
        self, former: RoundUpdate, click: Click | None, is_buried: bool, is_new_clock: bool
    ) -> asyncio.Task[None] | None:
        phase, moving = self._phase, []
        is_new_phase = phase is not former.public.view.phase
        if is_new_phase and is_buried and phase in (Phase.BIDDING, Phase.SETTLED):
            moving += self._find(MessageKind.TABLE)
        if is_new_phase and phase is Phase.BIDDING:
            # A seat taken from a DM has a message already, and an edit would notify nobody.
            moving += self._find(MessageKind.DM)
        if is_new_clock:
            answer = self.refresh(Urgency.DEADLINE, click, moving)
        elif phase is Phase.LOBBY:
            answer = self.refresh(Urgency.SEATING, click)
        else:
            answer = self.refresh(
                self._urgency_of_a_choice, click, (), self._with_the_same_choices(former)
            )
        self._tell_previous()
        return answer

    def _table_screen(self) -> Screen | None:
        return None if self._phase is Phase.CLOSED else table_screen(self._round)

    def _own_screen(self, message: Tracked, reader: Person, link: TableLink) -> Screen:
        return hand_screen(self.update.for_seat(reader), link, self._next_table_for(message))

    def _offer_cards_in_channel(self) -> None:
        """To each player who asked for that, or whose DMs have turned out to be closed."""
        if not self._are_hands_out:
            return
        for id in self._seat_tokens.keys() & self._round.players.keys():
            person, dms = self._round.players[id].person, self._find(MessageKind.DM, id)
            if not person.wants_dm or any(dm.state.is_refused for dm in dms):
                token = self._seat_tokens.pop(id)
                if not self._find(MessageKind.PRIVATE, id):
                    state = LiveMessage(MessageKind.PRIVATE, self._round.channel_id, token=token)
                    self._start(person, state)

    def _on_new_link(self, table: Tracked) -> None:
        super()._on_new_link(table)
        self._tell_previous()

    def _show_next_table(self) -> None:
        for message in self.messages:
            shown = self._next_tables.get(message)
            if message.reader and self._next_table_for(message) != shown:
                self._sync.handle(message, self._change_for(message, Urgency.NEXT_TABLE))

    def _next_table_for(self, message: Tracked) -> NextTable | None:
        lobby, state = self._next, message.state
        if lobby is None or lobby._phase is Phase.CLOSED:
            self._next_tables.pop(message, None)
        elif message.key.reader in lobby._round.players:
            # Having joined, they need no telling, nor an edit that takes the telling back.
            if not (state.is_sending or state.shown == state.wanted):
                self._next_tables.pop(message, None)
        elif lobby._phase is Phase.LOBBY or message in self._next_tables:
            name = opener_name(lobby._round)
            self._next_tables[message] = NextTable(name, lobby._link_to_table().url)
        return self._next_tables.get(message)

    def _tell_previous(self) -> None:
        if self._previous and self._previous._next is self:
            self._previous._show_next_table()
        if self._phase is not Phase.LOBBY and self.table and self.table.id:
            self._previous = None
