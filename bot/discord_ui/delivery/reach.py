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
        self._reached: set[int] = set()
        """With the cards of the latest deal, or before the first, with anything."""

    def begin_round(self) -> None:
        self._reached.clear()

    def note(self, message: Tracked) -> None:
        shown, round = message.state.shown, self._messages.update.public.round
        if shown and (round is None or has_choices_of(round.view.id, shown)):
            self._reached.add(message.key.reader)

    def unreached(self) -> tuple[frozenset[int], bool]:
        """And whether a message to any of them is still being tried."""
        people = frozenset(self._messages.update.public.players) - self._reached
        return people, any(each.key.reader in people for each in self._usable_messages())

    def working_messages(self) -> list[Tracked]:
        return [m for m in self._usable_messages() if m.state.id and not m.state.failures]

    def to_mention(self) -> list[int]:
        table, hands = self._messages.update.public, self._private_hands
        if table.is_over:
            return []
        served = {
            each.key.reader
            for each in self._usable_messages()
            if each.state.kind is MessageKind.DM
            or hands.seconds_since_tap(each.key.reader) < LOOKING_SECONDS
        }
        # Once a final is dealt, its table is there for all to see.
        statuses = () if self._messages.table and table.round else (Status.SEATED, Status.UNREACHED)
        return [each.person for each in table.state.having(*statuses) if each.person not in served]

    def _usable_messages(self) -> list[Tracked]:
        choosers = self._private_hands.choosers
        dms = (dm for dm in self._messages.find(MessageKind.DM) if dm.key.reader not in choosers)
        return [
            each
            for each in (*dms, *self._messages.find(MessageKind.PRIVATE))
            if not (each.state.is_refused or each.state.is_held or each.state.is_removed)
        ]
