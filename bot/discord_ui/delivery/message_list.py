"""Which messages follow one table or tournament: those stored as pending, and those clicked."""

from collections.abc import Callable
from typing import Generic, TypeVar

from bot.casino.tables.updates import Update
from bot.casino.tournaments.updates import TournamentUpdate
from bot.discord_ui.delivery.live_message import (
    Answer,
    Changed,
    Click,
    LiveMessage,
    MessageKind,
    Move,
    Urgency,
)
from bot.discord_ui.delivery.message_sync import MessageSync, Tracked
from bot.store.community.people import Person
from bot.store.schema import EVERYONE
from bot.store.tables.messages import MessageKey, MessageLocation
from bot.structs import replace

_MOST_PRIVATE_MESSAGES = 2

U = TypeVar("U", Update, TournamentUpdate)


class MessageList(Generic[U]):
    def __init__(
        self,
        update: U,
        sync: MessageSync,
        build: Callable[[Tracked, Urgency], Changed],
        on_result: Callable[[Tracked], None],
    ) -> None:
        self.update: U = update
        """The latest, which they are all to show."""
        self.sync = sync
        self.all: list[Tracked] = []
        self.callbacks = build, on_result

    @property
    def table(self) -> LiveMessage | None:
        return next((each.state for each in self.find(MessageKind.TABLE)), None)

    def find(self, kind: MessageKind, reader: int | None = None) -> list[Tracked]:
        return [m for m in self.all if m.state.kind is kind and reader in (None, m.key.reader)]

    def post(self, reader: Person | None, state: LiveMessage, last_call: str = "") -> None:
        self.sync.rebuild(self._add(reader, state, last_call), Urgency.DEADLINE)

    def add_pending(self, key: MessageKey, where: MessageLocation, may_exist: bool) -> None:
        public = self.update.public
        for known in self.all:
            if known.key == key and known.state.kind is not MessageKind.PRIVATE:
                if known.state.is_refused and not known.state.is_pending:
                    # Each deal calls for it anew, but closed DMs are asked only once.
                    self.sync.delivery_log.note(key, None, may_wait=True)
                return
        kind, reader, channel_id = MessageKind.TABLE, None, where.channel_id
        if key.reader or key.last_call:
            kind = MessageKind.LAST_CALL if key.last_call else MessageKind.DM
        if key.reader:
            player = public.players.get(key.reader)
            reader = player.person if player else Person(key.reader, None)
        channel_id = channel_id or (reader.dm_channel_id if reader else public.venue.channel_id)
        state = LiveMessage(kind, channel_id, where.message_id, may_exist=may_exist)
        if where.former_id:
            move = None if where.message_id else Move.POSTING
            state = replace(
                state, former_id=where.former_id, replaced_ids=(where.former_id,), move=move
            )
        self._add(reader, state, key.last_call)

    def clicked(self, click: Click) -> Tracked | None:
        """The message that is to answer a click, which may be new to the list."""
        for message in self.all:
            if click.message_id and message.state.id == click.message_id:
                return message
        public, reader = self.update.public, None
        if click.kind is MessageKind.TABLE:
            if click.channel_id != public.venue.channel_id:
                return None
        elif person := public.person_of(click.discord_id):
            reader = public.players[person].person
        else:
            return None
        others = self.find(click.kind, reader.id if reader else EVERYONE)
        if click.kind is not MessageKind.PRIVATE and others:
            # A click on another copy is the known message's to deal with.
            return others[0] if click.message_id or _can_be_the_answer(others[0], click) else None
        if len(others) >= _MOST_PRIVATE_MESSAGES:
            self.all.remove(others[0])
        return self._add(reader, LiveMessage(click.kind, click.channel_id))

    def drop_removed(self) -> None:
        """Or an evening's last calls and private messages would pile up."""
        stored = self.sync.delivery_log.unwritten.keys() | self.update.pending.keys()
        for message in [*self.find(MessageKind.LAST_CALL), *self.find(MessageKind.PRIVATE)]:
            state = message.state
            is_stored = state.kind is MessageKind.LAST_CALL and message.key in stored
            if state.is_removed and not (state.is_pending or state.is_sending or is_stored):
                self.all.remove(message)

    def _add(self, reader: Person | None, state: LiveMessage, last_call: str = "") -> Tracked:
        public, reader_id = self.update.public, reader.id if reader else EVERYONE
        key = MessageKey(str(public.id), reader_id, public.venue.server_id, last_call)
        where = public.venue.channel_id, public.state.commitment
        self.all.append(
            Tracked(key, reader, *where, state, *self.callbacks, bool(public.state.heat))
        )
        return self.all[-1]


def _can_be_the_answer(message: Tracked, click: Click) -> bool:
    """Whether it has yet to be posted, and the click's first response can post it."""
    state = message.state
    is_unposted = not (state.id or state.is_sending) and (state.wanted is None or state.is_removed)
    return is_unposted and click.token is not None and click.token.answer is Answer.DUE
