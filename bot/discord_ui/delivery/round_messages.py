"""The way into delivery: every round whose messages are being kept up to date."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

from bot.casino.updates import RoundUpdate
from bot.discord_ui.delivery.followed_round import Click, FollowedRound
from bot.discord_ui.delivery.live_message import Token, Urgency
from bot.discord_ui.delivery.message_sync import MessageSync
from bot.table.terms import Phase

# A finished round is remembered for a while, so that its results can lead to the next table.
REMEMBERED_SECONDS = 180
MOST_REMEMBERED = 200
# With this many messages below it, a table's top is off a phone's screen.
MESSAGES_THAT_BURY = 3


@dataclass(slots=True)
class _Chat:
    open_round_ids: set[int] = field(default_factory=set)
    newest_ids: deque[int] = field(default_factory=lambda: deque(maxlen=MESSAGES_THAT_BURY))


class RoundMessages:
    def __init__(self, sync: MessageSync, name_of_server: Callable[[int], str]) -> None:
        self._sync = sync
        self._name_of_server = name_of_server
        self._rounds: dict[int, FollowedRound] = {}
        self._finished_at: dict[int, float] = {}
        self._chats: dict[int, _Chat] = {}

    def publish(self, update: RoundUpdate, click: Click | None = None) -> asyncio.Task[None] | None:
        """Show a committed change. Returns the task that answers its click, if one does."""
        public = update.public
        if (round := self._rounds.get(public.view.id)) is None:
            name = self._name_of_server(public.server_id)
            round = self._rounds[public.view.id] = FollowedRound(
                update, self._sync, name, self._note_progress
            )
        chat = self._chats.setdefault(public.channel_id, _Chat())
        table_id = round.table and round.table.id
        below = sum(id > table_id for id in chat.newest_ids) if table_id else 0
        chat.open_round_ids.add(public.view.id)
        if public.view.phase.is_over:
            chat.open_round_ids.remove(public.view.id)
            if not chat.open_round_ids:
                del self._chats[public.channel_id]
        answer = round.show(update, click, is_buried=below == MESSAGES_THAT_BURY)
        self._forget_old_rounds()
        return answer

    def add_answered_click(self, round_id: int, click: Click) -> None:
        """For a click that was answered in some other way. Its token can still edit."""
        if round := self._rounds.get(round_id):
            round.refresh(Urgency.DEADLINE, click)

    def keep_seat_token(self, round_id: int, discord_id: int, token: Token) -> None:
        if round := self._rounds.get(round_id):
            round.keep_seat_token(discord_id, token)

    def point_to_next_table(self, round_id: int, next_id: int) -> None:
        """Somebody's Play again has led to a lobby, and the round's other players are told."""
        round, lobby = self._rounds.get(round_id), self._rounds.get(next_id)
        if round and lobby and round.next is not lobby and lobby.public.view.phase is Phase.LOBBY:
            round.next, lobby.previous = lobby, round
            round.show_next_table()

    def note_chat(self, channel_id: int, message_id: int) -> None:
        if chat := self._chats.get(channel_id):
            chat.newest_ids.append(message_id)

    def note_deletion(self, message_id: int) -> None:
        for round_id in list(self._finished_at):
            self._rounds[round_id].note_deletion(message_id)

    def is_following(self, round_id: int, message_id: int) -> bool:
        messages = self._rounds[round_id].messages if round_id in self._rounds else ()
        states = (each.state for each in messages)
        return any(s.id == message_id and not (s.failures or s.is_refused) for s in states)

    async def close(self) -> None:
        await self._sync.close()

    def _note_progress(self, round: FollowedRound) -> None:
        round_id = round.public.view.id
        if self._rounds.get(round_id) is not round:
            return
        if round.is_finished:
            self._finished_at.setdefault(round_id, self._sync.clock.now())
        else:
            self._finished_at.pop(round_id, None)

    def _forget_old_rounds(self) -> None:
        now = self._sync.clock.now()
        for round_id, finished_at in list(islice(self._finished_at.items(), 2)):
            if now - finished_at < REMEMBERED_SECONDS and len(self._finished_at) <= MOST_REMEMBERED:
                return
            # Until the log is written, the end of an outage would take its messages for owed.
            round, unwritten = self._rounds[round_id], self._sync.delivery_log.unwritten
            if not any(each.key in unwritten for each in round.messages):
                del self._finished_at[round_id], self._rounds[round_id]
                round.messages, round.next, round.previous = [], None, None
