"""Values beside the solver and real deals: mostly in Three Face, the same code but quick."""

import bot.ai.solver  # noqa: F401 (before NumPy, to keep that to one core)

# isort: split

from math import comb
from random import Random

import numpy as np
import pytest

from benchmarks.ai.deals import Deals
from benchmarks.ai.exact_hands import ExactHands
from benchmarks.ai.strategy import Strategy
from benchmarks.ai.winnings import Winnings
from benchmarks.review import values
from benchmarks.review.duels import Duels
from benchmarks.review.simulation import Simulation
from bot.ai.plan import Duel, Plan, Prospects
from bot.ai.solver import duels as solver_duels
from bot.ai.solver.choice_values import ChoiceValues
from bot.ai.solver.equilibrium import solve, to_plan
from bot.ai.solver.hands import mark_suit_sets, to_cards
from bot.ai.solver.one_deck import OneDeck
from bot.ai.values import value_bids
from bot.review.grades import Decision
from bot.rules.cards import SUITED_CARDS, from_codes
from bot.rules.modes import BIDS, MULTIPLIERS, SEATS
from tests.plans import SHIPPED_GAMES, solved

GAME = SHIPPED_GAMES["three_face"]
PLAN = solved(GAME)
NOTHING = Duel(*[(0,) * len(BIDS)] * len(Duel._fields))


@pytest.fixture(scope="module")
def duels():
    return Duels(GAME, PLAN)


@pytest.fixture(scope="module")
def solution():
    duels = solver_duels.Duels(GAME)
    return duels, solve(duels)


def without_bystanders(hand):
    return Prospects(hand.duel, NOTHING, NOTHING)


def count_misses():
    random = Random(1)
    checks = [values.check_one(GAME, 4_000, random) for _ in range(16)]
    for each in checks:
        chance, margin = each.simulated.chance_to_win
        assert each.decision.chance_to_win == pytest.approx(chance, abs=0.02 + margin)
    return sum(not each.agrees for each in checks)


@pytest.mark.parametrize("seats", [2, 5, 10])
def test_but_for_bystanders_a_bid_is_worth_what_the_solver_says(solution, seats):
    duels, strategy = solution
    choices, chances = ChoiceValues(duels, strategy, seats - 1), duels.expect(strategy.bids)
    entries = np.vstack([chances, chances, duels.expect_gain(strategy.weights)])
    fields = entries.T.reshape(-1, len(Duel._fields), len(BIDS)).tolist()
    hands = (Prospects(Duel(*each), NOTHING, NOTHING) for each in fields)
    found = np.array([list(value_bids(hand, seats).values()) for hand in hands])
    assert pytest.approx(choices.value_bids(choices.best_multiplier), abs=0.001) == found.T


def test_the_shipped_prospects_are_what_the_solver_makes(solution):
    fresh = to_plan(*solution)
    for cards in to_cards(solution[0].seen.examples)[::10]:
        assert value_bids(PLAN.prospects(cards), 10) == pytest.approx(
            value_bids(fresh.prospects(cards), 10), abs=0.1
        )


@pytest.mark.parametrize("codes", ["Ks Kh", "Kc Kd", "Ks 9d", "Qd 7c", "As 2s"])
def test_a_duel_is_worth_what_counting_every_deal_finds(duels, solution, codes):
    cards = from_codes(codes)
    counted = duels.count_every_deal(np.array([SUITED_CARDS.index(card) for card in cards]))
    duel = to_plan(*solution).prospects(cards).duel
    assert duel.bid_chance == pytest.approx(counted.bidders, abs=0.003)
    assert duel.from_banker == pytest.approx(counted.gains, abs=0.003)


def test_the_ace_of_spades_is_counted_apart_where_it_makes_a_hand():
    deck = OneDeck(mark_suit_sets(SHIPPED_GAMES["malaysian"]), degree=2)
    hands = [from_codes(codes) for codes in ("As Kd", "As 9c", "Ah 9c")]
    cards = np.array([[SUITED_CARDS.index(card) for card in hand] for hand in hands]).T
    mine, *others = deck.ways(deck.count(cards))
    found = [mine * deck.scales(2, 2) @ other for other in others]
    assert found == pytest.approx([0, comb(52, 2) / comb(50, 2)], abs=1e-5)


def test_values_agree_with_real_deals():
    assert count_misses() <= 1


def test_the_check_notices_values_that_leave_out_bystanders(monkeypatch):
    prospects = Plan.prospects
    monkeypatch.setattr(Plan, "prospects", lambda *given: without_bystanders(prospects(*given)))
    assert count_misses() > 2


def test_the_simulation_agrees_with_plainly_dealt_tables(duels):
    """`Deals` is held to `bot.rules` by the AI's tests, and takes no shortcut but over lots."""
    cards, random = from_codes("Kh 9d"), np.random.default_rng(1)
    mine = [SUITED_CARDS.index(card) for card in cards]

    class WithMyCards(ExactHands):
        def deal(self, count, random):
            rest = random.permuted(
                np.tile(np.delete(range(len(SUITED_CARDS)), mine), (count, 1)), axis=1
            )
            dealt = np.insert(rest[:, :13], [0, SEATS - 1], mine, axis=1)
            return dealt.T.astype(np.int8).reshape(-1, SEATS, count)

    hands = WithMyCards(GAME)
    ai = Strategy.from_plan(hands, PLAN)
    deals, simulation = Deals(hands, ai, 100_000, random), Simulation(duels, cards, 10_000, random)
    plain = [*deals.net_by_bid(ai.multipliers, 1_000)[:, 0]]
    plain += [*deals.net_as_player(1_000)[:, 0, deals.rival_bid[0] == 4]]
    simulated = [simulation.bids(SEATS), simulation.multipliers(SEATS, 4)]
    for nets, value in zip(plain, [v for s in simulated for v in s.values.values()], strict=True):
        mean, margin = Winnings.of([nets])
        assert value.mean == pytest.approx(mean, abs=2 * margin)


@pytest.mark.parametrize(
    ("rules", "codes", "banker_bid", "seats", "option", "value"),
    [
        ("golden_bull", "Kd 8d 8h Jc", None, 10, 4, -8.42),
        ("golden_bull", "Ks 4h 10c 2h", 3, 5, 5, -5.72),
        ("long_ladder", "2h 5h 9h Qh", 4, 8, 5, 0.7),
        ("golden_bull", "Ks 5d 6d 4d", 4, 4, 5, -7.18),
        ("golden_bull", "2d 2h Ks Qc", None, 9, 4, -10.05),
        ("long_ladder", "3h 3c Ac As", 4, 10, 5, -0.34),
        ("malaysian", "Ad Ah As 8s", 4, 10, 5, 13.37),
        ("malaysian", "10c As 9c Ac", None, 9, 4, 25.9),
        ("malaysian", "As 4c 7d 9h", 4, 2, 5, 16.11),
        ("malaysian", "Ah 4c 7d Qh", None, 5, 4, -12.41),
        ("wild", "Xr Kd 5c 2h", None, 3, 4, 15.66),
        ("wild", "Xb 9h 8h 3h", None, 2, 4, 16.22),
        ("wild", "Xr Xb 2d 7c", None, 5, 4, 60.48),
        ("wild", "Xr 4c 4d 9s", 4, 3, 5, 0.22),
        ("wild", "5d 8s 6c 3c", 4, 5, 5, -62.67),
    ],
)
def test_five_card_values_are_near_what_a_long_simulation_found(
    rules, codes, banker_bid, seats, option, value
):
    hand = solved(SHIPPED_GAMES[rules]).prospects(from_codes(codes))
    assert Decision.of(hand, banker_bid, seats).values[option] == pytest.approx(value, abs=0.1)


@pytest.mark.parametrize("name", SHIPPED_GAMES)
def test_a_banker_who_bid_what_the_ai_never_does_is_taken_for_those_beside_it(name):
    game, random = SHIPPED_GAMES[name], Random(1)
    for seats in range(2, 11):
        hand = solved(game).prospects(random.sample(game.deck, game.hand_size - 1))
        none, one, two = (Decision.of(hand, bid, seats) for bid in (0, 1, 2))
        assert list(one.values) == list(MULTIPLIERS)
        low, high = sorted([none.values[1], two.values[1] / 2])
        assert low - 0.02 <= one.values[1] <= high + 0.02
        assert 0 <= one.chance_to_win <= 1
