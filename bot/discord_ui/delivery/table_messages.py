"""The way into delivery: every table and tournament whose messages are being kept up to date."""

import asyncio
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from bot.casino.tables.updates import Update
from bot.casino.tournaments.updates import TournamentUpdate
from bot.casino.unit_of_work import AnyUpdate, nobody_unreached
from bot.discord_ui.delivery.followed_table import FollowedTable
from bot.discord_ui.delivery.followed_tournament import FollowedTournament
from bot.discord_ui.delivery.live_message import Click
from bot.discord_ui.delivery.message_sync import MessageSync
from bot.discord_ui.delivery.private_hands import Taps
from bot.store.tables.messages import SubjectId
from bot.table.policy import TableId
from bot.tournament.state import TournamentId

AnyFollowed = FollowedTable | FollowedTournament

# A finished table is remembered for a while, so that its results can lead to the next.
REMEMBERED_SECONDS = 180
MOST_REMEMBERED = 200
# With this many messages below it, a table's top is off a phone's screen.
MESSAGES_THAT_BURY = 3


@dataclass(slots=True)
class _Chat:
    tables: dict[SubjectId, AnyFollowed] = field(default_factory=dict)
    newest_ids: deque[int] = field(default_factory=lambda: deque(maxlen=MESSAGES_THAT_BURY))

    @property
    def buried_below(self) -> int:
        return min(self.newest_ids) if len(self.newest_ids) == MESSAGES_THAT_BURY else 0

    def has_buried(self, followed: AnyFollowed) -> bool:
        table_id = followed.messages.table and followed.messages.table.id
        return bool(table_id and table_id < self.buried_below)


class TableMessages:
    def __init__(self, sync: MessageSync) -> None:
        self.sync = sync
        self._tables: dict[SubjectId, AnyFollowed] = {}
        self._finished_at: dict[SubjectId, float] = {}
        self._chats: dict[int, _Chat] = {}

    def publish(self, update: AnyUpdate, click: Click | None = None) -> asyncio.Task[None] | None:
        """Show a committed change. Returns the task that answers its click, if one does."""
        chat, id = self._chats.setdefault(update.public.venue.channel_id, _Chat()), update.public.id
        if isinstance(update, TournamentUpdate):
            tournament = self.tournament(update.public.id)
            tournament = tournament or FollowedTournament(update, self.sync, self._note_progress)
            chat.tables[id] = self._tables[id] = tournament
            answer = tournament.show(update, click, chat.has_buried(tournament))
        else:
            table = self.get(update.public.id) or self._follow(update)
            chat.tables[id] = self._tables[id] = table
            if update.public.state.rounds_dealt != table.public.state.rounds_dealt:
                table.private_hands.buried_below = chat.buried_below
            answer = table.show(update, click, chat.has_buried(table))
        self._forget_old_tables()
        return answer

    def get(self, id: TableId) -> FollowedTable | None:
        return found if isinstance(found := self._tables.get(id), FollowedTable) else None

    def tournament(self, id: TournamentId) -> FollowedTournament | None:
        return found if isinstance(found := self._tables.get(id), FollowedTournament) else None

    def unreached(self, id: TableId) -> tuple[frozenset[int], bool]:
        return table.reach.unreached() if (table := self.get(id)) else nobody_unreached(id)

    def note_chat(self, channel_id: int, message_id: int) -> None:
        if chat := self._chats.get(channel_id):
            chat.newest_ids.append(message_id)
            for each in chat.tables.values():
                if not each.public.is_over and chat.has_buried(each):
                    each.note_buried()

    def in_channel(self, channel_id: int) -> Iterable[AnyFollowed]:
        return self._chats[channel_id].tables.values() if channel_id in self._chats else ()

    def end_suspense(self) -> None:
        for followed in self._tables.values():
            if isinstance(followed, FollowedTable):
                followed.end_suspense()

    def is_following(self, table: TableId, message_id: int) -> bool:
        messages = self._tables[table].messages.all if table in self._tables else ()
        states = (each.state for each in messages)
        return any(s.id == message_id and not (s.failures or s.is_refused) for s in states)

    def _follow(self, update: Update) -> FollowedTable:
        public = update.tournament
        if public and not public.is_over and public.id not in self._tables:
            # After a restart, a click at a table can come before its tournament is resumed.
            self.publish(TournamentUpdate(public, {}, is_new=False))
        tournament = public and self.tournament(public.id)
        taps = tournament.taps if tournament else Taps()
        table = FollowedTable(update, self.sync, self._note_progress, taps)
        if tournament:
            tournament.tables.append(table)
        return table

    def _note_progress(self, followed: AnyFollowed) -> None:
        table = followed.public.id
        if self._tables.get(table) is not followed:
            return
        heat = followed.public.state.heat if isinstance(followed, FollowedTable) else None
        if heat and (tournament := self.tournament(TournamentId(heat.tournament))):
            tournament.note_table_progress()
        if followed.is_finished:
            self._finished_at.setdefault(table, self.sync.clock.now())
        else:
            self._finished_at.pop(table, None)

    def _forget_old_tables(self) -> None:
        now = self.sync.clock.now()
        for table, finished_at in list(islice(self._finished_at.items(), 2)):
            if now - finished_at < REMEMBERED_SECONDS and len(self._finished_at) <= MOST_REMEMBERED:
                return
            # Until the log is written, the end of an outage would take its messages for pending.
            followed, unwritten = self._tables[table], self.sync.delivery_log.unwritten
            if not any(each.key in unwritten for each in followed.messages.all):
                channel_id = followed.public.venue.channel_id
                chat = self._chats[channel_id]
                del self._finished_at[table], self._tables[table], chat.tables[table]
                if not chat.tables:
                    del self._chats[channel_id]
                followed.forget()
