"""The one message that notifies somebody whom the table is waiting for."""

from bot.casino.tables.updates import OwnUpdate, PublicTable
from bot.discord_ui.screens import round_parts, table_parts
from bot.discord_ui.screens.parts import Screen
from bot.locales.words import Words
from bot.round.phases import Phase
from bot.table.options import TablePhase


def last_call_seconds(table: PublicTable) -> float:
    """How long before the deadline it comes. Nothing else would notify them of a roll call."""
    if table.round and table.state.phase is TablePhase.PLAYING:
        return table.round.view.timers.seconds_for(table.round.view.phase) / 3
    return table.state.phase_seconds


def last_call_screen(update: OwnUpdate, is_in_channel: bool) -> Screen:
    table, words = update.public, Words(update.reader.language)
    seconds, button = max(int(last_call_seconds(table)), 1), None
    if table.expiry.phase is TablePhase.ROLL_CALL:
        call = words("Last call: tap within {seconds} s, or you sit out.", seconds=seconds)
        button = table_parts.still_here_button(table.state, words)
    elif table.expiry.phase is Phase.BIDDING:
        call = words("Last call: bid within {seconds} s, or it counts as no bid.", seconds=seconds)
    else:
        call = words("Last call: pick within {seconds} s, or it counts as ×1.", seconds=seconds)
    if not is_in_channel:
        return Screen((f"⏰ {call}", (button,)) if button else (f"⏰ {call}",), notifies=True)
    discord_id, button = update.reader.discord_id, button or round_parts.my_cards(table.id, words)
    return Screen(
        (f"⏰ <@{discord_id}> {call}", (button,)), notifies=True, pinged_ids=(discord_id or 0,)
    )
