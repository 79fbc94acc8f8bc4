"""The benchmark's challengers, on Three Face: the same code as for five cards, but quick."""

import numpy as np
import pytest

from benchmarks.ai import blind, challenger, friends
from benchmarks.ai.calculation import Calculation
from benchmarks.ai.challenger import Challenger
from benchmarks.ai.crosscheck import count_misscored
from benchmarks.ai.deals import Deals
from benchmarks.ai.exact_hands import ExactHands
from benchmarks.ai.strategy import Strategy
from bot.ai.solver.hands import to_cards
from bot.rules.modes import SEATS, THREE_FACE
from bot.rules.ruleset import GOLDEN_BULL
from bot.rules.settlement import Showdown, Stake, settle
from tests.plans import SHIPPED_GAMES, solved

GAME = SHIPPED_GAMES[THREE_FACE.id]


@pytest.fixture(scope="module")
def hands():
    return ExactHands(GAME)


@pytest.fixture
def random():
    return np.random.default_rng(1)


def settled(cards, multipliers, banker, bid):
    stakes = zip(to_cards(cards), multipliers.tolist(), strict=True)
    seats = tuple(Stake(hand, None, multiplier) for hand, multiplier in stakes)
    return settle(Showdown(1, seats, int(banker), max(int(bid), 1), rules=GOLDEN_BULL))


def challenge(hands, rivals, who, random):
    trained = challenger.train(Calculation(hands), rivals, [who], 60_000, random)
    return challenger.score(hands, rivals, trained, 60_000, random)[who]


@pytest.mark.parametrize("stack", [20, 1_000])
def test_bulk_scoring_agrees_with_the_rules(hands, stack, random):
    deals = Deals(hands, Strategy.at_random(hands), 30, random)
    assert count_misscored(GAME.rules, deals, stack) == 0


def test_from_deals_alone_a_challenger_learns_what_the_solver_calculates(hands, random):
    rivals = Strategy.at_random(hands)
    choices = Calculation(hands).against(rivals)
    best = choices.value_bids(choices.best_multiplier).max(axis=0)
    chance = Calculation(hands).chance_of_solver_hand
    won = challenge(hands, rivals, Challenger(1_000, is_primed=False), random)
    assert won.mean > 4
    assert won.mean == pytest.approx(chance @ best, abs=2 * won.margin)


def test_a_challenger_wins_next_to_nothing_from_the_shipped_plan(hands, random):
    ai = Strategy.from_plan(hands, solved(GAME))
    assert abs(challenge(hands, ai, Challenger(1_000), random).mean) < 0.01


@pytest.mark.parametrize("size", friends.SIZES)
def test_friends_are_paid_as_the_rules_would_pay_them(hands, size, random):
    rivals = Strategy.at_random(hands)
    deals = Deals(hands, rivals, 100, random)
    banker, bid, multipliers = friends.Team(Calculation(hands), rivals, size).play(deals, random)
    for deal, net in enumerate(friends.net_of_team(deals, size, banker, bid, multipliers)):
        outcome = settled(deals.cards[..., deal], multipliers[:, deal], banker[deal], bid[deal])
        assert net == sum(outcome.net[:size])


def test_a_big_best_hand_takes_the_bank_and_a_blind_banker_is_paid_by_the_rules(hands, random):
    rounds, person = blind.BlindRounds(hands, 400, random), 3
    bankers = rounds.bank(blind.Habit("bull_bull"))[0][person]
    assert len(set(bankers)) == SEATS
    for deal, banker in enumerate(bankers):
        if deal % blind.ROUNDS_OF_A_MATCH == 0:
            expected = person
        assert banker == expected
        outcome = settled(rounds.cards[..., deal], rounds.multipliers[:, deal], banker, 1)
        assert rounds.from_all[banker, deal] == outcome.net[banker]
        best = max(outcome.hands, key=lambda hand: hand.strength)
        if best.is_big:
            expected = outcome.hands.index(best)
