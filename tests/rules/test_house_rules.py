from itertools import combinations, pairwise, product
from random import Random

import pytest

from bot.rules.bulls import count
from bot.rules.cards import SUITED_CARDS, Card, Suit, from_codes
from bot.rules.frequencies import count_hands, grouped_deals
from bot.rules.hands import rank_hand
from bot.rules.loose_cards import read_loosely
from bot.rules.odds import endings
from bot.rules.ruleset import PAYS, SHIPPED, Ruleset, from_text
from bot.rules.settlement import Showdown, Stake, settle
from bot.rules.specials import NIU_NIU_SPECIALS, SPECIALS
from bot.store.tallies import Result, Tally
from tests.rules.examples import SPECIAL_HANDS
from tests.rules.test_hands import NIU_NIU

LADDER, MALAYSIAN = SHIPPED["long_ladder"], SHIPPED["malaysian"]
ALIKE = Ruleset({"tonku": 5, "pair": 3}, MALAYSIAN.bulls, three_alike=True)
COUNTS = {
    "golden_bull": {id: hands for id, _, hands in NIU_NIU},
    "long_ladder": {
        "straight_flush": 40,
        "five_small": 776,
        "bomb": 608,
        "full_house": 3_672,
        "flush": 5_108,
        "five_faces": 624,
        "straight": 10_200,
        "bull_bull": 188_296,
        "no_bull": 864_300,
    },
    "malaysian": {
        "five_faces": 792,
        "tonku": 26_143,
        "pair": 208_752,
        "bull_bull": 243_120,
        "no_bull": 594_120,
    },
    "wild": {
        "straight_flush": 624,
        "five_small": 2_616,
        "bomb": 9_058,
        "full_house": 9_144,
        "flush": 11_388,
        "five_faces": 1_260,
        "straight": 34_464,
        "bull_bull": 549_160,
        "bull_9": 255_492,
        "bull_3": 171_864,
        "no_bull": 864_300,
    },
}
# Short decks make the rare hands common.
DECKS = (
    SUITED_CARDS,
    SUITED_CARDS[:24],
    SUITED_CARDS[:4] + SUITED_CARDS[36:],
    [card for card in SUITED_CARDS if card.suit >= Suit.HEARTS],
)


def random_rules(random):
    bulls = sorted(random.choices(range(1, random.randint(2, 9)), k=10))
    ids = random.sample(list(NIU_NIU_SPECIALS), random.randint(0, len(NIU_NIU_SPECIALS)))
    specials = {id: random.choice(PAYS[bulls[-1] - 1 :][:4]) for id in ids}
    return Ruleset(
        specials, bulls, swap_3_6=random.random() < 0.5, three_alike=random.random() < 0.5
    )


def random_deals():
    random = Random(0)
    for deck in DECKS * 60:
        cards = random.sample(deck, len(deck))
        yield random_rules(random), [tuple(cards[n : n + 5]) for n in range(0, len(cards) - 4, 5)]


def random_hands():
    """The examples too, as some hands are too rare to be dealt."""
    examples = [from_codes(SPECIAL_HANDS[id]) for id in NIU_NIU_SPECIALS]
    for rules, deal in random_deals():
        yield rules, [*deal, *examples]


def best_by_trying_everything(cards, rules):
    ordered = tuple(sorted(cards, reverse=True))
    kinds = rules.rankings[5]
    specials = [(kind, SPECIALS[kind.id]) for kind in kinds[11:]]
    made = [kinds[0], *(k for k, each in specials if not each.needs_bull and each.find(ordered))]
    worths = (
        (3, 6) if rules.swap_3_6 and card.rank in (3, 6) else (min(card.rank, 10),)
        for card in ordered
    )
    for values, three in product(product(*worths), combinations(range(5), 3)):
        ten = sum(values[n] for n in three)
        if ten % 10 == 0 or (rules.three_alike and len({ordered[n].rank for n in three}) == 1):
            two = tuple(card for n, card in enumerate(ordered) if n not in three)
            made.append(kinds[(sum(values) - ten) % 10 or 10])
            made += [kind for kind, each in specials if each.needs_bull and each.find(two)]
    return max(made)


@pytest.mark.parametrize("id", SHIPPED)
def test_each_shipped_ruleset_has_its_published_counts(id):
    counts = count_hands(grouped_deals(SHIPPED[id]), SHIPPED[id])
    best_first = [kind.id for kind in reversed(SHIPPED[id].rankings[5]) if kind.id in COUNTS[id]]
    assert [(kind, counts[kind]) for kind in best_first] == list(COUNTS[id].items())
    assert sum(counts.values()) == (3_162_510 if SHIPPED[id].jokers else 2_598_960)


@pytest.mark.parametrize(
    ("rules", "codes", "kind", "shown"),
    [
        (MALAYSIAN, "Ks Qh Jc As 10d", "tonku", "K♠ Q♥ 10♦ · J♣ A♠"),
        (MALAYSIAN, "Kd 4s 3h 9s 8c", "bull_7", "K♦ 4♠ 3♥→6 · 9♠ 8♣"),
        (MALAYSIAN, "Kd Qs Jh 4c 3s", "bull_bull", "K♦ Q♠ J♥ · 4♣ 3♠→6"),
        (MALAYSIAN, "Ks Qh Jc 3d 6s", "bull_9", "K♠ Q♥ J♣ · 6♠ 3♦"),
        (MALAYSIAN, "6s 7d Kc 9d 9h", "pair", "K♣ 7♦ 6♠→3 · 9♥ 9♦"),
        (MALAYSIAN, "5s 5h Ks Kh Qc", "pair", "Q♣ 5♠ 5♥ · K♠ K♥"),
        (ALIKE, "7s 7h 7c 9d 2s", "bull_1", "7♠ 7♥ 7♣ · 9♦ 2♠"),
        (LADDER, "Ks Kh 2c 2d 2s", "full_house", "2♠ 2♣ 2♦ · K♠ K♥"),
    ],
)
def test_a_hand_is_laid_out_as_it_counts(rules, codes, kind, shown):
    hand = rank_hand(from_codes(codes), rules)
    assert (hand.kind.id, str(hand)) == (kind, shown)


@pytest.mark.parametrize(
    ("rules", "better", "worse"),
    [
        pytest.param(LADDER, "3s 3h 3c 4d 4s", "2s 2h 2c Kd Ks", id="full houses by the three"),
        pytest.param(LADDER, "6d 5h 4h 3h 2h", "5s 4c 3c 2c As", id="an ace is lowest"),
        pytest.param(MALAYSIAN, "9s 9h 5c 4d As", "8s 8h Ks Qs Js", id="pairs by the pair"),
        pytest.param(MALAYSIAN, "9c 9d Kc Qc Jc", "9s 9h Qs Js 10s", id="then by the highest"),
    ],
)
def test_the_better_of_two_equal_hands_wins_and_is_kept_in_the_stats(rules, better, worse):
    high, low = (rank_hand(from_codes(codes), rules) for codes in (better, worse))
    assert high.kind == low.kind
    assert high.strength > low.strength
    first, second = (Result(codes, 0, 1, False, 0, rules) for codes in (better, worse))
    assert Tally().plus(first).plus(second).best_hand == better


def test_under_any_rules_hands_have_one_strict_order_and_a_round_sums_to_zero():
    random = Random(1)
    for rules, deal in random_deals():
        assert from_text(rules.text) == rules
        stakes = tuple(Stake(cards, random.choice([None, 50, 900]), 2) for cards in deal)
        outcome = settle(Showdown(7, stakes, random.choice([None, 0]), 3, rules))
        assert sum(outcome.net) == 0
        for low, high in pairwise(sorted(outcome.hands, key=lambda hand: hand.strength)):
            assert low.strength < high.strength
            assert low.kind.pays <= high.kind.pays


def test_under_any_rules_a_hand_is_the_best_it_can_be_and_its_grouping_makes_it():
    seen = set()
    for rules, deal in random_hands():
        for cards in deal:
            hand = rank_hand(cards, rules)
            special = SPECIALS.get(hand.kind.id)
            seen.add(hand.kind.id)
            assert hand.kind == best_by_trying_everything(cards, rules)
            assert sorted(hand.cards) == sorted(cards)
            assert hand.is_big == (hand.kind >= rules.rankings[5][10])
            assert all(rules.swap_3_6 and hand.has_bull and c.rank in (3, 6) for c in hand.swapped)
            if hand.has_bull:
                three, two = hand.groups
                are_alike = rules.three_alike and len({card.rank for card in three}) == 1
                assert are_alike or count(three, hand.swapped) % 10 == 0
                number = count(two, hand.swapped) % 10 or 10
                assert special.find(two) if special else number == hand.kind.level
    assert seen >= NIU_NIU_SPECIALS.keys()


def test_suits_change_a_kind_only_as_its_entry_says():
    random = Random(2)
    for rules, deal in random_hands():
        for cards in deal:
            suits = random.sample(list(Suit), len(Suit))
            other = [Card(rank, suits[(suit + rank) % len(Suit)]) for rank, suit in cards]
            if all(each.issuperset(cards) == each.issuperset(other) for each in rules.suit_sets):
                assert rank_hand(cards, rules).kind == rank_hand(other, rules).kind


@pytest.mark.parametrize(
    ("rules", "typed", "kind"),
    [
        (MALAYSIAN, "A K Q J 10", "bull_1"),
        (MALAYSIAN, "As K Q J 10", "tonku"),
        (LADDER, "K 9s 7s 4s 2s", "bull_2"),
    ],
)
def test_a_made_up_suit_makes_no_special_hand(rules, typed, kind):
    cards, has_made_up_suits = read_loosely(typed, rules)
    assert (rank_hand(cards, rules).kind.id, has_made_up_suits) == (kind, True)


def test_a_made_up_suit_gives_no_draw_to_a_flush():
    cards, _ = read_loosely("K 9s 7s 2s", LADDER)
    assert "flush" not in {kind.id for kind in endings(cards, LADDER)}
