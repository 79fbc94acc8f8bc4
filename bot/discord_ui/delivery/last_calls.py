"""Calling whoever has yet to choose, shortly before their time is up."""

from bot.casino.dealer import Timer
from bot.discord_ui.delivery.live_message import REMOVAL, Changed, LiveMessage, MessageKind, Urgency
from bot.discord_ui.delivery.message_list import MessageList
from bot.discord_ui.delivery.message_sync import Tracked
from bot.discord_ui.screens.last_call import last_call_screen, last_call_seconds
from bot.round.views import PublicView
from bot.store.community.people import Person


class LastCalls:
    def __init__(self, messages: MessageList) -> None:
        self._messages = messages
        self._timer: Timer | None = None

    def set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        round, clock = self._messages.update.public.round, self._messages.sync.clock
        if round and round.view.phase.has_choices and round.view.deadline > clock.now():
            self._timer = clock.call_later(max(_due_at(round.view) - clock.now(), 0), self._call)

    def build(self, message: Tracked, reader: Person, urgency: Urgency) -> Changed:
        update = self._messages.update.for_reader(reader)
        if not (update.hand and update.hand.seat.is_undecided):
            return REMOVAL
        # After an outage the clock starts again, and the call would be untrue.
        is_due = _due_at(update.hand.table) <= self._messages.sync.clock.now() + 1
        if not (is_due and message.key.last_call == self._name(update.hand.table)):
            return REMOVAL
        is_in_channel = message.state.channel_id == update.public.venue.channel_id
        return Changed(
            message.state.wanted or last_call_screen(update, is_in_channel), False, urgency
        )

    def _call(self) -> None:
        messages = self._messages
        for id, hand in messages.update.hands.items():
            person, name = messages.update.public.players[id].person, self._name(hand.table)
            if not (hand.seat.is_undecided and person.wants_last_calls):
                continue
            calls = messages.find(MessageKind.LAST_CALL, id)
            if earlier := [each for each in calls if each.key.last_call == name]:
                messages.sync.rebuild(earlier[0], Urgency.DEADLINE)
            else:
                messages.post(person, LiveMessage(MessageKind.LAST_CALL, self._channel(id)), name)

    def _name(self, view: PublicView) -> str:
        return f"{view.phase} {self._messages.update.public.state.rounds_dealt}"

    def _channel(self, person: int) -> int:
        """Wherever they play."""
        privates = self._messages.find(MessageKind.PRIVATE, person)
        has_private = any(not each.state.is_removed for each in privates)
        dms = () if has_private else self._messages.find(MessageKind.DM, person)
        open_dms = (dm.state.channel_id for dm in dms if not dm.state.is_refused)
        return next(open_dms, None) or self._messages.update.public.venue.channel_id


def _due_at(view: PublicView) -> float:
    return view.deadline - last_call_seconds(view)
