from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from bot.rules.cards import JOKERS, SUITED_CARDS, Suit, read_cards
from bot.rules.hands import rank_hand
from bot.rules.odds import endings
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED


def test_four_kings_can_only_end_as_a_bomb():
    outs = endings(read_cards("Ks Kh Kc Kd"), GOLDEN_BULL)
    assert {kind.id: cards for kind, cards in outs.items()} == {"bomb": 48}


def test_two_kings_need_one_of_the_other_two_for_three_of_a_kind():
    outs = {kind.id: cards for kind, cards in endings(read_cards("Ks Kh"), GOLDEN_BULL).items()}
    assert outs == {"three_of_a_kind": 2, "three_faces": 8} | {f"points_{n}": 4 for n in range(10)}


ONE_SUIT = [card for card in SUITED_CARDS if card.suit is Suit.SPADES]


@given(
    st.permutations(SUITED_CARDS + JOKERS) | st.permutations([*JOKERS, *ONE_SUIT]),
    st.sampled_from([2, 4]),
    st.sampled_from(list(SHIPPED.values())),
)
def test_the_odds_are_what_trying_every_unseen_card_gives(deck, size, rules):
    seen = tuple(card for card in deck if card in rules.deck(size + 1))[:size]
    hands = (rank_hand((*seen, card), rules) for card in rules.deck(size + 1) if card not in seen)
    assert endings(seen, rules) == Counter(hand.kind for hand in hands)
