"""What each of a table's messages is to show, and how soon."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial
from math import ceil
from typing import Any

from bot.casino.tables.updates import PublicTable, Update
from bot.casino.tournaments.updates import PublicTournament
from bot.discord_ui.delivery.followed import Followed
from bot.discord_ui.delivery.last_calls import LastCalls
from bot.discord_ui.delivery.live_message import (
    REMOVAL,
    Changed,
    Click,
    LiveMessage,
    MessageKind,
    Urgency,
)
from bot.discord_ui.delivery.message_sync import MessageSync, Tracked
from bot.discord_ui.delivery.message_transitions import next_screen
from bot.discord_ui.delivery.private_hands import PrivateHands, Taps
from bot.discord_ui.delivery.reach import Reach
from bot.discord_ui.delivery.suspense import LONGEST_SECONDS, Stage, Suspense
from bot.discord_ui.screens import table_parts
from bot.discord_ui.screens.beats import showdown_screen
from bot.discord_ui.screens.notices import with_stop_notice
from bot.discord_ui.screens.own import Setting, own_screen, playing_in_channel_screen
from bot.discord_ui.screens.parts import Picture, Screen
from bot.discord_ui.screens.reveal import reveal_picture
from bot.discord_ui.screens.round_parts import has_choices_of, table_words
from bot.discord_ui.screens.table import table_screen
from bot.locales.words import Words
from bot.round.phases import Phase
from bot.store.community.people import Person
from bot.store.schema import EVERYONE
from bot.store.tables.rounds import Sighting
from bot.structs import replace
from bot.table.options import TablePhase
from bot.table.scores import Contestant
from bot.tournament import state as tournament

# A buried lobby or pause has no deal to move at, so it moves by itself, but no more often.
SECONDS_BETWEEN_MOVES = 45
# In a larger heat, the hands' pictures would take the uplink that its reveals and clicks need.
MOST_TABLES_WITH_DRAWN_HANDS = 12


class FollowedTable(Followed[Update]):
    def __init__(
        self, update: Update, sync: MessageSync, on_progress: Callable[[Any], None], taps: Taps
    ) -> None:
        super().__init__(update, sync, on_progress)
        self._suspense = Suspense(sync.clock)
        self.private_hands = PrivateHands(self.messages, self._suspense, taps)
        self.reach = Reach(self.messages, self.private_hands)
        self._last_calls = LastCalls(self.messages)
        self._uploader: Tracked | None = None
        """The message that the result's picture goes to. The others show it by its address."""
        self._shared_url: str | None = None
        tables = update.tournament.state.open_tables if update.tournament else ()
        self._draws_hands = len(tables) <= MOST_TABLES_WITH_DRAWN_HANDS
        self._deleted_id = 0
        self._was_paused = False
        self._moved_at = sync.clock.now()
        self._sighting = Sighting()
        self.when_lobby_ends: list[Callable[[], object]] = []
        self._previous: FollowedTable | None = None
        self._next: FollowedTable | None = None
        self._played_on: dict[Tracked, str] = {}

    @property
    def public(self) -> PublicTable:
        return self.messages.update.public

    def show(
        self, update: Update, click: Click | None, is_buried: bool
    ) -> asyncio.Task[None] | None:
        """Returns the task that answers the click, if one does."""
        former, is_first = self.messages.update, not self.messages.all
        self._suspense.cancel_sequel()
        is_turning = self._suspense.stage is not Stage.OPEN and not former.public.score_card
        if update.public.score_card and is_turning:
            # The match was ended in the hold. Its last round is still shown to the end.
            self._suspense.put_off(partial(self.show, update, None, is_buried))
            return None
        self.messages.update = update
        for key, location in update.pending.items():
            # An earlier process may have sent a pending message, and never recorded it.
            self.messages.add_pending(key, location, may_exist=is_first and not update.is_new)
        if is_first or _result_in(self.public) != _result_in(former.public):
            self._begin_result(is_fresh=update.is_new or not is_first)
        if click:
            self.private_hands.note_click(click, former)
        before, state = former.public.state, self.public.state
        is_new_round = state.rounds_dealt != before.rounds_dealt
        is_new_stage = is_new_round or state.phase is not before.phase
        moving = self._table_to_move() if is_new_stage and is_buried else []
        if is_new_round:
            self._sighting = Sighting()
            self.reach.begin_round()
            self.messages.drop_removed()
            moving += self._dms_that_should_notify(former)
        is_paused = state.phase is TablePhase.PAUSED
        self._was_paused = is_paused or (self._was_paused and not is_new_round)
        if is_first or is_new_stage or _clock_of(self.public) != _clock_of(former.public):
            self._last_calls.set_timer()
            answer = self.refresh(Urgency.DEADLINE, click, moving)
            self._note_lasting_failures()
        else:
            urgency, unaffected = _extent_of_change(former, update)
            answer = self.refresh(urgency, click, unaffected=unaffected)
        while self.when_lobby_ends and state.phase is not TablePhase.LOBBY:
            self.when_lobby_ends.pop()()
        self._tell_previous()
        return answer

    def refresh(
        self,
        urgency: Urgency,
        click: Click | None = None,
        moving: Collection[Tracked] = (),
        unaffected: Collection[int] = (),
    ) -> asyncio.Task[None] | None:
        clicked, answer = click and self.messages.clicked(click), None
        # The table goes first, as the others link to it and show its picture.
        for message in sorted(self.messages.all, key=lambda each: each.reader is not None):
            if message.key.reader in unaffected and message is not clicked and message.state.wanted:
                continue
            if self._waits_for_the_table(message) and message is not clicked:
                continue
            its_urgency = self._urgency_for(message, urgency)
            if message is clicked:
                answer = self._sync.rebuild(message, its_urgency, message in moving, click)
            elif message in moving or message.state.kind is MessageKind.LAST_CALL:
                self._sync.rebuild(message, its_urgency, message in moving)
            else:
                self._sync.mark_dirty(message, its_urgency)
        if not unaffected:
            self.private_hands.offer()
        self._on_progress(self)
        return answer

    def add_answered_click(self, click: Click) -> None:
        """For a click that was answered in some other way. Its token can still edit."""
        if click.message_id is None:
            self.private_hands.note_click(click, self.messages.update)
        self.refresh(Urgency.DEADLINE, click)

    def end_suspense(self) -> None:
        """As the bot stops, since the next start can't edit a private message."""
        if self._suspense.stage is not Stage.OPEN:
            self._suspense.open()
            self.refresh(Urgency.REVEAL)

    def note_buried(self) -> None:
        is_waiting = self.public.state.phase in (TablePhase.LOBBY, TablePhase.PAUSED)
        if is_waiting and self._sync.clock.now() - self._moved_at >= SECONDS_BETWEEN_MOVES:
            self.refresh(Urgency.SEATING, moving=self._table_to_move())

    def note_deletion(self, message_ids: Collection[int]) -> None:
        """A reveal doesn't come back, so the results do without its picture."""
        super().note_deletion(message_ids)
        if (table := self.messages.table) and table.id and table.id in message_ids:
            self._deleted_id = table.id
            if self.public.is_over:
                self.refresh(Urgency.RESULT, unaffected=[EVERYONE])

    def note_tournament(self, public: PublicTournament) -> None:
        """Between heats, own messages say where the tournament stands, but not at every step."""
        update, before = self.messages.update, self.messages.update.tournament
        if before is None or before.state.version >= public.state.version:
            return
        self.messages.update = replace(update, tournament=public)
        is_news = _stage_of(before) != _stage_of(public)
        for message in self.messages.all:
            person = message.key.reader
            has_changed = before.attendance_of(person) is not public.attendance_of(person)
            if person and message.state.is_pending and (is_news or has_changed):
                self._sync.rebuild(message, Urgency.SHOWN if has_changed else Urgency.RESULT)
        self._on_progress(self)

    def point_to(self, lobby: "FollowedTable") -> None:
        """Somebody's Play again has led there, and this table's other players are told."""
        if self._next is not lobby and lobby.public.state.phase is TablePhase.LOBBY:
            self._next, lobby._previous = lobby, self
            self._show_next_table()

    def forget(self) -> None:
        super().forget()
        self._next, self._previous, self._played_on, self._uploader = None, None, {}, None
        self._suspense.open()

    def _begin_result(self, *, is_fresh: bool) -> None:
        """After a restart, it goes straight to the end."""
        public, show = self.public, partial(self.refresh, Urgency.REVEAL)
        is_held = bool(is_fresh and _result_in(public) and not public.score_card)
        self.private_hands.is_result_due = is_held
        self._uploader = self._choose_uploader() if _result_in(public) else None
        if is_held:
            self._suspense.hold(public.state.options.hold_seconds, show)
        elif self._uploader:
            self._suspense.turn(show)
        else:
            self._suspense.open()

    def _choose_uploader(self) -> Tracked | None:
        if self.public.state.policy.has_message:
            return next(iter(self.messages.find(MessageKind.TABLE)), None)
        seated = {each.person for each in self.public.state.seated if each.position is not None}
        working = [each for each in self.reach.working_messages() if each.key.reader in seated]

        def cost(message: Tracked) -> tuple[bool, bool]:
            """A token's edit isn't counted, and a DM needs no permission to attach a file."""
            return message.state.token is None, message.state.kind is not MessageKind.DM

        return min(working, key=cost, default=None)

    def _waits_for_the_table(self, message: Tracked) -> bool:
        if message is self._uploader:
            return False
        stage, state = self._suspense.stage, message.state
        if stage is Stage.OPEN or state.kind not in (MessageKind.DM, MessageKind.PRIVATE):
            return False
        if state.kind is MessageKind.DM:
            # A new one tells of going broke, so its mere arrival would spoil the hold.
            return stage is Stage.TURNING or state.wanted is None
        # One whose token is about to expire would be left showing the bets.
        is_expiring = (
            state.token and state.token.expires_at < self._sync.clock.now() + LONGEST_SECONDS
        )
        return stage is Stage.TURNING or bool(is_expiring)

    def _urgency_for(self, message: Tracked, urgency: Urgency) -> Urgency:
        public = self.public
        if message.state.wanted is None or message.state.is_removed:
            urgency = Urgency.DEADLINE
        if message.reader is None:
            return min(urgency, Urgency.REVEAL) if public.is_over else urgency
        if public.is_over:
            return urgency if urgency is Urgency.NEXT_TABLE else Urgency.RESULT
        shows_result = public.round and public.round.view.reveal
        return (
            Urgency.REVEAL if shows_result or message.reader.id not in public.players else urgency
        )

    def _build(self, message: Tracked, urgency: Urgency) -> Changed:
        public = self.public
        if self._has_served(message):
            return REMOVAL
        if message.reader is None:
            is_held = self._suspense.stage is Stage.HELD
            screen = (
                showdown_screen(public, table_words(public)) if is_held else table_screen(public)
            )
            return Changed(self._as_sent(screen, message), public.is_over and not is_held, urgency)
        player = public.players.get(message.reader.id)
        if not (player and player.person.discord_id) or message in self.private_hands.replaced:
            return REMOVAL
        if message.state.kind is MessageKind.LAST_CALL:
            return self._last_calls.build(message, player.person, urgency)
        return self._build_own(message, player.person, urgency)

    def _has_served(self, message: Tracked) -> bool:
        state, tournament = self.public.state, self.messages.update.tournament
        if tournament is None:
            # A lobby that people left, or let run out, leaves no message.
            is_told = state.ending and state.ending.is_the_houses
            return state.phase is TablePhase.CLOSED and not is_told
        if message.reader is None:
            # The champion's picture takes the final's place.
            return state.phase.is_over
        if (
            message.state.kind is MessageKind.DM
            and message.reader.id in self.private_hands.choosers
        ):
            return not message.state.id or state.phase.is_over
        seat = tournament.state.latest_seat(message.reader.id) if state.phase.is_over else None
        return bool(seat and seat.table != state.id.number)

    def _build_own(self, message: Tracked, reader: Person, urgency: Urgency) -> Changed:
        public, state, update = self.public, message.state, self.messages.update.for_reader(reader)
        if state.wanted and self._waits_for_the_table(message):
            return Changed(state.wanted, False, urgency)
        is_dm, is_held = state.kind is MessageKind.DM, self._suspense.stage is Stage.HELD
        if is_dm and reader.id in self.private_hands.choosers and not public.is_over:
            screen = playing_in_channel_screen(update)
        elif is_held and update.hand:
            screen = showdown_screen(public, Words(reader.language))
        else:
            picture = self._shared_picture() if is_dm or not self.messages.table else None
            if message is self._uploader and public.round:
                picture = reveal_picture(public.round, table_words(public))
            screen = own_screen(update, Setting(is_dm, picture, self._who_played_on(message)))
            screen = screen if self._draws_hands or _result_in(public) else screen.text_only()
        is_over = public.is_over and (update.tournament is None or update.tournament.is_over)
        return Changed(self._as_sent(screen, message), is_over and not is_held, urgency)

    def _as_sent(self, screen: Screen, message: Tracked) -> Screen:
        if not self._sync.has_pictures:
            screen = screen.text_only()
        # The next start can't edit a private message, so there the notice would stay.
        if self.public.is_stopped and message.state.kind is not MessageKind.PRIVATE:
            player = self.public.players.get(message.key.reader)
            words = Words(player.person.language) if player else table_words(self.public)
            screen = with_stop_notice(screen, words)
        return screen

    def _shared_picture(self) -> Picture | None:
        """The uploader's, by its address."""
        table = self._uploader.state if self._uploader and self._suspense.has_picture else None
        if table and table.upload and table.id != self._deleted_id and table.wanted:
            return (picture := table.wanted.picture) and replace(picture, url=table.upload.url)
        return None

    def _note_sighting(self, message: Tracked) -> None:
        """A round that our own failures keep from everybody waits, and is called off in the end."""
        round, state, reader = self.public.round, message.state, message.key.reader
        if self._sighting.was_seen or not round or self.public.is_over:
            return
        is_hand = reader in self.messages.update.hands and not message.key.last_call
        has_cards = is_hand or (reader == EVERYONE and round.view.phase.is_over)
        is_idle_dm = state.kind is MessageKind.DM and reader in self.private_hands.choosers
        is_shown = state.shown and (
            state.shown == next_screen(state) or has_choices_of(round.view.id, state.shown)
        )
        if state.failures or (state.is_refused and reader == EVERYONE):
            self._sighting = Sighting(failed_at=ceil(self._sync.clock.now()))
        elif has_cards and is_shown and not is_idle_dm:
            self._sighting = self._sighting._replace(was_seen=True)
        else:
            return
        self._sync.delivery_log.note_sighting(round.view.id, self._sighting)

    def _note_lasting_failures(self) -> None:
        """As a phase begins, since the next try may hang until after it has closed."""
        # A reveal has no countdown to change, so one that was refused is not tried again.
        is_reveal = self.public.state.phase is TablePhase.REVEAL
        for message in self.messages.all:
            is_failing = message.state.failures and not message.state.is_refused
            if is_failing or (is_reveal and message.state.is_refused and not message.reader):
                self._note_sighting(message)

    def _on_result(self, message: Tracked) -> None:
        self._note_sighting(message)
        if self.public.state.heat:
            self.reach.note(message)
        if message is self._uploader:
            self._share_result(message.state)
        self.private_hands.offer(message.key.reader)
        self._on_progress(self)

    def _share_result(self, table: LiveMessage) -> None:
        """Own messages show it once the uploader does, and follow its picture if that moves."""
        is_shown = table.shown == next_screen(table)
        has_turned = self._suspense.stage is Stage.TURNING and (is_shown or table.is_refused)
        if has_turned:
            self._suspense.open(has_picture=is_shown and table.upload is not None)
        url = picture.url if (picture := self._shared_picture()) else None
        if has_turned or (url != self._shared_url and self._suspense.has_picture):
            self._shared_url = url
            self.refresh(Urgency.REVEAL, unaffected=[EVERYONE])
            self.private_hands.offer()

    def _dms_that_should_notify(self, former: Update) -> list[Tracked]:
        """An edit notifies nobody, so whoever may have looked away gets their cards in a new DM."""
        hands = self.messages.update.hands if self.public.state.phase is TablePhase.PLAYING else ()
        # A heat has only just sent each a new one.
        are_new = not self.public.state.heat
        looked_away = {
            id for id in hands if self._was_paused or (are_new and id not in former.hands)
        }
        readers = looked_away - self.private_hands.choosers
        return [dm for dm in self.messages.find(MessageKind.DM) if dm.key.reader in readers]

    def _table_to_move(self) -> list[Tracked]:
        self._moved_at = self._sync.clock.now()
        return self.messages.find(MessageKind.TABLE)

    def _show_next_table(self) -> None:
        for message in self.messages.all:
            shown = self._played_on.get(message)
            if message.reader and self._who_played_on(message) != shown:
                self._sync.mark_dirty(message, self._urgency_for(message, Urgency.NEXT_TABLE))

    def _who_played_on(self, message: Tracked) -> str | None:
        lobby, state = self._next, message.state
        if lobby is None or lobby.public.state.phase is TablePhase.CLOSED:
            self._played_on.pop(message, None)
        elif message.key.reader in lobby.public.players:
            # They already joined: skip the notice, unless it would take an edit to remove it.
            if message.rebuild_timer or not (state.is_sending or state.shown == state.wanted):
                self._played_on.pop(message, None)
        elif lobby.public.state.phase is TablePhase.LOBBY:
            first = Contestant(lobby.public.state.entrants[0].person)
            self._played_on[message] = table_parts.shown_names(lobby.public, Words())[first]
        return self._played_on.get(message)

    def _tell_previous(self) -> None:
        if self._previous and self._previous._next is self:
            self._previous._show_next_table()
        if self.public.state.phase is not TablePhase.LOBBY:
            self._previous = None


def _result_in(table: PublicTable) -> object:
    """What tells one result from another. None while there is none to show."""
    view = table.round.view if table.round else None
    return "score card" if table.score_card else view.id if view and view.reveal else None


def _stage_of(public: PublicTournament) -> object:
    state = public.state
    return state.heat, state.stage is tournament.Stage.PAUSED, public.is_over


def _clock_of(table: PublicTable) -> object:
    return table.expiry, table.is_stopped


def _extent_of_change(former: Update, update: Update) -> tuple[Urgency, set[int]]:
    """For a change within a phase: how urgent it is, and whose own messages it leaves alone."""
    before, state, round = former.public.state, update.public.state, update.public.round
    if round and state.phase is TablePhase.PLAYING and state.version == before.version:
        as_they_were = {
            person
            for person, hand in update.hands.items()
            if (was := former.hands.get(person))
            if (hand.bid, hand.multiplier) == (was.bid, was.multiplier)
            if hand.seat.is_undecided == was.seat.is_undecided
        }
        urgency = Urgency.SHOWN if round.view.phase is Phase.SHOWING else Urgency.PROGRESS
        return urgency, as_they_were
    seats_before, seats = ([(e.person, e.status) for e in s.entrants] for s in (before, state))
    if state.phase is not TablePhase.REVEAL or seats != seats_before:
        return Urgency.SEATING, set()
    # Somebody has pressed Next, unless it was only published again.
    unchanged = (each.person for each in state.entrants if each in before.entrants)
    return Urgency.PROGRESS, set(unchanged) if state.version != before.version else set()
