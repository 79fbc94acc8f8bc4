"""Rounds played through `apply`, and their reviews."""

from random import Random

import pytest

from bot.review.grades import Choice, Decision, Played, review
from bot.round.actions import Choose
from bot.round.house_rules import HouseRules
from bot.round.phases import Phase
from bot.rules.modes import BANKER, BIDS, MULTIPLIERS, THREE_FACE
from bot.rules.settlement import settle
from tests.plans import solved
from tests.round.tables import ANN, deal, play, undealt


def dealt(random, seats, mode=BANKER, **house):
    table = undealt(mode, random.randbytes(32), base=37, house=HouseRules(**house))
    return play(table, deal(ANN, seats=seats))


def played_at_random(table, random):
    while table.phase.has_choices:
        options = BIDS[: random.randint(1, 5)] if table.phase is Phase.BIDDING else MULTIPLIERS
        choices = [Choose(s.position, table.phase, random.choice(options)) for s in table.undecided]
        table = play(table, *choices)
    return table


def reviews_of(table, plan=None):
    for seat, net in zip(table.seats, settle(table.showdown).net, strict=True):
        played = played_in(table, seat, net)
        yield review(played, played.game and (plan or solved(played.game)))


def check_splits(game, plan):
    """At every size of table, a result splits into choices and luck."""
    random, rules = Random(1), game.rules
    mode = BANKER if game.hand_size == BANKER.hand_size else THREE_FACE
    costs = []
    for seats in [*range(2, 11)] * 3:
        table = played_at_random(dealt(random, seats, mode, rules=rules), random)
        for each in reviews_of(table, plan):
            seat, split, (bid, *multiplier) = each.played.seat, each.split, each.choices
            assert split.luck + split.choices == each.played.net
            assert all(type(part) is int for part in split)
            assert split.choices == pytest.approx(-37 * sum(c.loss for c in each.choices), abs=1)
            assert bid == Choice(
                Decision.of(plan.prospects(seat.cards[:-1]), None, seats), seat.bid
            )
            assert [(it.decision.banker_bid, it.chosen) for it in multiplier] == (
                [] if seat.position == table.banker else [(max(table.bids), seat.multiplier)]
            )
            costs.append(split.choices)
    assert min(costs) < max(costs) == 0


def played_in(state, seat, net):
    """As the store would read it back."""
    top, is_open = max(state.bids), state.mode.has_banker and not state.house.banker_rule.is_blind
    table = state.base, state.rules, len(state.seats), top if is_open else None
    rivals = state.bids.count(top) - (seat.bid == top)
    return Played(state.id, state.in_match, *table, rivals, seat, net, state.house.has_push)
