from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from bot.rules.bulls import count
from bot.rules.cards import JOKERS, SUITED_CARDS, Card, Suit, from_codes, to_codes, without_jokers
from bot.rules.frequencies import count_hands, grouped_deals
from bot.rules.hands import rank_hand
from bot.rules.loose_cards import TooManyJokers, read_loosely
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED
from bot.rules.specials import NIU_NIU_SPECIALS, SPECIALS
from tests.rules.examples import SPECIAL_HANDS
from tests.rules.test_house_rules import DECKS, random_rules
from tests.values import replace

WILD = SHIPPED["wild"]


def standing(cards, rules):
    """The kind, and the rank that decides first, of five real cards that may repeat."""
    ranks = sorted(card.rank for card in cards)
    apart = [Copy(*card) if card in cards[:n] else card for n, card in enumerate(cards)]
    hand = rank_hand(apart, rules)
    made = [(hand.kind, ranks[2] if hand.kind.id in ("bomb", "full_house") else hand.tie_rank)]
    if ranks[0] == ranks[-1]:
        made += [(kind, ranks[0]) for kind in rules.rankings[5] if kind.id == "bomb"]
    return max(made)


class Copy(Card):
    """It equals no other card, so that a hand can hold it beside its original."""

    __hash__ = Card.__hash__

    def __eq__(self, other):
        return self is other


def by_every_substitution(cards, rules):
    real = without_jokers(cards)
    fills = combinations_with_replacement(SUITED_CARDS, 5 - len(real))
    return *max(standing(real + fill, rules) for fill in fills), len(real), max(real)


def hands_to_try(random):
    """Most have one joker, as two take 1,378 substitutions."""
    examples = [from_codes(SPECIAL_HANDS[id]) for id in random.sample(list(NIU_NIU_SPECIALS), 3)]
    dealt = [random.sample(deck, 5) for deck in (*DECKS, SUITED_CARDS[16:24])]
    for n, cards in enumerate(random.sample(examples + dealt, 8)):
        jokers = 2 if n == 0 else 1
        yield tuple(cards)
        yield (*random.sample(cards, 5 - jokers), *random.sample(JOKERS, jokers))


def test_under_any_rules_jokers_make_the_best_of_every_substitution():
    random, seen = Random(3), set()
    for _ in range(30):
        rules = replace(random_rules(random), jokers=True)
        ranked = []
        for cards in hands_to_try(random):
            hand, best = rank_hand(cards, rules), by_every_substitution(cards, rules)
            assert hand.kind == best[0], (to_codes(cards), rules)
            assert hand == rank_hand(cards[::-1], rules)
            assert sorted(hand.cards) == sorted(cards)
            assert standing(sum(hand.played_groups, ()), rules) == best[:2]
            if hand.has_bull and hand.kind.id not in SPECIALS:
                assert (count(hand.played_groups[1], hand.swapped) % 10 or 10) == hand.kind.level
            ranked.append((hand.strength, best, set(cards)))
            seen |= {hand.kind.id} if hand.stand_ins else set()
        for (one, one_best, ours), (other, other_best, theirs) in combinations(ranked, 2):
            if not without_jokers(ours & theirs):
                assert (one > other) == (one_best > other_best), (ours, theirs, rules)
    assert seen >= NIU_NIU_SPECIALS.keys()


def test_golden_bull_with_jokers_has_its_counts():
    rules = replace(GOLDEN_BULL, jokers=True)
    expected = {"five_small": 2_628, "bomb": 9_058, "five_faces": 1_624, "bull_bull": 581_976}
    expected |= {"bull_9": 260_136, "bull_3": 172_248, "no_bull": 870_984}
    assert count_hands(grouped_deals(rules), rules).items() >= expected.items()


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        pytest.param("9s 9h 9d Xr 2c", "8s 8h 8d 8c Ks", id="a bomb's rank comes first"),
        pytest.param("7s 3h 10d 6c 4s", "Ks Qh Jd 5c Xr", id="then fewer jokers"),
        pytest.param("Ks Qh Jd 5c Xb", "Kh Qd Jc 4c Xr", id="then the highest real card"),
    ],
)
def test_equal_hands_with_jokers(better, worse):
    high, low = (rank_hand(from_codes(codes), WILD) for codes in (better, worse))
    assert high.kind == low.kind
    assert high.strength > low.strength


@pytest.mark.parametrize(
    ("typed", "jokers"),
    [
        *(
            (one, "Xr")
            for one in (
                "joker",
                "Red Joker",
                "big joker",
                "小丑",
                "🃏",
                "🃏\ufe0f",
                "大王",
                "鬼",
                "Xr",
                "ｘｒ",
            )
        ),
        *((one, "Xb") for one in ("black joker", "小王", "小鬼", "XB")),
        *(
            (two, "Xr Xb")
            for two in (
                "jokers",
                "two jokers",
                "两个王",
                "🃏🃏",
                "小王大王",
                "鬼 Xr",
                "双王",
            )
        ),
    ],
)
def test_jokers_are_read_as_people_type_them(typed, jokers):
    for text in f"Ks {typed} 7h 2d", f"黑桃K{typed}红桃7、方块2":
        assert read_loosely(text, WILD) == (from_codes(f"Ks 7h 2d {jokers}"), False)


@pytest.mark.parametrize("typed", ["K Q 🃏🃏🃏", "K Q three jokers", "K Q jokers 鬼"])
def test_there_is_no_third_joker(typed):
    with pytest.raises(TooManyJokers):
        read_loosely(typed, WILD)


def test_a_made_up_suit_gives_a_joker_no_flush():
    cards, _ = read_loosely("K 9s 7s 2s joker", WILD)
    assert {card.suit for card in without_jokers(cards)} > {Suit.SPADES}
