from itertools import combinations
from random import Random

import pytest

from bot import ai
from bot.ai.plan import CERTAIN, game_of, key_of
from bot.round.actions import Choose
from bot.round.house_rules import HouseRules
from bot.round.phases import Phase
from bot.round.views import SeatView, public_view, seat_views
from bot.rules.cards import SUITED_CARDS, from_codes, read_cards
from bot.rules.modes import BANKER, BIDS, MODES, MULTIPLIERS, THREE_FACE
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED
from tests.plans import SHIPPED_GAMES, solved
from tests.round.tables import bidding, multiplying, play
from tests.values import replace

# Not a list of names, so that a new mode with no plan fails here.
in_each_banker_mode = pytest.mark.parametrize(
    "mode", [mode for mode in MODES.values() if mode.has_banker], ids=lambda mode: mode.id
)


MALAYSIAN, LONG_LADDER = SHIPPED["malaysian"], SHIPPED["long_ladder"]


def choose(view, random):
    game = game_of(view.table.rules, view.table.mode.hand_size)
    return ai.choose(view, solved(game) if view.cards else None, random)


def holding(typed, table, rules=GOLDEN_BULL):
    public = replace(public_view(table), house=HouseRules(rules))
    return SeatView(public, 0, read_cards(typed), table.seats[0].bid, None)


@pytest.mark.parametrize("name", SHIPPED_GAMES)
def test_each_hand_dealt_has_a_play_that_shares_out_all_its_chances(name):
    game, random = SHIPPED_GAMES[name], Random(1)
    plan = solved(game)
    keys = set(plan.keys)
    for _ in range(1_000):
        cards = tuple(random.sample(game.deck, game.hand_size - 1))
        assert key_of(cards, plan.sets_of_card) in keys
        play = plan.play(cards)
        choices = [(BIDS, play.bids), *((MULTIPLIERS, play.multipliers(bid)) for bid in BIDS)]
        for options, chances in choices:
            assert (len(chances), sum(chances)) == (len(options), CERTAIN)
            assert min(chances) >= 0


@in_each_banker_mode
def test_five_ai_seats_play_a_round_out_with_no_choice_refused(mode):
    random = Random(1)
    for _ in range(100):
        table = bidding(mode=mode, seed=random.randbytes(32))
        while table.undecided:
            view = seat_views(table, public_view(table))[table.undecided[0].position]
            table = play(table, Choose(view.position, table.phase, choose(view, random)))
        assert table.phase is Phase.SETTLED


def test_a_choice_depends_on_nothing_but_the_view_and_the_luck_it_is_given():
    # Only a hand that the plan plays in two ways could show another influence.
    plan = solved(SHIPPED_GAMES[THREE_FACE.id])
    cards = min(combinations(SUITED_CARDS, 2), key=lambda pair: max(plan.play(pair).bids))
    view = SeatView(public_view(bidding(mode=THREE_FACE)), 0, cards, None, None)
    choices = [choose(view, Random(seed)) for seed in range(200)]
    assert len(set(choices)) > 1
    assert [choose(view, Random(seed)) for seed in reversed(range(200))] == choices[::-1]


@pytest.mark.parametrize(
    ("mode", "typed", "bid", "multiplier"),
    [
        (BANKER, "Ks Kh Kc Kd", 4, 5),
        (BANKER, "As Ah 5c Ad", 0, 1),
        (THREE_FACE, "Ks 9h", 4, 5),
        (THREE_FACE, "9d Ah", 0, 1),
    ],
)
def test_a_strong_hand_stakes_the_most_and_a_weak_one_the_least(mode, typed, bid, multiplier):
    assert choose(holding(typed, bidding(mode=mode)), Random(1)) == bid
    against_four = multiplying((0, 0, 4, 0, 0), mode=mode)
    assert choose(holding(typed, against_four), Random(1)) == multiplier


def test_a_banker_who_never_bid_is_taken_for_weaker_than_one_who_bid_one():
    tables = multiplying((0, 0, 0, 0, 0)), multiplying((0, 1, 0, 0, 0))
    assert [(table.banker, table.banker_bid) for table in tables] == [(1, 1), (1, 1)]
    assert [choose(holding("Kd As Ah Ac", table), Random(1)) for table in tables] == [5, 1]


@pytest.mark.parametrize(
    ("rules", "strong", "weak"),
    [(LONG_LADDER, "9h 8h 7h 6h", "9h 8c 7d 6s"), (MALAYSIAN, "Kh Qh Jc As", "Kh Qh Jc Ad")],
)
def test_suits_count_only_where_a_special_hand_needs_them(rules, strong, weak):
    plan, usual = (solved(game_of(each, 5)) for each in (rules, GOLDEN_BULL))
    strong, weak = read_cards(strong), read_cards(weak)
    assert usual.play(strong) == usual.play(weak)
    assert plan.play(strong).bids[-1] == CERTAIN > plan.play(weak).bids[-1]


def test_jokers_are_played_for_what_they_can_make():
    plan = solved(SHIPPED_GAMES["wild"])
    usual = solved(SHIPPED_GAMES["long_ladder"])
    assert plan.play(from_codes("Xr Xb 2d 7c")).bids[-1] == CERTAIN
    # A sure bull is worth less where the others may hold jokers.
    hands = list(combinations(SUITED_CARDS[::3], 4))
    with_jokers, without = (sum(each.play(c).bids[-1] for c in hands) for each in (plan, usual))
    assert with_jokers < 0.8 * without

    def wins(codes):
        return sum(plan.prospects(from_codes(codes)).duel.wins)

    assert wins("Xr Kd 5c 2h") == wins("Xb Kd 5c 2h") < wins("Xr Ks 5c 2h")
    assert wins("Xr Kh 5h 2h") > wins("Xr Kh 5c 2h") + 0.02


def test_cards_are_never_played_without_a_plan():
    with pytest.raises(ValueError, match="needs its game's plan"):
        ai.choose(holding("Ks Kh Kc Kd", bidding()), None, Random(1))


def test_blind_choices_vary_and_lean_low():
    random, banked = Random(1), holding("", multiplying())
    seats = tuple(replace(seat, bid=None) for seat in banked.table.seats)
    with_no_bidding = replace(banked, table=replace(banked.table, seats=seats))
    for view, options in (holding("", bidding()), BIDS), (with_no_bidding, MULTIPLIERS):
        choices = [choose(view, random) for _ in range(300)]
        assert set(choices) == set(options)
        assert choices.count(min(options)) > 3 * choices.count(max(options))


def test_a_blind_seat_sometimes_takes_the_push_that_it_is_offered():
    random, view = Random(1), holding("", multiplying())
    seats = replace(view.seat, push=7), *view.table.seats[1:]
    view = replace(view, table=replace(view.table, seats=seats))
    assert {choose(view, random) for _ in range(100)} == {*MULTIPLIERS, 7}
