"""The way into delivery: every table whose messages are being kept up to date."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from bot.casino.tables.updates import MatchUpdate, PublicRound, Update
from bot.discord_ui.delivery.followed_match import FollowedMatch
from bot.discord_ui.delivery.followed_round import FollowedRound
from bot.discord_ui.delivery.followed_table import Click, FollowedTable
from bot.discord_ui.delivery.live_message import Token, Urgency
from bot.discord_ui.delivery.message_sync import MessageSync
from bot.store.tables.messages import TableId

# A finished table is remembered for a while, so that its results can lead to the next.
REMEMBERED_SECONDS = 180
MOST_REMEMBERED = 200
# With this many messages below it, a table's top is off a phone's screen.
MESSAGES_THAT_BURY = 3


@dataclass(slots=True)
class _Chat:
    open_tables: set[TableId] = field(default_factory=set)
    newest_ids: deque[int] = field(default_factory=lambda: deque(maxlen=MESSAGES_THAT_BURY))

    def has_buried(self, followed: FollowedTable[Any]) -> bool:
        table_id = followed.table and followed.table.id
        below = sum(id > table_id for id in self.newest_ids) if table_id else 0
        return below == MESSAGES_THAT_BURY


class TableMessages:
    def __init__(self, sync: MessageSync, name_of_server: Callable[[int], str]) -> None:
        self._sync = sync
        self._name_of_server = name_of_server
        self._tables: dict[TableId, FollowedTable[Any]] = {}
        self._finished_at: dict[TableId, float] = {}
        self._chats: dict[int, _Chat] = {}

    def publish(self, update: Update, click: Click | None = None) -> asyncio.Task[None] | None:
        """Show a committed change. Returns the task that answers its click, if one does."""
        public, table = update.public, update.public.table
        if table not in self._tables:
            kind: type[FollowedTable[Any]] = (
                FollowedMatch if isinstance(update, MatchUpdate) else FollowedRound
            )
            name = self._name_of_server(public.server_id)
            self._tables[table] = kind(update, self._sync, name, self._note_progress)
        followed = self._tables[table]
        chat = self._chats.setdefault(public.channel_id, _Chat())
        chat.open_tables.add(table)
        if public.is_over:
            chat.open_tables.remove(table)
            if not chat.open_tables:
                del self._chats[public.channel_id]
        answer = followed.show(update, click, chat.has_buried(followed))
        self._forget_old_tables()
        return answer

    def add_answered_click(self, table: TableId, click: Click) -> None:
        """For a click that was answered in some other way. Its token can still edit."""
        if followed := self._tables.get(table):
            followed.refresh(Urgency.DEADLINE, click)

    def keep_seat_token(
        self, table: TableId, discord_id: int, token: Token, is_from_choice: bool
    ) -> None:
        if followed := self._tables.get(table):
            followed.keep_seat_token(discord_id, token, is_from_choice)

    def finished_round(self, round_id: int, server_id: int | None) -> PublicRound | None:
        """If it is still remembered. Under load, reading it again would triple a click's wait."""
        followed = self._tables.get(TableId(round_id))
        public = followed.update.public if isinstance(followed, FollowedRound) else None
        is_theirs = public and public.is_over and server_id in (None, public.server_id)
        return public if is_theirs else None

    def point_to_next_table(self, table: TableId, next_table: TableId) -> None:
        round, lobby = self._tables.get(table), self._tables.get(next_table)
        if isinstance(round, FollowedRound) and isinstance(lobby, FollowedRound):
            round.point_to(lobby)

    def note_chat(self, channel_id: int, message_id: int) -> None:
        if chat := self._chats.get(channel_id):
            chat.newest_ids.append(message_id)
            for followed in map(self._tables.get, sorted(chat.open_tables)):
                if isinstance(followed, FollowedMatch) and chat.has_buried(followed):
                    followed.note_buried()

    def note_deletion(self, message_id: int) -> None:
        for table in list(self._finished_at):
            self._tables[table].note_deletion(message_id)

    def is_following(self, table: TableId, message_id: int) -> bool:
        messages = self._tables[table].messages if table in self._tables else ()
        states = (each.state for each in messages)
        return any(s.id == message_id and not (s.failures or s.is_refused) for s in states)

    async def wait_until_idle(self) -> None:
        await self._sync.wait_until_idle()

    async def close(self) -> None:
        await self._sync.close()

    def _note_progress(self, followed: FollowedTable[Any]) -> None:
        table = followed.update.public.table
        if self._tables.get(table) is not followed:
            return
        if followed.is_finished:
            self._finished_at.setdefault(table, self._sync.clock.now())
        else:
            self._finished_at.pop(table, None)

    def _forget_old_tables(self) -> None:
        now = self._sync.clock.now()
        for table, finished_at in list(islice(self._finished_at.items(), 2)):
            if now - finished_at < REMEMBERED_SECONDS and len(self._finished_at) <= MOST_REMEMBERED:
                return
            # Until the log is written, the end of an outage would take its messages for pending.
            followed, unwritten = self._tables[table], self._sync.delivery_log.unwritten
            if not any(each.key in unwritten for each in followed.messages):
                del self._finished_at[table], self._tables[table]
                followed.forget()
