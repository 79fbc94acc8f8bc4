from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.cards import SUITED_CARDS, Card, Suit, read_cards
from bot.rules.hands import rank_hand
from bot.rules.ruleset import GOLDEN_BULL

repeatable = settings(derandomize=True, deadline=None)

# Best first: the id, what it pays, and how many hands there are of it.
NIU_NIU = [
    ("five_small", 8, 776),
    ("bomb", 6, 608),
    ("five_faces", 5, 768),
    ("bull_bull", 4, 190_976),
    ("bull_9", 3, 171_288),
    ("bull_8", 2, 168_072),
    ("bull_7", 2, 171_288),
    ("bull_6", 1, 168_072),
    ("bull_5", 1, 177_408),
    ("bull_4", 1, 168_072),
    ("bull_3", 1, 171_288),
    ("bull_2", 1, 168_072),
    ("bull_1", 1, 171_288),
    ("no_bull", 1, 870_984),
]
THREE_FACE = [
    ("three_of_a_kind", 5, 52),
    ("three_faces", 4, 208),
    ("points_9", 3, 2_208),
    ("points_8", 2, 2_160),
    *((f"points_{points}", 1, 2_208 if points % 2 else 2_160) for points in range(7, -1, -1)),
]


def hand(typed):
    return rank_hand(read_cards(typed), GOLDEN_BULL)


@pytest.mark.parametrize(
    ("size", "kinds", "rows"),
    [(5, GOLDEN_BULL.rankings[5], NIU_NIU), (3, GOLDEN_BULL.rankings[3], THREE_FACE)],
)
def test_every_kind_of_hand_has_its_published_place_pay_and_count(size, kinds, rows):
    counts = Counter()
    # Suits never change a kind, so one hand stands for all that share its ranks.
    for ranks in combinations_with_replacement(range(1, 14), size):
        copies = Counter(ranks)
        if ways := prod(comb(4, count) for count in copies.values()):
            cards = [Card(rank, Suit(suit)) for rank in copies for suit in range(copies[rank])]
            counts[rank_hand(cards, GOLDEN_BULL).kind] += ways
    assert [(kind.id, kind.pays, counts[kind]) for kind in sorted(counts, reverse=True)] == rows
    assert list(kinds) == sorted(counts)


@pytest.mark.parametrize(
    ("typed", "kind", "shown"),
    [
        ("7♠ 3♥ K♦ 5♣ 9♠", "bull_4", "K♦ 7♠ 3♥ · 9♠ 5♣"),
        ("A♠ 2♥ 2♣ 3♦ A♥", "five_small", "3♦ 2♥ 2♣ A♠ A♥"),
        ("K♠ 5♥ 5♣ 9♦ 8♠", "bull_7", "K♠ 5♥ 5♣ · 9♦ 8♠"),
        ("K♥ Q♣ J♦ 3♠ 4♠", "bull_7", "K♥ Q♣ J♦ · 4♠ 3♠"),
        ("10♠ Q♥ K♣ 6♦ 4♠", "bull_bull", "K♣ Q♥ 10♠ · 6♦ 4♠"),
        ("8♥ 2♣ 5♠ 5♦ A♥", "no_bull", "8♥ 5♠ 5♦ 2♣ A♥"),
        ("As Ah Ac Ad 4s", "five_small", "4♠ A♠ A♥ A♣ A♦"),
        ("As Ah Ac Ad 5s", "bomb", "A♠ A♥ A♣ A♦ · 5♠"),
        ("Js Jh Jc Jd Ks", "bomb", "J♠ J♥ J♣ J♦ · K♠"),
        ("Js Jh Qc Qd Ks", "five_faces", "K♠ Q♣ Q♦ J♠ J♥"),
        ("10s Jh Qc Qd Ks", "bull_bull", "K♠ Q♣ Q♦ · J♥ 10♠"),
        ("As 2s 3s 4s 5s", "bull_5", "5♠ 4♠ A♠ · 3♠ 2♠"),
        ("As Ah Ad", "three_of_a_kind", "A♠ A♥ A♦"),
        ("Js Ks Kd", "three_faces", "K♠ K♦ J♠"),
        ("10s Qs Kd", "points_0", "K♦ Q♠ 10♠"),
        ("Ah 8s Kd", "points_9", "K♦ 8♠ A♥"),
    ],
)
def test_a_hand_is_named_and_laid_out_as_the_rules_say(typed, kind, shown):
    assert (hand(typed).kind.id, str(hand(typed))) == (kind, shown)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        pytest.param("Ks 5h 5c 9d 8s", "Kh Qc Jd 3s 4s", id="by the highest card's suit"),
        pytest.param("Kd 5h 5c 9d 8s", "Qs Qc Jd 3s 4s", id="by rank before suit"),
        pytest.param("3s 3h 3c 3d 4d", "2s 2h 2c 2d Ks", id="bombs by the four"),
        pytest.param("2s 2h 2d", "As Ah Ad", id="aces are lowest"),
        pytest.param("As Ah Ad", "Ks Kh Qd", id="by kind before card"),
    ],
)
def test_the_better_hand_wins(better, worse):
    assert hand(better).strength > hand(worse).strength


@repeatable
@given(st.permutations(SUITED_CARDS), st.sampled_from([3, 5]))
def test_the_hands_of_one_deck_fall_into_one_strict_order(deck, size):
    hands = [
        rank_hand(deck[start : start + size], GOLDEN_BULL) for start in range(0, 53 - size, size)
    ]
    hands.sort(key=lambda ranked: ranked.strength)
    assert all(lower.strength < higher.strength for lower, higher in combinations(hands, 2))


@repeatable
@given(st.permutations(SUITED_CARDS), st.sampled_from([3, 5]))
def test_a_hand_shows_each_card_once_whatever_order_it_came_in(deck, size):
    cards = deck[:size]
    ranked = rank_hand(cards, GOLDEN_BULL)
    assert ranked == rank_hand(reversed(cards), GOLDEN_BULL)
    assert sorted(card for group in ranked.groups for card in group) == sorted(cards)


def test_four_cards_are_no_hand():
    with pytest.raises(ValueError, match="three or five cards, not 4"):
        hand("As 2s 3s 4s")
