"""The messages that follow one round, and what each should show now."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace

from bot.casino.dealer import Timer
from bot.casino.updates import PublicUpdate, RoundUpdate
from bot.discord_ui.delivery.live_message import (
    Answer,
    Changed,
    Kind,
    LiveMessage,
    Move,
    Token,
    Urgency,
)
from bot.discord_ui.delivery.message_sync import MessageSync, Tracked
from bot.discord_ui.delivery.message_transitions import is_news, next_screen
from bot.discord_ui.screens.hand import NextTable, TableLink, hand_screen
from bot.discord_ui.screens.last_call import last_call_screen, last_call_seconds
from bot.discord_ui.screens.markup import message_url
from bot.discord_ui.screens.parts import Picture
from bot.discord_ui.screens.round_parts import opener_name
from bot.discord_ui.screens.table import table_screen
from bot.store.messages import MessageKey, Whereabouts, subject_of_round
from bot.store.people import Person
from bot.store.schema import EVERYONE
from bot.table.terms import Phase
from bot.table.views import SeatView

_MOST_PRIVATE_MESSAGES = 2


@dataclass(frozen=True, slots=True)
class Click:
    discord_id: int
    kind: Kind
    channel_id: int
    message_id: int | None
    """The message that was clicked, or None if the answer is to be a new one."""
    token: Token | None


class FollowedRound:
    def __init__(
        self,
        update: RoundUpdate,
        sync: MessageSync,
        server_name: str,
        on_progress: Callable[["FollowedRound"], None],
    ) -> None:
        self.update = update
        self.messages: list[Tracked] = []
        self.previous: FollowedRound | None = None
        self.next: FollowedRound | None = None
        """The lobby that somebody's Play again led to."""
        self._sync = sync
        self._server_name = server_name
        self._on_progress = on_progress
        self._seat_tokens: dict[int, Token] = {}
        self._table_link: TableLink | None = None
        self._next_tables: dict[Tracked, NextTable | None] = {}
        self._last_call_timer: Timer | None = None
        self._is_table_deleted = False

    @property
    def public(self) -> PublicUpdate:
        return self.update.public

    @property
    def table(self) -> LiveMessage | None:
        return next((each.state for each in self._find(Kind.TABLE, EVERYONE)), None)

    @property
    def is_finished(self) -> bool:
        is_busy = any(each.state.is_owed or each.state.is_sending for each in self.messages)
        return self.public.view.phase.is_over and not is_busy

    def show(
        self, update: RoundUpdate, click: Click | None, is_buried: bool
    ) -> asyncio.Task[None] | None:
        """Returns the task that answers the click, if one does."""
        former, view, is_first = self.public.view, update.public.view, not self.messages
        former_hands, self.update = self.update.hands, update
        for key, whereabouts in update.owed.items():
            # An earlier process may have sent an owed message, and never recorded it.
            self._owe(key, whereabouts, may_exist=is_first and not update.is_new)
        is_new_phase, moving = view.phase is not former.phase, set()
        if is_new_phase and is_buried and view.phase in (Phase.BIDDING, Phase.SETTLED):
            moving.add(Kind.TABLE)
        if is_new_phase and view.phase is Phase.BIDDING:
            # A seat taken from a DM has a message already, and an edit would notify nobody.
            moving.add(Kind.DM)
        is_new_clock = is_first or is_new_phase or view.deadline != former.deadline
        if is_new_clock:
            self._time_last_calls()
        minor = Urgency.SEATING if view.phase is Phase.LOBBY else Urgency.PROGRESS
        # Within a phase, one person's choice changes nothing in another's own message.
        is_quiet = not is_new_clock and view.phase is not Phase.LOBBY
        unaffected = _with_the_same_choices(former_hands, update.hands) if is_quiet else set()
        answer = self.refresh(
            Urgency.DEADLINE if is_new_clock else minor, click, moving, unaffected
        )
        self._tell_previous()
        return answer

    def refresh(
        self,
        urgency: Urgency,
        click: Click | None = None,
        moving: Collection[Kind] = (),
        unaffected: Collection[int] = (),
    ) -> asyncio.Task[None] | None:
        clicked, answer = click and self._clicked_message(click), None
        # The table goes first, as the others link to it and show its picture.
        for message in sorted(self.messages, key=lambda each: each.reader is not None):
            if message.key.reader in unaffected and message is not clicked and message.state.wanted:
                continue
            change = self._change_for(message, urgency)
            if message.state.kind in moving:
                change = replace(change, should_move=True)
            if click and message is clicked:
                change = replace(change, clicked_id=click.message_id, token=click.token)
                answer = self._sync.handle(message, change)
            elif is_news(message.state, change):
                self._sync.handle(message, change)
        self._offer_cards_in_channel()
        self._on_progress(self)
        return answer

    def show_next_table(self) -> None:
        for message in self.messages:
            shown = self._next_tables.get(message)
            if message.reader and self._next_table_for(message) != shown:
                self._sync.handle(message, self._change_for(message, Urgency.NEXT_TABLE))

    def note_deletion(self, message_id: int) -> None:
        """A reveal's picture goes with its message, so the results do without it."""
        if self.table and self.table.id == message_id:
            self._is_table_deleted = True
            self.refresh(Urgency.RESULT, unaffected=[EVERYONE])

    def keep_seat_token(self, discord_id: int, token: Token) -> None:
        """From a click in the channel, to show them their cards there if need be."""
        if person := self.public.person_of(discord_id):
            self._seat_tokens[person] = token
            self._offer_cards_in_channel()

    def _find(self, kind: Kind, reader: int) -> list[Tracked]:
        return [m for m in self.messages if m.state.kind is kind and m.key.reader == reader]

    def _owe(self, key: MessageKey, where: Whereabouts, may_exist: bool) -> None:
        if any(each.key == key and each.state.kind is not Kind.PRIVATE for each in self.messages):
            return
        player = self.public.players.get(key.reader)
        reader = player.person if player else Person(key.reader, None)
        kind = Kind.LAST_CALL if key.last_call else Kind.DM if key.reader else Kind.TABLE
        channel_id = reader.dm_channel_id if key.reader else self.public.channel_id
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
        public, reader_id = self.public, reader.id if reader else EVERYONE
        key = MessageKey(subject_of_round(public.view.id), reader_id, public.server_id, last_call)
        message = Tracked(
            key, reader, public.channel_id, public.view.commitment, state, self._on_outcome
        )
        self.messages.append(message)
        return message

    def _clicked_message(self, click: Click) -> Tracked | None:
        for message in self.messages:
            if click.message_id and message.state.id == click.message_id:
                return message
        reader = None
        if click.kind is Kind.TABLE:
            if click.channel_id != self.public.channel_id:
                return None
        elif person := self.public.person_of(click.discord_id):
            reader = self.public.players[person].person
        else:
            return None
        others = self._find(click.kind, reader.id if reader else EVERYONE)
        if click.kind is not Kind.PRIVATE and others:
            # A click on another copy is the known message's to deal with.
            return others[0] if click.message_id or _can_be_the_answer(others[0], click) else None
        if len(others) == _MOST_PRIVATE_MESSAGES:
            self.messages.remove(others[0])
        return self._track(reader, LiveMessage(click.kind, click.channel_id))

    def _change_for(self, message: Tracked, urgency: Urgency) -> Changed:
        public, state, reader = self.public, message.state, message.reader
        view = public.view
        if state.wanted is None or state.is_removed:
            urgency = Urgency.DEADLINE
        if view.phase is Phase.CLOSED or (reader and reader.id not in public.players):
            return Changed(None, True, Urgency.REVEAL)
        if reader is None:
            is_over = view.phase.is_over
            return Changed(table_screen(public), is_over, Urgency.REVEAL if is_over else urgency)
        update = self.update.for_seat(reader)
        if state.kind is Kind.LAST_CALL:
            is_undecided = update.hand and update.hand.seat.is_undecided
            # After an outage the clock starts again, and the call would be untrue.
            is_due = self._last_call_at() <= self._sync.clock.now() + 1
            if not (view.phase == message.key.last_call and is_undecided and is_due):
                return Changed(None, True, Urgency.REVEAL)
            in_channel = state.channel_id == public.channel_id
            return Changed(state.wanted or last_call_screen(update, in_channel), False, urgency)

        link = self._table_link = self._link_to_table()
        awaits_picture = link.picture is not None and link.picture.url is None
        # A blank in a message that is owed no longer could outlive a kill.
        if awaits_picture and state.is_final:
            link, awaits_picture = replace(link, picture=None), False
        if state.kind is Kind.PRIVATE:
            link, awaits_picture = TableLink("", link.url, None), False
        screen = hand_screen(update, link, self._next_table_for(message))
        if view.phase.is_over and urgency is not Urgency.NEXT_TABLE:
            urgency = Urgency.RESULT
        return Changed(screen, view.phase.is_over and not awaits_picture, urgency)

    def _link_to_table(self) -> TableLink:
        public, table = self.public, None if self._is_table_deleted else self.table
        # While it moves, a link to the channel leads to the bottom, where it is going.
        url = message_url(public.server_id, public.channel_id, table.id if table else None)
        return TableLink(self._server_name, url, _shared_picture(table) if table else None)

    def _next_table_for(self, message: Tracked) -> NextTable | None:
        lobby, state = self.next, message.state
        if lobby is None or lobby.public.view.phase is Phase.CLOSED:
            self._next_tables.pop(message, None)
        elif message.key.reader in lobby.public.players:
            # Having joined, they need no telling, nor an edit that takes the telling back.
            if not (state.is_sending or state.shown == state.wanted):
                self._next_tables.pop(message, None)
        elif lobby.public.view.phase is Phase.LOBBY or message in self._next_tables:
            name = opener_name(lobby.public)
            self._next_tables[message] = NextTable(name, lobby._link_to_table().url)
        return self._next_tables.get(message)

    def _tell_previous(self) -> None:
        if self.previous and self.previous.next is self:
            self.previous.show_next_table()
        if self.public.view.phase is not Phase.LOBBY and self.table and self.table.id:
            self.previous = None

    def _on_outcome(self, message: Tracked) -> None:
        if message.reader is None and self._link_to_table() != self._table_link:
            # Under load, a result's picture waits to share an edit with news of the next table.
            can_wait = self._sync.limiter.is_loaded and message.state.upload is not None
            self.refresh(
                Urgency.NEXT_TABLE if can_wait else Urgency.PROGRESS, unaffected=[EVERYONE]
            )
            self._tell_previous()
        self._offer_cards_in_channel()
        self._on_progress(self)

    def _offer_cards_in_channel(self) -> None:
        """To each player who asked for that, or whose DMs have turned out to be closed."""
        if self.public.view.phase not in (Phase.BIDDING, Phase.MULTIPLYING):
            return
        for id in self._seat_tokens.keys() & self.public.players.keys():
            person, dms = self.public.players[id].person, self._find(Kind.DM, id)
            if not person.wants_dm or any(dm.state.is_refused for dm in dms):
                token = self._seat_tokens.pop(id)
                if not self._find(Kind.PRIVATE, id):
                    self._start(
                        person, LiveMessage(Kind.PRIVATE, self.public.channel_id, token=token)
                    )

    def _time_last_calls(self) -> None:
        if self._last_call_timer:
            self._last_call_timer.cancel()
        view, clock = self.public.view, self._sync.clock
        if view.phase in (Phase.BIDDING, Phase.MULTIPLYING) and view.deadline > clock.now():
            seconds = max(self._last_call_at() - clock.now(), 0)
            self._last_call_timer = clock.call_later(seconds, self._make_last_calls)

    def _last_call_at(self) -> float:
        view = self.public.view
        return view.deadline - (0 if view.phase.is_over else last_call_seconds(view))

    def _make_last_calls(self) -> None:
        phase = self.public.view.phase
        for id, hand in self.update.hands.items():
            person = self.public.players[id].person
            if not (hand.seat.is_undecided and person.wants_last_calls):
                continue
            if earlier := [m for m in self._find(Kind.LAST_CALL, id) if m.key.last_call == phase]:
                self._sync.handle(earlier[0], self._change_for(earlier[0], Urgency.DEADLINE))
            else:
                state = LiveMessage(Kind.LAST_CALL, self._channel_of_play(id))
                self._start(person, state, phase.value)

    def _channel_of_play(self, person: int) -> int:
        dms = () if self._find(Kind.PRIVATE, person) else self._find(Kind.DM, person)
        open_dms = (dm.state.channel_id for dm in dms if not dm.state.is_refused)
        return next(open_dms, None) or self.public.channel_id

    def _start(self, reader: Person, state: LiveMessage, last_call: str = "") -> None:
        message = self._track(reader, state, last_call)
        self._sync.handle(message, self._change_for(message, Urgency.DEADLINE))


def _can_be_the_answer(message: Tracked, click: Click) -> bool:
    """Whether it has yet to be posted, and the click's first response can post it."""
    state = message.state
    is_unposted = not (state.id or state.is_sending) and (state.wanted is None or state.is_removed)
    return is_unposted and click.token is not None and click.token.answer is Answer.DUE


def _with_the_same_choices(
    before: Mapping[int, SeatView], after: Mapping[int, SeatView]
) -> set[int]:
    return {
        person
        for person, hand in after.items()
        if (hand.bid, hand.multiplier) == (before[person].bid, before[person].multiplier)
    }


def _shared_picture(table: LiveMessage) -> Picture | None:
    """The table's picture for other messages: by its address, or a blank while it is on its way."""
    screen = next_screen(table)
    if not (screen and screen.picture and table.wanted and (picture := table.wanted.picture)):
        return None
    if table.upload and table.upload.subject == picture.subject:
        return replace(picture, url=table.upload.url)
    return None if table.failures or table.is_refused else picture.as_blank()
