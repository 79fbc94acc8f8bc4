from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.cards import DECK, read_cards
from bot.rules.hands import rank_hand
from bot.rules.odds import endings
from bot.rules.ruleset import GOLDEN_BULL


def test_four_kings_can_only_end_as_a_bomb():
    outs = endings(read_cards("Ks Kh Kc Kd"))
    assert {kind.id: cards for kind, cards in outs.items()} == {"bomb": 48}


def test_two_kings_need_one_of_the_other_two_for_three_of_a_kind():
    outs = {kind.id: cards for kind, cards in endings(read_cards("Ks Kh")).items()}
    assert outs == {"three_of_a_kind": 2, "three_faces": 8} | {f"points_{n}": 4 for n in range(10)}


@settings(derandomize=True, deadline=None)
@given(st.permutations(DECK), st.sampled_from([2, 4]))
def test_the_odds_are_what_trying_every_unseen_card_gives(deck, size):
    seen, unseen = tuple(deck[:size]), deck[size:]
    assert endings(seen) == Counter(rank_hand((*seen, card), GOLDEN_BULL).kind for card in unseen)
