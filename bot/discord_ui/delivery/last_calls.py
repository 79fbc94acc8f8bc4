"""Calling whoever the table is waiting for, before their time is up."""

from bot.casino.dealer import Timer
from bot.casino.tables.updates import PublicTable, Update
from bot.discord_ui.delivery.live_message import REMOVAL, Changed, LiveMessage, MessageKind, Urgency
from bot.discord_ui.delivery.message_list import MessageList
from bot.discord_ui.delivery.message_sync import Tracked
from bot.discord_ui.screens.last_call import last_call_screen, last_call_seconds
from bot.round.phases import Phase
from bot.store.community.people import Person
from bot.table.options import TablePhase


class LastCalls:
    def __init__(self, messages: MessageList[Update]) -> None:
        self._messages = messages
        self._timer: Timer | None = None

    def set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        table, clock = self._messages.update.public, self._messages.sync.clock
        if _awaited(table) and table.expiry.deadline > clock.now():
            self._timer = clock.call_later(max(_due_at(table) - clock.now(), 0), self._call)

    def build(self, message: Tracked, reader: Person, urgency: Urgency) -> Changed:
        update = self._messages.update.for_reader(reader)
        table = update.public
        if reader.id not in _awaited(table) or message.key.last_call != _name(table):
            return REMOVAL
        # After an outage the clock starts again, and the call would be untrue.
        if _due_at(table) > self._messages.sync.clock.now() + 1:
            return REMOVAL
        is_in_channel = message.state.channel_id == table.venue.channel_id
        screen = message.state.wanted or last_call_screen(update, is_in_channel)
        return Changed(screen, False, urgency)

    def _call(self) -> None:
        messages, table = self._messages, self._messages.update.public
        for id in _awaited(table):
            person, name = table.players[id].person, _name(table)
            if not (person.wants_last_calls and self._is_worth_it(id)):
                continue
            calls = messages.find(MessageKind.LAST_CALL, id)
            if earlier := [each for each in calls if each.key.last_call == name]:
                messages.sync.rebuild(earlier[0], Urgency.DEADLINE)
            else:
                messages.post(person, LiveMessage(MessageKind.LAST_CALL, self._channel(id)), name)

    def _is_worth_it(self, person: int) -> bool:
        """Many tables can't call in one channel, nor afford a call for each slow multiplier."""
        table = self._messages.update.public
        is_by_dm = self._channel(person) != table.venue.channel_id
        return table.state.policy.has_message or (is_by_dm and table.expiry.phase is Phase.BIDDING)

    def _channel(self, person: int) -> int:
        """Wherever they play."""
        privates = self._messages.find(MessageKind.PRIVATE, person)
        has_private = any(not each.state.is_removed for each in privates)
        dms = () if has_private else self._messages.find(MessageKind.DM, person)
        open_dms = (dm.state.channel_id for dm in dms if not dm.state.is_refused)
        return next(open_dms, None) or self._messages.update.public.venue.channel_id


def _awaited(table: PublicTable) -> list[int]:
    if table.state.phase is TablePhase.ROLL_CALL:
        return table.state.idle
    seats = table.round.view.seats if table.round and table.round.view.phase.has_choices else ()
    return [seat.person for seat in seats if seat.person and seat.is_undecided]


def _due_at(table: PublicTable) -> float:
    return table.expiry.deadline - last_call_seconds(table)


def _name(table: PublicTable) -> str:
    return f"{table.expiry.phase} {table.state.rounds_dealt}"
