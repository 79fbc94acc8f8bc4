"""The trainer, on Three Face: the same code as for `banker`, but small enough to be quick."""

# The trainer can be imported only once NumPy is known to be there.
# ruff: noqa: E402

import pytest

np = pytest.importorskip("numpy")

from bot.ai.policy import shipped_plans
from bot.rules.cards import DECK
from bot.rules.modes import THREE_FACE
from bot.rules.settlement import Showdown, Stake, settle
from scripts.train_ai import challenger, friends
from scripts.train_ai.crosscheck import count_misscored
from scripts.train_ai.deals import Deals
from scripts.train_ai.duels import Duels
from scripts.train_ai.outlook import exploitability
from scripts.train_ai.solver import solve
from scripts.train_ai.strategy import Strategy


@pytest.fixture(scope="module")
def duels():
    return Duels(THREE_FACE)


@pytest.mark.parametrize("stack", [20, 100, 1_000])
def test_bulk_scoring_agrees_with_the_rules(duels, stack):
    deals = Deals(duels, Strategy.at_random(duels.seen), 50, np.random.default_rng(1))
    assert count_misscored(deals, stack) == 0


def test_the_challenger_wins_from_random_play_what_the_calculation_predicts(duels):
    rivals, random = Strategy.at_random(duels.seen), np.random.default_rng(1)
    trained = challenger.train(duels, rivals, [1_000], 60_000, random)
    winnings = challenger.score(duels, rivals, trained, 100_000, random)[1_000]
    assert winnings.mean > 4
    assert winnings.mean == pytest.approx(exploitability(duels, rivals), abs=2 * winnings.margin)


def test_a_team_of_one_wins_what_the_best_reply_does(duels):
    rivals, random = Strategy.at_random(duels.seen), np.random.default_rng(1)
    winnings = friends.score(duels, rivals, 200_000, random, sizes=[1])[1]
    assert winnings.mean == pytest.approx(exploitability(duels, rivals), abs=2 * winnings.margin)


@pytest.mark.parametrize("size", friends.SIZES)
def test_friends_are_paid_as_the_rules_would_pay_them(duels, size):
    rivals, random = Strategy.at_random(duels.seen), np.random.default_rng(1)
    deals = Deals(duels, rivals, 200, random)
    banker, bid, multipliers = friends.Team(duels, rivals, size).play(deals, random)
    nets = friends.net_of_team(deals, size, banker, bid, multipliers)
    for deal, net in enumerate(nets):
        stakes = tuple(
            Stake(tuple(DECK[card] for card in cards), None, int(multiplier))
            for cards, multiplier in zip(
                deals.cards[..., deal].T, multipliers[:, deal], strict=True
            )
        )
        outcome = settle(Showdown(1, stakes, int(banker[deal]), max(int(bid[deal]), 1)))
        assert net == sum(outcome.net[:size])


def test_the_solver_leaves_next_to_nothing_to_win(duels):
    assert exploitability(duels, solve(duels, steps=300)) < 0.001


def test_the_shipped_policy_leaves_next_to_nothing_to_win(duels):
    shipped = Strategy.from_plans(duels.seen, shipped_plans()[THREE_FACE.id])
    assert exploitability(duels, shipped) < 0.001
