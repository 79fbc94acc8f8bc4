"""Holding the bulk scoring of `Deals` to the settlement that the bot really uses."""

from itertools import product

from benchmarks.ai.deals import Deals
from benchmarks.ai.strategy import STAKES
from bot.ai.solver.hands import to_cards
from bot.rules.modes import BASES_OF_AN_AI_STACK, BIDS, MULTIPLIERS, SEATS
from bot.rules.ruleset import Ruleset
from bot.rules.settlement import Showdown, Stake, settle


def count_misscored(rules: Ruleset, deals: Deals, stack: int) -> int:
    """Settle every choice of every seat by the rules, and count where `deals` differs."""
    as_banker, as_player = deals.net_as_banker(stack), deals.net_as_player(stack)
    misscored = 0
    for seat, deal in product(range(SEATS), range(deals.hand.shape[1])):
        banker, rival_bid = int(deals.rival_banker[seat, deal]), int(deals.rival_bid[seat, deal])
        bulk = [*as_banker[:, seat, deal], *as_player[:, seat, deal]]
        choices = [(seat, bid, 1) for bid in BIDS]
        choices += [(banker, rival_bid, multiplier) for multiplier in MULTIPLIERS]
        for net, choice in zip(bulk, choices, strict=True):
            misscored += bool(abs(net - _settle(rules, deals, deal, seat, stack, *choice)) >= 1)
    return misscored


def _settle(
    rules: Ruleset,
    deals: Deals,
    deal: int,
    seat: int,
    stack: int,
    banker: int,
    bid: int,
    multiplier: int,
) -> int:
    hands = to_cards(deals.cards[..., deal])
    stakes = [
        Stake(cards, BASES_OF_AN_AI_STACK, int(picked))
        for cards, picked in zip(hands, deals.multipliers[bid, :, deal], strict=True)
    ]
    stakes[seat] = Stake(hands[seat], stack, multiplier)
    return settle(Showdown(1, tuple(stakes), banker, int(STAKES[bid]), rules)).net[seat]
