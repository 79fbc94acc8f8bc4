"""Which messages follow a round, and what each should show now."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from bot.casino.updates import RoundUpdate
from bot.discord_ui.delivery.live_message import Answer, Changed, Kind, LiveMessage, Token, Urgency
from bot.discord_ui.delivery.message_sync import MessageSync, Tracked
from bot.discord_ui.delivery.transitions import next_screen
from bot.discord_ui.screens.hand import TableLink, hand_screen
from bot.discord_ui.screens.parts import Picture
from bot.discord_ui.screens.table import table_screen
from bot.store.messages import MessageKey, subject_of_round
from bot.store.people import Person
from bot.store.schema import EVERYONE
from bot.table.terms import Phase

# A finished round is remembered for a while, for the clicks that were already on their way.
REMEMBERED_SECONDS = 60
MOST_REMEMBERED = 200
_MOST_PRIVATE_MESSAGES = 2


@dataclass(frozen=True, slots=True)
class Click:
    discord_id: int
    kind: Kind
    channel_id: int
    message_id: int | None
    """The message that was clicked, or None if the answer is to be a new one."""
    token: Token | None


@dataclass(eq=False, slots=True)
class _Round:
    update: RoundUpdate
    messages: list[Tracked] = field(default_factory=list)
    seat_tokens: dict[int, Token] = field(default_factory=dict)
    """From each person's click in the channel, to show them their cards there if need be."""
    table_link: TableLink | None = None

    def find(self, kind: Kind, reader: int) -> list[Tracked]:
        return [m for m in self.messages if m.state.kind is kind and m.key.reader == reader]


class RoundMessages:
    def __init__(self, sync: MessageSync, name_of_server: Callable[[int], str]) -> None:
        self._sync = sync
        self._name_of_server = name_of_server
        self._rounds: dict[int, _Round] = {}
        self._finished_at: dict[int, float] = {}

    def publish(self, update: RoundUpdate, click: Click | None = None) -> asyncio.Task[None] | None:
        """Show a committed change. Returns the task that answers its click, if one does."""
        view = update.public.view
        # An earlier process may have sent an owed message, and never recorded it.
        may_exist = not (update.is_new or view.id in self._rounds)
        round = self._rounds.setdefault(view.id, _Round(update))
        former, round.update = round.update.public.view, update
        for reader, message_id in update.owed.items():
            self._owe(round, reader, message_id, may_exist)
        is_new_clock = (view.phase, view.deadline) != (former.phase, former.deadline)
        minor = Urgency.SEATING if view.phase is Phase.LOBBY else Urgency.PROGRESS
        answer = self._refresh(round, Urgency.DEADLINE if is_new_clock else minor, click)
        self._forget_old_rounds()
        return answer

    def follow(self, round_id: int, click: Click) -> None:
        """For a click that was answered in some other way. Its token can still edit."""
        if round := self._rounds.get(round_id):
            self._refresh(round, Urgency.DEADLINE, click)

    def keep_seat_token(self, round_id: int, discord_id: int, token: Token) -> None:
        round = self._rounds.get(round_id)
        if round and (person := round.update.public.person_of(discord_id)):
            round.seat_tokens[person] = token
            self._offer_cards_in_channel(round)

    def is_following(self, round_id: int, message_id: int) -> bool:
        messages = self._rounds[round_id].messages if round_id in self._rounds else ()
        states = (each.state for each in messages)
        return any(s.id == message_id and not (s.failures or s.is_refused) for s in states)

    async def close(self) -> None:
        await self._sync.close()

    def _owe(self, round: _Round, reader: int, message_id: int | None, may_exist: bool) -> None:
        public = round.update.public
        kind = Kind.TABLE if reader == EVERYONE else Kind.DM
        if round.find(kind, reader):
            return
        person = public.players[reader].person if reader in public.players else None
        if kind is Kind.DM and person is None:
            self._sync.delivery_log.note(_key(round, reader), None)
            return
        channel_id = person.dm_channel_id if person else public.channel_id
        state = LiveMessage(kind, channel_id, message_id, may_exist=may_exist)
        self._track(round, person, state)

    def _track(self, round: _Round, reader: Person | None, state: LiveMessage) -> Tracked:
        public, key = round.update.public, _key(round, reader.id if reader else EVERYONE)
        on_outcome = partial(self._on_outcome, round)
        message = Tracked(key, reader, public.channel_id, public.view.commitment, state, on_outcome)
        round.messages.append(message)
        return message

    def _clicked_message(self, round: _Round, click: Click) -> Tracked | None:
        public = round.update.public
        for message in round.messages:
            if click.message_id and message.state.id == click.message_id:
                return message
        person_id = public.person_of(click.discord_id)
        if click.kind is not Kind.DM and click.channel_id != public.channel_id:
            return None
        if click.kind is Kind.TABLE:
            reader = None
        elif person_id:
            reader = public.players[person_id].person
        else:
            return None
        others = round.find(click.kind, reader.id if reader else EVERYONE)
        if click.kind is Kind.PRIVATE:
            for oldest in others[: 1 - _MOST_PRIVATE_MESSAGES]:
                round.messages.remove(oldest)
        elif others and (click.message_id or others[0].state.wanted is None):
            return others[0]
        elif others and click.token and click.token.answer is Answer.DUE:
            round.messages.remove(others[0])
        elif others:
            return None
        return self._track(round, reader, LiveMessage(click.kind, click.channel_id))

    def _refresh(
        self, round: _Round, urgency: Urgency, click: Click | None = None
    ) -> asyncio.Task[None] | None:
        clicked, answer = click and self._clicked_message(round, click), None
        # The table goes first, as the others link to it and show its picture.
        for message in sorted(round.messages, key=lambda each: each.reader is not None):
            change = self._change_for(round, message, urgency)
            if click and message is clicked:
                change = replace(change, clicked_id=click.message_id, token=click.token)
                answer = self._sync.handle(message, change)
            elif (change.screen, change.is_final) != (message.state.wanted, message.state.is_final):
                self._sync.handle(message, change)
        self._offer_cards_in_channel(round)
        self._note_if_finished(round)
        return answer

    def _change_for(self, round: _Round, message: Tracked, urgency: Urgency) -> Changed:
        public, is_over = round.update.public, round.update.public.view.phase.is_over
        if message.state.wanted is None:
            urgency = Urgency.DEADLINE
        if message.reader is None:
            return Changed(table_screen(public), is_over, Urgency.REVEAL if is_over else urgency)
        round.table_link = link = self._table_link(round)
        awaits_picture = link.picture is not None and link.picture.url is None
        if awaits_picture and message.state.is_final:
            # It is owed no longer, so a blank could outlive a kill.
            link, awaits_picture = replace(link, picture=None), False
        screen = hand_screen(round.update.for_seat(message.reader), link)
        is_final = (is_over and not awaits_picture) or message.reader.id not in public.players
        return Changed(screen, is_final, Urgency.RESULT if is_over else urgency)

    def _table_link(self, round: _Round) -> TableLink:
        public = round.update.public
        table = next((each.state for each in round.find(Kind.TABLE, EVERYONE)), None)
        path = filter(None, (public.server_id, public.channel_id, table and table.id))
        url = "https://discord.com/channels/" + "/".join(map(str, path))
        return TableLink(
            self._name_of_server(public.server_id), url, _shared(table) if table else None
        )

    def _on_outcome(self, round: _Round) -> None:
        former = round.table_link
        if former and (link := self._table_link(round)) != former:
            self._refresh(round, Urgency.PROGRESS)
            round.table_link = link
        self._offer_cards_in_channel(round)
        self._note_if_finished(round)

    def _offer_cards_in_channel(self, round: _Round) -> None:
        """To each player who asked for that, or whose DMs have turned out to be closed."""
        public = round.update.public
        if public.view.phase not in (Phase.BIDDING, Phase.MULTIPLYING):
            return
        for id in round.seat_tokens.keys() & public.players.keys():
            person, dms = public.players[id].person, round.find(Kind.DM, id)
            if not person.wants_dm or any(dm.state.is_refused for dm in dms):
                token = round.seat_tokens.pop(id)
                if not round.find(Kind.PRIVATE, id):
                    state = LiveMessage(Kind.PRIVATE, public.channel_id, token=token)
                    message = self._track(round, person, state)
                    self._sync.handle(message, self._change_for(round, message, Urgency.DEADLINE))

    def _note_if_finished(self, round: _Round) -> None:
        view = round.update.public.view
        is_owed = any(each.state.is_owed or each.state.is_sending for each in round.messages)
        if is_owed or not view.phase.is_over:
            self._finished_at.pop(view.id, None)
        elif view.id in self._rounds:
            self._finished_at.setdefault(view.id, self._sync.clock.now())

    def _forget_old_rounds(self) -> None:
        now, excess = self._sync.clock.now(), len(self._finished_at) - MOST_REMEMBERED
        old = takewhile(
            lambda item: item[0] < excess or now - item[1][1] > REMEMBERED_SECONDS,
            enumerate(self._finished_at.items()),
        )
        for _, (round_id, _) in list(old):
            # Until the log is written, the end of an outage would take its messages for owed.
            keys = (each.key for each in self._rounds[round_id].messages)
            if not any(key in self._sync.delivery_log.unwritten for key in keys):
                del self._finished_at[round_id]
                self._rounds.pop(round_id).messages.clear()


def _key(round: _Round, reader: int) -> MessageKey:
    public = round.update.public
    return MessageKey(subject_of_round(public.view.id), reader, public.server_id)


def _shared(table: LiveMessage) -> Picture | None:
    """The table's picture for other messages: by its address, or a blank while it is on its way."""
    screen = next_screen(table)
    if not (screen and screen.picture and table.wanted and (picture := table.wanted.picture)):
        return None
    if table.upload and table.upload.subject == picture.subject:
        return replace(picture, url=table.upload.url)
    return None if table.failures or table.is_refused else picture.as_blank()
