"""Searching a published update for what its readers may not know yet."""

from dataclasses import fields, is_dataclass
from functools import cache

from bot.rules.cards import Card
from bot.table.terms import Phase
from tests.simulation.violation import require

_EARLY = "a secret was shown early"


def check_secrets(update, round):
    """Each hand's own cards and choices are checked by `ExpectedRound`."""
    view = update.public.view
    if round.phase is Phase.SETTLED:
        return
    if round.phase is not Phase.MULTIPLYING:
        bids = [view.banker, view.banker_bid, *(seat.bid for seat in view.seats)]
        require(set(bids) == {None}, _EARLY, "bid", round.id)
    require(all(seat.multiplier is None for seat in view.seats), _EARLY, "multiplier", round.id)

    _search([update.public], round, ())
    for hand in update.hands.values():
        parts = [getattr(hand, name) for name in _names(type(hand))]
        _search(
            [part for part in parts if part is not view], round, round.cards[hand.position][:-1]
        )


def _search(values, round, own_cards):
    """Through every field, so that one added later is searched too."""
    for value in values:
        if value is None or isinstance(value, int):
            continue
        if isinstance(value, Card):
            require(value in own_cards, _EARLY, "card", round.id)
        elif isinstance(value, str | bytes):
            seed = round.seed.hex() if isinstance(value, str) else round.seed
            require(seed not in value, _EARLY, "seed", round.id)
        elif isinstance(value, dict):
            values.extend(value.values())
        elif is_dataclass(value):
            values.extend([getattr(value, name) for name in _names(type(value))])
        else:
            values.extend(value)


@cache
def _names(kind):
    return [field.name for field in fields(kind)]
