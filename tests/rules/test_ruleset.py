import re
from math import comb

import pytest

from bot.rules import specials
from bot.rules.cards import SUITED_CARDS, from_codes
from bot.rules.frequencies import count_hands, grouped_deals
from bot.rules.hands import rank_hand
from bot.rules.odds import endings
from bot.rules.record import BadRecord, read_showdown
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED, Ruleset, from_text, read_rules
from bot.rules.settlement import settle
from tests.rules.examples import SPECIAL_HANDS

BULLS = [1, 1, 1, 1, 1, 1, 2, 2, 3, 4]
PLAIN = {"specials": {}, "bulls": BULLS}
SEATS = [{"cards": "8h 2c 5s 5d Ah"}, {"cards": "10s Qh Kc 6d 4s", "multiplier": 2}]
ROUND = {"base": 100, "banker": 0, "bid": 3, "seats": SEATS}


def test_the_stored_text_never_changes_as_checksums_cover_it():
    text = '{"specials":{"five_small":8,"bomb":6,"five_faces":5},"bulls":[1,1,1,1,1,1,2,2,3,4]}'
    assert GOLDEN_BULL.text == text
    assert from_text(text) == from_text(None) == GOLDEN_BULL
    assert Ruleset({"five_small": 8.0, "bomb": 6, "five_faces": 5}, [*BULLS[:9], 4.0]).text == text


def test_a_record_prints_every_field_but_the_usual_three_face():
    switches = {"swap_3_6": False, "three_alike": False}
    assert Ruleset(**PLAIN).to_object() == PLAIN | switches
    assert Ruleset(**PLAIN, three_face=[2] * 12).to_object()["three_face"] == [2] * 12
    for rules in SHIPPED.values():
        assert read_rules(rules.to_object()) == from_text(rules.text) == rules


@pytest.mark.parametrize(
    ("changes", "won"),
    [
        ({}, 2_400),
        ({"rules": None}, 2_400),
        ({"rules": "golden_bull"}, 2_400),
        ({"rules": "malaysian"}, 1_200),
        ({"rules": {"specials": {}, "bulls": [*BULLS[:9], 5]}}, 3_000),
    ],
)
def test_a_record_is_paid_by_its_rules_or_else_by_golden_bull(changes, won):
    assert settle(read_showdown(ROUND | changes)).net == (-won, won)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("golden", 'rules: "golden" is neither an object nor one of golden_bull, long_ladder'),
        (False, "rules: false is neither"),
        ({"bulls": BULLS}, 'rules: "specials" is missing'),
        (PLAIN | {"specials": []}, '"specials" must be an object'),
        (PLAIN | {"specials": {"wish": 9}}, 'unknown hand "wish"; the special hands are straight_'),
        (PLAIN | {"specials": {"bomb": 21}}, '"specials.bomb" must be a whole number from 1 to 20'),
        (PLAIN | {"specials": {"bomb": "6"}}, 'from 1 to 20, not "6"'),
        (PLAIN | {"specials": {"bomb": 6.5}}, "from 1 to 20, not 6.5"),
        (PLAIN | {"specials": {"bomb": 3}}, "but bomb pays 3 and bull_bull pays 4"),
        (PLAIN | {"bulls": BULLS[::-1]}, "a better hand must not pay less"),
        (PLAIN | {"bulls": BULLS[1:]}, '"bulls" must be a list of 10 pays'),
        (PLAIN | {"bulls": [True, *BULLS[1:]]}, '"bulls[0]" must be a whole number'),
        (PLAIN | {"swap_3_6": 1}, '"swap_3_6" must be true or false, not 1'),
        (PLAIN | {"wilds": True}, 'unknown field "wilds"'),
        (PLAIN | {"jokers": 2}, '"jokers" must be true or false, not 2'),
    ],
)
def test_bad_rules_are_named_with_the_cause(rules, cause):
    with pytest.raises(BadRecord, match=re.escape(cause)):
        read_showdown(ROUND | {"rules": rules})


@pytest.mark.parametrize(
    ("pays", "kind"),
    [
        ({"bomb": 7, "five_small": 7}, "five_small"),
        ({"bomb": 8, "five_small": 7}, "bomb"),
        ({}, "no_bull"),
    ],
)
def test_special_hands_rank_by_their_pay_and_then_by_their_order(pays, kind):
    assert rank_hand(from_codes("As Ah Ac Ad 4s"), Ruleset(pays, BULLS)).kind.id == kind


@pytest.mark.parametrize("id", specials.SPECIALS)
def test_a_special_hand_s_example_is_one(id):
    rules = Ruleset(dict.fromkeys(specials.NIU_NIU_SPECIALS, 9), BULLS)
    assert rank_hand(from_codes(SPECIAL_HANDS[id]), rules).kind.id == id


def test_a_new_special_hand_is_one_entry(monkeypatch):
    reds = frozenset(card for card in SUITED_CARDS if card.suit.symbol in "♥♦")
    all_red = specials.Special(
        "All red", "", lambda cards: cards if reds.issuperset(cards) else (), suit_sets=(reds,)
    )
    for entries in specials.NIU_NIU_SPECIALS, specials.SPECIALS:
        monkeypatch.setitem(entries, "all_red", all_red)
    rules = Ruleset({"all_red": 6}, BULLS)
    outs = endings(from_codes("Kh 9d 7h 2h"), rules)
    assert (max(outs).id, outs[max(outs)]) == ("all_red", 22)
    assert count_hands(grouped_deals(rules), rules)["all_red"] == comb(26, 5)
