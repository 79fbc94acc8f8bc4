"""Who at a tournament's table has been reached. Cards that never arrived are no miss."""

from bot.casino.tables.updates import Update
from bot.discord_ui.delivery.live_message import MessageKind
from bot.discord_ui.delivery.message_list import MessageList
from bot.discord_ui.delivery.message_sync import Tracked
from bot.discord_ui.delivery.private_hands import PrivateHands
from bot.discord_ui.screens.round_parts import has_choices_of
from bot.table.options import Status

# A private message makes no phone ring, so it serves only somebody who is still looking.
LOOKING_SECONDS = 90


class Reach:
    def __init__(self, messages: MessageList[Update], private_hands: PrivateHands) -> None:
        self._messages, self._private_hands = messages, private_hands
        self._reached: set[tuple[int, MessageKind]] = set()
        """With the cards of the latest deal, or before the first, with anything."""

    def begin_round(self) -> None:
        self._reached.clear()

    def note(self, message: Tracked) -> None:
        shown, round = message.state.shown, self._messages.update.public.round
        if shown and (round is None or has_choices_of(round.view.id, shown)):
            self._reached.add((message.key.reader, message.state.kind))

    def unreached(self) -> tuple[frozenset[int], bool]:
        """And whether a message to any of them is still being tried."""
        reached = {reader for reader, kind in self._reached if self._is_noticed(reader, kind)}
        people = frozenset(self._messages.update.public.players) - reached
        tried = {(each.key.reader, each.state.kind) for each in self._usable_messages()}
        return people, any(reader in people for reader, _ in tried - self._reached)

    def working_messages(self) -> list[Tracked]:
        return [m for m in self._usable_messages() if m.state.id and not m.state.failures]

    def to_mention(self) -> list[int]:
        table = self._messages.update.public
        if table.is_over:
            return []
        usable = self._usable_messages()
        served = {m.key.reader for m in usable if self._is_noticed(m.key.reader, m.state.kind)}
        # Once a final is dealt, its table is there for all to see.
        statuses = () if self._messages.table and table.round else (Status.SEATED, Status.UNREACHED)
        return [each.person for each in table.state.having(*statuses) if each.person not in served]

    def _is_noticed(self, reader: int, kind: MessageKind) -> bool:
        is_looking = self._private_hands.seconds_since_tap(reader) < LOOKING_SECONDS
        return kind is not MessageKind.PRIVATE or is_looking

    def _usable_messages(self) -> list[Tracked]:
        choosers = self._private_hands.choosers
        dms = (dm for dm in self._messages.find(MessageKind.DM) if dm.key.reader not in choosers)
        return [
            each
            for each in (*dms, *self._messages.find(MessageKind.PRIVATE))
            if not (each.state.is_refused or each.state.is_held or each.state.is_removed)
        ]
