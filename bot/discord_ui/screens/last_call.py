"""The one message that notifies somebody who has yet to choose."""

from bot.casino.tables.updates import OwnUpdate
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens.parts import Screen
from bot.locales.words import Words
from bot.round.phases import Phase
from bot.round.views import PublicView


def last_call_seconds(view: PublicView) -> float:
    return view.timers.seconds_for(view.phase) / 3


def last_call_screen(update: OwnUpdate, is_in_channel: bool) -> Screen:
    assert update.hand
    view, words = update.hand.table, Words(update.reader.language)
    seconds = max(int(last_call_seconds(view)), 1)
    call = words("Last call: {seconds} s left to pick your multiplier.", seconds=seconds)
    if view.phase is Phase.BIDDING:
        call = words("Last call: {seconds} s left to bid.", seconds=seconds)
    if not is_in_channel:
        return Screen((f"⏰ {call}",), notifies=True)
    discord_id, cards = update.reader.discord_id, round_parts.my_cards(update.public.id, words)
    return Screen((f"⏰ <@{discord_id}> {call}", (cards,)), notifies=True, pinged_id=discord_id)
