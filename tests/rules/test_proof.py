import pytest

from bot.rules import shuffle
from bot.rules.cards import SUITED_CARDS, to_codes
from bot.rules.modes import BANKER, MODES
from bot.rules.proof import Proof, prove
from bot.rules.record import BadRecord, read_showdown
from bot.rules.ruleset import SHIPPED
from bot.rules.settlement import settle

SEED = bytes(range(32))
OTHER_SEED = bytes(range(1, 33))
BIDS = [3, 0, 3, 1, 3]


def honest_round(mode=BANKER, cut=88, bids=BIDS):
    hands = shuffle.deal_hands(SEED, cut, mode.hand_size, 1, 5, SUITED_CARDS)
    record = {
        "format": shuffle.FORMAT,
        "mode": mode.id,
        "base": 100,
        "commitment": shuffle.commit_to(SEED),
        "seed": SEED.hex(),
        "cut": cut,
        "seats": [{"cards": to_codes(cards), "stack": 100_000} for cards in hands],
    }
    if mode.has_banker:
        record |= {"banker": shuffle.choose_banker(SEED, cut, bids, format=1), "bid": max(*bids, 1)}
        for seat, bid in zip(record["seats"], bids, strict=True):
            seat |= {"bid": bid, "multiplier": 2}
    return scored(record)


def scored(record):
    """A careful forger makes the payouts fit, so only the forgery itself can give them away."""
    outcome = settle(read_showdown(record))
    return record | {"hands": [hand.kind.id for hand in outcome.hands], "net": list(outcome.net)}


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
@pytest.mark.parametrize("cut", [None, 0, shuffle.LARGEST_CUT])
def test_an_honest_round_is_proved(mode, cut):
    assert prove(honest_round(mode, cut)).faults == []


def test_a_round_in_which_nobody_bid_is_proved():
    assert prove(honest_round(bids=[0] * 5)).faults == []


def test_a_swapped_card_is_caught():
    record = honest_round()
    spare = shuffle.shuffled_deck(SEED, record["cut"], 1, SUITED_CARDS)[-1]
    record["seats"][1]["cards"] = " ".join([*record["seats"][1]["cards"].split()[:4], spare.code])
    proof = prove(scored(record))
    assert proof == Proof(seed=True, cards=False, banker=True, payouts=True)
    assert proof.faults == ["the cards are not what the seed and the cut deal"]


def test_a_swapped_seed_is_caught():
    proof = prove(honest_round() | {"seed": OTHER_SEED.hex()})
    assert (proof.seed, proof.cards) == (False, False)


def test_a_seed_that_was_not_the_one_committed_to_is_caught():
    record = honest_round() | {"commitment": shuffle.commit_to(OTHER_SEED)}
    assert prove(record) == Proof(seed=False, cards=True, banker=True, payouts=True)


@pytest.mark.parametrize(("cut", "claimed"), [(88, 89), (88, None), (None, 0), (0, None)])
def test_a_swapped_cut_is_caught(cut, claimed):
    assert not prove(honest_round(cut=cut) | {"cut": claimed}).cards


def test_a_swapped_banker_is_caught_even_among_equal_bidders():
    record = honest_round()
    for banker in set(range(5)) - {record["banker"]}:
        proof = prove(scored(record | {"banker": banker}))
        assert proof == Proof(seed=True, cards=True, banker=False, payouts=True)


def test_a_raised_bid_is_caught():
    assert not prove(scored(honest_round() | {"bid": 4})).banker


@pytest.mark.parametrize("changes", [{"net": [1, -1, 0, 0, 0]}, {"hands": ["bomb"] * 5}])
def test_a_changed_result_is_caught(changes):
    proof = prove(honest_round() | changes)
    assert proof == Proof(seed=True, cards=True, banker=True, payouts=False)


@pytest.mark.parametrize(
    ("field", "value"), [("seed", "abc"), ("commitment", None), ("format", 2), ("cut", -1)]
)
def test_a_round_that_cannot_be_dealt_again_names_the_field(field, value):
    with pytest.raises(BadRecord, match=f'"{field}" must be'):
        prove(honest_round() | {field: value})


def test_a_deal_with_jokers_checks_out_only_from_their_deck():
    seed = bytes(range(32))
    hands = shuffle.deal_hands(seed, 88, 5, 1, 2, SHIPPED["wild"].deck(5))
    seats = [{"cards": to_codes(cards)} for cards in hands]
    record = {"mode": "all_vs_all", "rules": "wild", "base": 1, "seats": seats, "format": 1}
    record |= {"seed": seed.hex(), "commitment": shuffle.commit_to(seed), "cut": 88}
    assert seats[1] == {"cards": "9d 6h Xb Xr Jd"}
    assert prove(record).cards
    assert not prove(record | {"seats": [seats[0], {"cards": "9d 6h Jd 10s 6d"}]}).cards
