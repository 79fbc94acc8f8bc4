"""Rounds at each stage, reached only through `apply`."""

from bot.round.actions import Choose, Deal
from bot.round.phases import Phase, Timers
from bot.round.state import RoundState
from bot.round.transitions import apply
from bot.rules.modes import BANKER

NOW = 1_000
SEED = bytes(range(32))
STACK = 50_000
ANN, BO, CY, DI, ED, FAY = range(101, 107)
# Seat 2 is banker at ×3, with no lots drawn.
BIDS = (1, 0, 3, 2, 0)


def play(table, *actions, now=NOW):
    for action in actions:
        table = apply(table, action, now)
    return table


def undealt(mode=BANKER, seed=SEED, base=100, **terms):
    return RoundState(7, mode, base, Timers(), seed, NOW, **terms)


def deal(*people, seats=5, **details):
    """AI players take the seats after theirs."""
    return Deal([*people, *[None] * (seats - len(people))], dict.fromkeys(people, STACK), **details)


def bidding(**terms):
    return play(undealt(**terms), deal(ANN, BO))


def multiplying(bids=BIDS, **terms):
    return play(bidding(**terms), *(bid(seat, value) for seat, value in enumerate(bids)))


def settled(**terms):
    table = multiplying(**terms)
    return play(table, *(multiply(seat.position, 2) for seat in table.undecided))


def bid(position, value):
    return Choose(position, Phase.BIDDING, value)


def multiply(position, value):
    return Choose(position, Phase.MULTIPLYING, value)
