"""What following a table and following a tournament have in common: one public message."""

from collections.abc import Callable, Collection
from typing import Any, Generic

from bot.discord_ui.delivery.live_message import Changed, MessageKind, Signal, Urgency
from bot.discord_ui.delivery.message_list import MessageList, U
from bot.discord_ui.delivery.message_sync import MessageSync, Tracked


class Followed(Generic[U]):
    def __init__(self, update: U, sync: MessageSync, on_progress: Callable[[Any], None]) -> None:
        self.messages: MessageList[U] = MessageList(update, sync, self._build, self._on_result)
        self._sync = sync
        self._on_progress = on_progress

    @property
    def is_finished(self) -> bool:
        states = (each.state for each in self.messages.all)
        is_over = self.messages.update.public.is_over
        return is_over and not any(s.is_pending or s.is_sending for s in states)

    def note_deletion(self, message_ids: Collection[int]) -> None:
        """It comes back, unless it is over."""
        for table in self.messages.find(MessageKind.TABLE):
            if table.state.id in message_ids and not self.messages.update.public.is_over:
                self._sync.handle(table, Signal.DOUBTED)

    def note_reopened(self) -> None:
        """A thread is archived no longer, or the bot's permissions there may be back."""
        for table in self.messages.find(MessageKind.TABLE):
            if table.state.is_refused:
                self._sync.handle(table, Signal.DOUBTED)

    def forget(self) -> None:
        for message in self.messages.all:
            message.cancel_rebuild()
        # With no reference cycle left, it is freed at once.
        self.messages.all = []
        del self.messages.callbacks

    def _build(self, message: Tracked, urgency: Urgency) -> Changed:
        raise NotImplementedError

    def _on_result(self, message: Tracked) -> None:
        self._on_progress(self)
