"""Ways to play, and whole rounds between them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from bot.ai.plan import Game, Plan
from bot.round.house_rules import HouseRules
from bot.round.phases import Phase, Timers
from bot.round.state import RoundState, Seat
from bot.rules.cards import Cards
from bot.rules.modes import BANKER, BIDS, MULTIPLIERS, NO_BID, THREE_FACE

BASE = 100
GOOD_CHANCE = 0.55


class Sight(NamedTuple):
    plan: Plan
    cards: Cards
    first_seats_cards: Cards
    """Only for an accomplice who is shown them."""
    random: Random


class Player(NamedTuple):
    bid: Callable[[Sight], int]
    multiplier: Callable[[Sight, int], int]
    """Given the banker's bid."""


def is_good(plan: Plan, cards: Cards) -> bool:
    return sum(plan.prospects(cards).duel.wins) > GOOD_CHANCE


def always(bid: int, multiplier: int) -> Player:
    return Player(lambda _: bid, lambda *_: multiplier)


def erring(chance: float) -> Player:
    """The AI, but for so many choices at random."""

    def either(sight: Sight) -> Player:
        return AT_RANDOM if sight.random.random() < chance else AI

    return Player(lambda it: either(it).bid(it), lambda it, bid: either(it).multiplier(it, bid))


AI = Player(
    lambda it: it.random.choices(BIDS, it.plan.play(it.cards).bids)[0],
    lambda it, bid: it.random.choices(MULTIPLIERS, it.plan.play(it.cards).multipliers(bid))[0],
)
THRESHOLD = Player(
    lambda it: BIDS[-1] if is_good(it.plan, it.cards) else NO_BID,
    lambda it, _: MULTIPLIERS[-1] if is_good(it.plan, it.cards) else MULTIPLIERS[0],
)
AT_RANDOM = Player(lambda it: it.random.choice(BIDS), lambda it, _: it.random.choice(MULTIPLIERS))


def play_round(game: Game, plan: Plan, players: Sequence[Player], random: Random) -> RoundState:
    """Without `round.transitions`, which would take several times as long."""
    size = game.hand_size
    deck = random.sample(game.deck, size * len(players))
    hands = [tuple(deck[start : start + size]) for start in range(0, len(deck), size)]
    sights = [Sight(plan, cards[:-1], hands[0][:-1], random) for cards in hands]
    bids = [player.bid(sight) for player, sight in zip(players, sights, strict=True)]
    banker = random.choice([position for position, bid in enumerate(bids) if bid == max(bids)])
    seats = tuple(
        Seat(
            position,
            position + 1,
            None,
            cards=hands[position],
            bid=bids[position],
            multiplier=None if position == banker else player.multiplier(sight, max(bids)),
        )
        for position, (player, sight) in enumerate(zip(players, sights, strict=True))
    )
    mode, house = BANKER if size == BANKER.hand_size else THREE_FACE, HouseRules(game.rules)
    return RoundState(
        1, mode, BASE, Timers(), b"", 0, Phase.SETTLED, seats=seats, banker=banker, house=house
    )
