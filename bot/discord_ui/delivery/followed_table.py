"""The messages that follow one table. A single round and a match each say what theirs show."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from bot.casino.dealer import Timer
from bot.casino.tables.updates import MatchUpdate, PublicRound, RoundUpdate, SeatUpdate, Update
from bot.discord_ui.delivery.live_message import (
    Answer,
    Changed,
    LiveMessage,
    MessageKind,
    Move,
    Token,
    Urgency,
)
from bot.discord_ui.delivery.message_sync import MessageSync, Tracked
from bot.discord_ui.delivery.message_transitions import is_news, next_screen
from bot.discord_ui.screens.hand import TableLink
from bot.discord_ui.screens.in_words import for_a_dm, without_pictures
from bot.discord_ui.screens.last_call import last_call_screen, last_call_seconds
from bot.discord_ui.screens.markup import message_url
from bot.discord_ui.screens.notices import with_stop_notice
from bot.discord_ui.screens.parts import Picture, Screen
from bot.discord_ui.screens.round_parts import table_words
from bot.locales.words import Words
from bot.round.phases import Phase
from bot.store.community.people import Person
from bot.store.schema import EVERYONE
from bot.store.tables.messages import MessageKey, MessageLocation

U = TypeVar("U", RoundUpdate, MatchUpdate)
REMOVAL = Changed(None, True, Urgency.REVEAL)
_MOST_PRIVATE_MESSAGES = 2


@dataclass(frozen=True, slots=True)
class Click:
    discord_id: int
    kind: MessageKind
    channel_id: int
    message_id: int | None
    """The message that was clicked, or None if the answer is to be a new one."""
    token: Token | None


class FollowedTable(ABC, Generic[U]):
    def __init__(
        self,
        update: U,
        sync: MessageSync,
        server_name: str,
        on_progress: Callable[["FollowedTable[Any]"], None],
    ) -> None:
        self.update: U = update
        self.messages: list[Tracked] = []
        self._sync = sync
        self._server_name = server_name
        self._on_progress = on_progress
        self._seat_tokens: dict[int, Token] = {}
        self._table_link: TableLink | None = None
        self._last_call_timer: Timer | None = None
        self._is_table_deleted = False

    @property
    def table(self) -> LiveMessage | None:
        return next((each.state for each in self._find(MessageKind.TABLE, EVERYONE)), None)

    @property
    def is_finished(self) -> bool:
        is_busy = any(each.state.is_pending or each.state.is_sending for each in self.messages)
        return self.update.public.is_over and not is_busy

    def show(self, update: U, click: Click | None, is_buried: bool) -> asyncio.Task[None] | None:
        """Returns the task that answers the click, if one does."""
        former, is_first = self.update, not self.messages
        self.update = update
        for key, location in update.pending.items():
            # An earlier process may have sent an pending message, and never recorded it.
            self._track_pending(key, location, may_exist=is_first and not update.is_new)
        is_new_clock = is_first or _clock_of(update) != _clock_of(former)
        if is_new_clock:
            self._time_last_calls()
        return self._show_change(former, click, is_buried, is_new_clock)

    def refresh(
        self,
        urgency: Urgency,
        click: Click | None = None,
        moving: Collection[Tracked] = (),
        unaffected: Collection[int] = (),
    ) -> asyncio.Task[None] | None:
        clicked, answer = click and self._clicked_message(click), None
        # The table goes first, as the others link to it and show its picture.
        for message in sorted(self.messages, key=lambda each: each.reader is not None):
            if message.key.reader in unaffected and message is not clicked and message.state.wanted:
                continue
            change = self._change_for(message, urgency)
            if message in moving:
                change = replace(change, should_move=True)
            if click and message is clicked:
                change = replace(change, clicked_id=click.message_id, token=click.token)
                answer = self._sync.handle(message, change)
            elif change.should_move or is_news(message.state, change):
                self._sync.handle(message, change)
        self._offer_cards_in_channel()
        self._on_progress(self)
        return answer

    def note_deletion(self, message_id: int) -> None:
        """A picture goes with its message, so the results do without it."""
        if self.table and self.table.id == message_id:
            self._is_table_deleted = True
            self.refresh(Urgency.RESULT, unaffected=[EVERYONE])

    def keep_seat_token(self, discord_id: int, token: Token, is_from_choice: bool) -> None:
        """From a click in the channel, to show them their cards there if need be."""
        if person := self.update.public.person_of(discord_id):
            self._seat_tokens[person] = token
            self._offer_cards_in_channel()

    def forget(self) -> None:
        self.messages = []

    @property
    @abstractmethod
    def _round(self) -> PublicRound | None: ...

    @property
    @abstractmethod
    def _commitment(self) -> str: ...

    @abstractmethod
    def _show_change(
        self, former: U, click: Click | None, is_buried: bool, is_new_clock: bool
    ) -> asyncio.Task[None] | None:
        """Decide what moves and how urgent the change is, and `refresh`."""

    @abstractmethod
    def _table_screen(self) -> Screen | None:
        """None for a table that closed undealt, whose messages all go."""

    @abstractmethod
    def _own_screen(self, message: Tracked, reader: Person, link: TableLink) -> Screen | None: ...

    @abstractmethod
    def _offer_cards_in_channel(self) -> None: ...

    @property
    def _are_hands_out(self) -> bool:
        phase = self._round.view.phase if self._round else Phase.LOBBY
        return phase.has_choices or phase is Phase.SHOWING

    @property
    def _urgency_of_a_choice(self) -> Urgency:
        is_showing = self._round and self._round.view.phase is Phase.SHOWING
        return Urgency.SHOWN if is_showing else Urgency.PROGRESS

    def _find(self, kind: MessageKind, reader: int | None = None) -> list[Tracked]:
        return [m for m in self.messages if m.state.kind is kind and reader in (None, m.key.reader)]

    def _track_pending(self, key: MessageKey, where: MessageLocation, may_exist: bool) -> None:
        public = self.update.public
        for known in self.messages:
            if known.key == key and known.state.kind is not MessageKind.PRIVATE:
                if known.state.is_refused and not known.state.is_pending:
                    # Each deal of a match calls for it anew, but closed DMs are asked only once.
                    self._sync.delivery_log.note(key, None, may_wait=True)
                return
        player = public.players.get(key.reader)
        reader = player.person if player else Person(key.reader, None)
        kind = (
            MessageKind.LAST_CALL
            if key.last_call
            else MessageKind.DM
            if key.reader
            else MessageKind.TABLE
        )
        channel_id = reader.dm_channel_id if key.reader else public.channel_id
        state = LiveMessage(
            kind, where.channel_id or channel_id, where.message_id, may_exist=may_exist
        )
        if where.former_id:
            move = None if where.message_id else Move.POSTING
            state = state._replace(
                former_id=where.former_id, replaced_ids=(where.former_id,), move=move
            )
        self._track(reader if key.reader else None, state, key.last_call)

    def _track(self, reader: Person | None, state: LiveMessage, last_call: str = "") -> Tracked:
        public, reader_id = self.update.public, reader.id if reader else EVERYONE
        key = MessageKey(public.table.subject, reader_id, public.server_id, last_call)
        message = Tracked(key, reader, public.channel_id, self._commitment, state, self._on_result)
        self.messages.append(message)
        return message

    def _start(self, reader: Person, state: LiveMessage, last_call: str = "") -> None:
        message = self._track(reader, state, last_call)
        self._sync.handle(message, self._change_for(message, Urgency.DEADLINE))

    def _clicked_message(self, click: Click) -> Tracked | None:
        for message in self.messages:
            if click.message_id and message.state.id == click.message_id:
                return message
        public, reader = self.update.public, None
        if click.kind is MessageKind.TABLE:
            if click.channel_id != public.channel_id:
                return None
        elif person := public.person_of(click.discord_id):
            reader = public.players[person].person
        else:
            return None
        others = self._find(click.kind, reader.id if reader else EVERYONE)
        if click.kind is not MessageKind.PRIVATE and others:
            # A click on another copy is the known message's to deal with.
            return others[0] if click.message_id or _can_be_the_answer(others[0], click) else None
        if len(others) > _MOST_PRIVATE_MESSAGES - 1:
            self.messages.remove(others[0])
        was_delivered = (
            click.kind is MessageKind.TABLE and public.is_over and bool(click.message_id)
        )
        state = LiveMessage(click.kind, click.channel_id, skips_blank=was_delivered)
        return self._track(reader, state)

    def _change_for(self, message: Tracked, urgency: Urgency) -> Changed:
        public, state = self.update.public, message.state
        if state.wanted is None or state.is_removed:
            urgency = Urgency.DEADLINE
        shows_result = bool(self._round and self._round.view.reveal)
        if message.reader is None:
            screen = self._as_sent(self._table_screen(), message)
            urgency = min(urgency, Urgency.REVEAL) if public.is_over else urgency
            return Changed(screen, public.is_over, urgency) if screen else REMOVAL
        player = public.players.get(message.reader.id)
        if player is None:
            return REMOVAL
        if state.kind is MessageKind.LAST_CALL:
            return self._last_call_change(message, player.person, urgency)

        link = self._table_link = self._link_to_table()
        awaits_picture = link.picture is not None and link.picture.url is None
        # A blank in a message that is pending no longer could outlive a kill.
        if awaits_picture and state.is_final and not state.is_removed:
            link, awaits_picture = replace(link, picture=None), False
        if state.kind is MessageKind.PRIVATE:
            link, awaits_picture = TableLink("", link.url, None), False
        elif shows_result and not self._sync.has_pictures:
            drawn = (table := self._table_screen()) and table.picture
            link = replace(link, picture=for_a_dm(drawn) if drawn else None)
        screen = self._as_sent(self._own_screen(message, player.person, link), message)
        if public.is_over:
            urgency = urgency if urgency is Urgency.NEXT_TABLE else Urgency.RESULT
        elif shows_result:
            urgency = Urgency.REVEAL
        return (
            Changed(screen, public.is_over and not awaits_picture, urgency) if screen else REMOVAL
        )

    def _as_sent(self, screen: Screen | None, message: Tracked) -> Screen | None:
        public = self.update.public
        if screen and not self._sync.has_pictures:
            screen = without_pictures(screen)
        # The next start can't edit a private message, so there the notice would stay.
        if screen and public.is_stopped and message.state.kind is not MessageKind.PRIVATE:
            player = public.players.get(message.key.reader)
            words = Words(player.person.language) if player else table_words(public)
            screen = with_stop_notice(screen, words)
        return screen

    def _link_to_table(self) -> TableLink:
        public, table = self.update.public, None if self._is_table_deleted else self.table
        # While it moves, a link to the channel leads to the bottom, where it is going.
        url = message_url(public.server_id, public.channel_id, table.id if table else None)
        return TableLink(self._server_name, url, _shared_picture(table) if table else None)

    def _on_result(self, message: Tracked) -> None:
        if message.reader is None and self._link_to_table() != self._table_link:
            self._on_new_link(message)
        self._offer_cards_in_channel()
        self._on_progress(self)

    def _on_new_link(self, table: Tracked) -> None:
        # Under load, a result's picture waits to share an edit with news of the next table.
        can_wait = self._sync.limiter.is_loaded and table.state.upload is not None
        self.refresh(Urgency.NEXT_TABLE if can_wait else Urgency.PROGRESS, unaffected=[EVERYONE])

    def _with_the_same_choices(self, former: U) -> set[int]:
        """Within a phase, one person's choice changes nothing in another's own message."""
        return {
            person
            for person, hand in self.update.hands.items()
            if (before := former.hands.get(person))
            if (hand.bid, hand.multiplier) == (before.bid, before.multiplier)
            if hand.seat.is_undecided == before.seat.is_undecided
        }

    def _time_last_calls(self) -> None:
        if self._last_call_timer:
            self._last_call_timer.cancel()
        round, clock = self._round, self._sync.clock
        if round and round.view.phase.has_choices and round.view.deadline > clock.now():
            seconds = max(_last_call_at(round) - clock.now(), 0)
            self._last_call_timer = clock.call_later(seconds, lambda: self._make_last_calls(round))

    def _make_last_calls(self, round: PublicRound) -> None:
        name = _last_call_name(round)
        for id, hand in self.update.hands.items():
            person = round.players[id].person
            if not (hand.seat.is_undecided and person.wants_last_calls):
                continue
            if earlier := [
                m for m in self._find(MessageKind.LAST_CALL, id) if m.key.last_call == name
            ]:
                self._sync.handle(earlier[0], self._change_for(earlier[0], Urgency.DEADLINE))
            else:
                self._start(
                    person, LiveMessage(MessageKind.LAST_CALL, self._channel_of_play(id)), name
                )

    def _last_call_change(self, message: Tracked, reader: Person, urgency: Urgency) -> Changed:
        round, hand = self._round, self.update.hands.get(reader.id)
        if not (round and hand and hand.seat.is_undecided):
            return REMOVAL
        # After an outage the clock starts again, and the call would be untrue.
        is_due = _last_call_at(round) <= self._sync.clock.now() + 1
        if not (is_due and message.key.last_call == _last_call_name(round)):
            return REMOVAL
        is_in_channel = message.state.channel_id == round.channel_id
        screen = last_call_screen(SeatUpdate(round, reader, hand), is_in_channel)
        return Changed(message.state.wanted or screen, False, urgency)

    def _channel_of_play(self, person: int) -> int:
        has_private = any(
            not each.state.is_removed for each in self._find(MessageKind.PRIVATE, person)
        )
        dms = () if has_private else self._find(MessageKind.DM, person)
        open_dms = (dm.state.channel_id for dm in dms if not dm.state.is_refused)
        return next(open_dms, None) or self.update.public.channel_id


def _clock_of(update: Update) -> object:
    return update.public.expiry, update.public.is_stopped


def _last_call_at(round: PublicRound) -> float:
    return round.view.deadline - last_call_seconds(round.view)


def _last_call_name(round: PublicRound) -> str:
    view = round.view
    return f"{view.phase} {view.in_match.number}" if view.in_match else view.phase.value


def _can_be_the_answer(message: Tracked, click: Click) -> bool:
    """Whether it has yet to be posted, and the click's first response can post it."""
    state = message.state
    is_unposted = not (state.id or state.is_sending) and (state.wanted is None or state.is_removed)
    return is_unposted and click.token is not None and click.token.answer is Answer.DUE


def _shared_picture(table: LiveMessage) -> Picture | None:
    """The table's picture for other messages: by its address, or a blank while it is on its way."""
    screen = next_screen(table)
    if not (screen and screen.picture and table.wanted and (picture := table.wanted.picture)):
        return None
    picture = replace(picture, in_words="")
    if table.upload and table.upload.subject == picture.subject:
        return replace(picture, url=table.upload.url)
    return None if table.failures or table.is_refused else picture.as_blank()
