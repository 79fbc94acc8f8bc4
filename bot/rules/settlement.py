"""Who pays whom. Every payment runs through the centre: the banker, or else the best hand."""

from collections.abc import Sequence
from functools import lru_cache

from bot.rules.cards import Cards
from bot.rules.hands import Hand, rank_hand
from bot.rules.modes import MULTIPLIERS, PUSHES
from bot.rules.ruleset import Ruleset
from bot.structs import Struct


class Stake(Struct, frozen=True):
    cards: Cards
    stack: int | None
    """The most that this seat can win or lose; None is unlimited."""
    multiplier: int = 1


class Showdown(Struct, frozen=True):
    base: int
    seats: tuple[Stake, ...]
    banker: int | None
    bid: int
    rules: Ruleset


class Outcome(Struct, frozen=True):
    """Each tuple has an entry per seat. Amounts are positive for a win."""

    centre: int
    hands: tuple[Hand, ...]
    due: tuple[int, ...]
    """What the hands alone would pay, if every stack were unlimited."""
    net: tuple[int, ...]


# A reveal is shown again at each change to its table.
@lru_cache(maxsize=256)
def settle(showdown: Showdown) -> Outcome:
    seats = showdown.seats
    hands = tuple(rank_hand(seat.cards, showdown.rules) for seat in seats)
    centre = showdown.banker
    if centre is None:
        centre = max(range(len(seats)), key=lambda position: hands[position].strength)

    due = [0] * len(seats)
    for position, (seat, hand) in enumerate(zip(seats, hands, strict=True)):
        if position != centre:
            won = hand.strength > hands[centre].strength
            factor = hand.kind.pays if won else -hands[centre].kind.pays
            due[position] = showdown.base * showdown.bid * seat.multiplier * factor

    net = [_within(amount, seat.stack) for amount, seat in zip(due, seats, strict=True)]
    net = _within_centre(net, seats[centre].stack)
    due[centre], net[centre] = -sum(due), -sum(net)
    return Outcome(centre, hands, tuple(due), tuple(net))


def push_offer(net: int, base: int) -> int | None:
    """The further multiplier that a round's net earns for the next, if it won a whole base."""
    offer = min(MULTIPLIERS[-1] + net // base, PUSHES[-1])
    return offer if offer in PUSHES else None


def _within(amount: int, stack: int | None) -> int:
    return amount if stack is None else max(-stack, min(stack, amount))


def _within_centre(amounts: list[int], stack: int | None) -> list[int]:
    """Shrink the wins, or the losses, until the centre's net is no more than its stack."""
    if stack is None or abs(sum(amounts)) <= stack:
        return amounts
    wins = [max(amount, 0) for amount in amounts]
    losses = [max(-amount, 0) for amount in amounts]
    if sum(amounts) > 0:
        wins = _share(stack + sum(losses), wins)
    else:
        losses = _share(stack + sum(wins), losses)
    return [win - loss for win, loss in zip(wins, losses, strict=True)]


def _share(coins: int, weights: Sequence[int]) -> list[int]:
    """Split pro rata; leftover coins go to the largest remainders, the lower seat first."""
    total = sum(weights)
    shares = [coins * weight // total for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda seat: -(coins * weights[seat] % total))
    for seat in by_remainder[: coins - sum(shares)]:
        shares[seat] += 1
    return shares
