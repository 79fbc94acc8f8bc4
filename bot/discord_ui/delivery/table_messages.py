"""The way into delivery: every table whose messages are being kept up to date."""

import asyncio
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from bot.casino.tables.updates import Update
from bot.discord_ui.delivery.followed_table import FollowedTable
from bot.discord_ui.delivery.live_message import Click
from bot.discord_ui.delivery.message_sync import MessageSync
from bot.table.policy import TableId

# A finished table is remembered for a while, so that its results can lead to the next.
REMEMBERED_SECONDS = 180
MOST_REMEMBERED = 200
# With this many messages below it, a table's top is off a phone's screen.
MESSAGES_THAT_BURY = 3


@dataclass(slots=True)
class _Chat:
    tables: dict[TableId, FollowedTable] = field(default_factory=dict)
    newest_ids: deque[int] = field(default_factory=lambda: deque(maxlen=MESSAGES_THAT_BURY))

    def has_buried(self, followed: FollowedTable) -> bool:
        table_id = followed.messages.table and followed.messages.table.id
        below = sum(id > table_id for id in self.newest_ids) if table_id else 0
        return below == MESSAGES_THAT_BURY


class TableMessages:
    def __init__(self, sync: MessageSync) -> None:
        self.sync = sync
        self._tables: dict[TableId, FollowedTable] = {}
        self._finished_at: dict[TableId, float] = {}
        self._chats: dict[int, _Chat] = {}

    def publish(self, update: Update, click: Click | None = None) -> asyncio.Task[None] | None:
        """Show a committed change. Returns the task that answers its click, if one does."""
        public, table = update.public, update.public.id
        if table not in self._tables:
            chat = self._chats.setdefault(public.venue.channel_id, _Chat())
            self._tables[table] = FollowedTable(update, self.sync, self._note_progress)
            chat.tables[table] = self._tables[table]
        followed, chat = self._tables[table], self._chats[public.venue.channel_id]
        answer = followed.show(update, click, chat.has_buried(followed))
        self._forget_old_tables()
        return answer

    def get(self, table: TableId) -> FollowedTable | None:
        return self._tables.get(table)

    def note_chat(self, channel_id: int, message_id: int) -> None:
        if chat := self._chats.get(channel_id):
            chat.newest_ids.append(message_id)
            for followed in chat.tables.values():
                if not followed.public.is_over and chat.has_buried(followed):
                    followed.note_buried()

    def in_channel(self, channel_id: int) -> Iterable[FollowedTable]:
        return self._chats[channel_id].tables.values() if channel_id in self._chats else ()

    def end_suspense(self) -> None:
        for followed in self._tables.values():
            followed.end_suspense()

    def is_following(self, table: TableId, message_id: int) -> bool:
        messages = self._tables[table].messages.all if table in self._tables else ()
        states = (each.state for each in messages)
        return any(s.id == message_id and not (s.failures or s.is_refused) for s in states)

    def _note_progress(self, followed: FollowedTable) -> None:
        table = followed.public.id
        if self._tables.get(table) is not followed:
            return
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
