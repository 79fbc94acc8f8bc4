"""The dealer's lines. Which one she says follows from public facts, so it gives nothing away."""

from collections.abc import Sequence
from zlib import crc32

from bot.locales.terms import HAND_NAMES, bid_name
from bot.locales.words import Words
from bot.phrases import phrase
from bot.rules.settlement import Outcome
from bot.table.terms import Phase
from bot.table.views import PublicView

DEALER_NAME = phrase("Auntie Niu")

_WELCOME = (
    phrase("Pull up a chair. The tea is hot and the deck is fresh."),
    phrase("Five seats, one deck. Who's in?"),
    phrase("Come in, come in. The bulls won't wait all night."),
)
_CLOSED = (phrase("No game, then. I'll keep the deck warm."),)
_BIDDING = (
    phrase("Cards are out. Who wants the bank?"),
    phrase("Have a look, and keep a straight face. Bids, please."),
    phrase("The bank is up for grabs. Who's feeling brave?"),
)
_BIDS = (phrase("I hear {bids}."), phrase("The bids are in: {bids}."))
_BANKER = (
    phrase("{name} takes the bank at {bid}."),
    phrase("The bank goes to {name}, at {bid}."),
)
_BANKER_BY_LOT = (
    phrase("A tie at {bid}! I drew lots, and the bank goes to {name}."),
    phrase("Equal bids at {bid}, so we drew lots: {name} is banker."),
)
_BANKER_UNWILLING = (
    phrase("No takers? I drew lots, and {name} is banker at {bid}."),
    phrase("All shy tonight. The lots make {name} banker, at {bid}."),
)
_MULTIPLYING = (
    phrase("Multipliers, please."),
    phrase("The rest of you: how much do you like your cards?"),
    phrase("Name your multipliers, and I'll turn the last card."),
)
_BIG_HAND = (
    phrase("{hand}! Take a bow, {name}."),
    phrase("Would you look at that: {hand} for {name}!"),
    phrase("{name} turns over {hand}. I felt the table shake."),
)
_SWEEP = (
    phrase("The banker sweeps the table! All yours, {name}."),
    phrase("A clean sweep for {name}. Pay the bank, everyone."),
)
_ROUT = (
    phrase("The bank pays everyone. Chin up, {name}."),
    phrase("Four hands beat the bank. Have some tea, {name}."),
)
_ORDINARY = (
    phrase("Cards up. The best hand is {hand}, for {name}."),
    phrase("{name} shows {hand}, and nobody tops it."),
    phrase("That's the round. Top hand: {name}, with {hand}."),
)


def dealer_line(view: PublicView, names: Sequence[str], words: Words) -> str:
    """`names` has one for each position."""

    def say(lines: Sequence[str], **values: object) -> str:
        # Each list has its own pick, or the same lines would always come together.
        pick = crc32(f"{view.commitment}{lines[0]}".encode())
        return words(lines[pick % len(lines)], **values)

    if view.reveal:
        outcome = view.reveal.outcome
        best = max(range(len(outcome.hands)), key=lambda seat: outcome.hands[seat].strength)
        top = {"name": names[best], "hand": words(HAND_NAMES[outcome.hands[best].kind.id])}
        calls = [say(_BIG_HAND, **top)] if outcome.hands[best].is_big else []
        if view.banker is not None and (fate := _bankers_fate(outcome)):
            calls.append(say(fate, name=names[view.banker]))
        return words.sentences(*calls) if calls else say(_ORDINARY, **top)
    if view.banker is not None:
        lines = _BANKER_BY_LOT if view.lots_were_drawn else _BANKER
        naming = lines if view.seats[view.banker].bid else _BANKER_UNWILLING
        bid = bid_name(view.banker_bid or 1, words)
        bids = sorted((seat.bid for seat in view.seats if seat.bid), reverse=True)
        heard = say(_BIDS, bids=" ".join(f"×{each}" for each in bids)) if bids else None
        named = say(naming, name=names[view.banker], bid=bid)
        return words.sentences(heard, named, say(_MULTIPLYING))
    return say({Phase.LOBBY: _WELCOME, Phase.BIDDING: _BIDDING, Phase.CLOSED: _CLOSED}[view.phase])


def _bankers_fate(outcome: Outcome) -> Sequence[str]:
    others = [due for seat, due in enumerate(outcome.due) if seat != outcome.centre]
    return _SWEEP if max(others) < 0 else _ROUT if min(others) > 0 else ()
