import numpy as np
import pytest

from bot.ai.plan import CERTAIN, Game, Plan
from bot.ai.shipped import DEFAULT_GAME, shipped_plan
from bot.ai.solver.choice_values import ChoiceValues, Strategy
from bot.ai.solver.duels import Duels
from bot.ai.solver.equilibrium import make_plan, solve, to_plan
from bot.ai.solver.hands import to_cards
from bot.rules.cards import SUITED_CARDS
from bot.rules.hands import rank_hand
from bot.rules.modes import BIDS, MULTIPLIERS, THREE_FACE
from bot.rules.ruleset import GOLDEN_BULL, Ruleset
from bot.rules.specials import NIU_NIU_SPECIALS
from tests.plans import SHIPPED_GAMES, solved
from tests.review.real_rounds import check_splits
from tests.values import replace

ODD_RULES = {
    "no specials, three alike": Ruleset({}, (1,) * 10, three_alike=True),
    "everything ×20": Ruleset(dict.fromkeys(NIU_NIU_SPECIALS, 20), (20,) * 10, swap_3_6=True),
}


def as_played(plan, duels):
    """Read back as the bot reads it, so that packing and keys are tested too."""
    plays = [plan.play(cards) for cards in to_cards(duels.seen.examples)]
    bids = np.array([list(play.bids) for play in plays]).T
    multipliers = np.array([[play.multipliers(bid) for bid in BIDS] for play in plays])
    return Strategy(bids / CERTAIN, (multipliers @ MULTIPLIERS).T / CERTAIN)


def exploitability(duels, strategy):
    """What the best reply wins a round, beyond what the strategy wins against itself."""
    choices = ChoiceValues(duels, strategy)
    own = (choices.value_bids(strategy.multiplier) * strategy.bids).sum(axis=0)
    best = choices.value_bids(choices.best_multiplier).max(axis=0)
    return float(duels.seen.chance @ (best - own))


@pytest.mark.parametrize("name", ODD_RULES)
def test_odd_rules_are_solved_where_a_shipped_plan_would_be_beaten(name):
    game = Game(ODD_RULES[name], 5)
    duels = Duels(game)
    plan = Plan.from_bytes(to_plan(duels, solve(duels)).to_bytes())
    assert exploitability(duels, as_played(plan, duels)) < 0.005
    assert exploitability(duels, as_played(shipped_plan(DEFAULT_GAME), duels)) > 0.05
    check_splits(game, plan)


def test_the_shipped_plan_is_what_the_solver_makes():
    game = SHIPPED_GAMES[THREE_FACE.id]
    duels = Duels(game)
    shipped, fresh = as_played(solved(game), duels), as_played(make_plan(game), duels)
    # Processors round differently, which may tip a borderline hand.
    assert np.abs(shipped.bids - fresh.bids).mean() < 0.005
    assert exploitability(duels, shipped) < 0.001


def test_a_calculated_duel_is_close_to_one_with_every_card_counted():
    rules = replace(GOLDEN_BULL, three_face=(1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 9))
    duels = Duels(Game(rules, 3))
    calculated = duels.expect_gain(np.ones((1, len(duels.seen))))[0]
    threes = [
        (a, b, c)
        for c in SUITED_CARDS
        for b in SUITED_CARDS
        if b < c
        for a in SUITED_CARDS
        if a < b
    ]
    ranked = [rank_hand(cards, rules) for cards in threes]
    bits = np.array([sum(1 << SUITED_CARDS.index(card) for card in cards) for cards in threes])
    pays = np.array([hand.kind.pays for hand in ranked])
    place = np.argsort(sorted(range(len(ranked)), key=lambda number: ranked[number].strength))
    for number, seen in list(enumerate(to_cards(duels.seen.examples)))[::20]:
        held = sum(1 << SUITED_CARDS.index(card) for card in seen)
        gains = [
            np.where(place[mine] > place, pays[mine], -pays)[bits & bits[mine] == 0].mean()
            for mine in np.flatnonzero(bits & held == held)
        ]
        assert calculated[number] == pytest.approx(np.mean(gains), abs=0.005)
