"""Searching a published update for what its readers may not know yet."""

from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from operator import attrgetter

from bot.round.house_rules import HouseRules
from bot.round.phases import Phase
from bot.rules.cards import Card
from bot.rules.modes import Mode
from bot.structs import Struct
from bot.table.policy import TableId
from tests.simulation.violation import require

_EARLY = "a secret was shown early"
_SEED_BYTES = 32


def check_secrets(update, table):
    """Each hand's own cards and choices are checked by `ExpectedRound`."""
    round, seeds = table.round, table.secret_seeds
    if round and round.phase is not Phase.SETTLED:
        _check_open_round(update, update.public.round.view, round, seeds)
        return
    revealed = {card for hand in round.cards for card in hand} if round else ()
    # The score card may show a hand of any round, and `ExpectedScores` checks which.
    cards = (
        set(round.house.rules.deck(round.mode.hand_size)) if update.public.score_card else revealed
    )
    search(_own_parts(update.hands.values()) + _shared_parts(update), seeds, cards)


def _check_open_round(update, view, round, seeds):
    if round.phase is Phase.BIDDING:
        bids = [view.banker, view.banker_bid, *(seat.bid for seat in view.seats)]
        require(set(bids) == {None}, _EARLY, "bid", round.id)
    if round.phase is not Phase.SHOWING:
        require(all(s.multiplier is None for s in view.seats), _EARLY, "multiplier", round.id)

    turned = {card for position in round.turned for card in round.cards[position]}
    search(_shared_parts(update), seeds, turned)
    for hand in update.hands.values():
        require(hand.table is view, "a seat has a view of its own", round.id)
        search(_own_parts([hand]), seeds, round.cards[hand.position][: round.cards_seen])


def _shared_parts(update):
    return [part for part in _parts_of(type(update))(update) if part is not update.hands]


def _own_parts(hands):
    return [
        part for each in hands for part in _parts_of(type(each))(each) if part is not each.table
    ]


def search(values, seeds, known_cards):
    """Through every field, so that one added later is searched too."""
    for value in values:
        kind = type(value)
        if parts_of := _parts_of(kind):
            values.extend(parts_of(value))
        elif kind is Card:
            require(value in known_cards, _EARLY, "card", value)
        elif kind in (str, bytes) and len(value) >= _SEED_BYTES:
            text = value if kind is str else value.hex()
            require(not any(seed.hex() in text for seed in seeds), _EARLY, "seed", text)


@cache
def _parts_of(kind):
    """A function that gives what such a value holds, or None if it holds nothing further."""
    if issubclass(kind, int | str | bytes | Enum | Card | Mode | HouseRules | TableId | None):
        return None
    if is_dataclass(kind) or issubclass(kind, Struct):
        names = (
            [each.name for each in fields(kind)] if is_dataclass(kind) else kind.__struct_fields__
        )
        # What a joker stands for follows from its hand, and may be any card.
        names = [name for name in names if name != "stand_ins"]
        return attrgetter(*names) if names[1:] else lambda value: [getattr(value, *names)]
    return dict.values if issubclass(kind, dict) else iter
