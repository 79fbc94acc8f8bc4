import re

import pytest

from bot.rules import specials
from bot.rules.cards import from_codes
from bot.rules.hands import rank_hand
from bot.rules.odds import endings
from bot.rules.record import BadRecord, read_showdown
from bot.rules.ruleset import GOLDEN_BULL, Ruleset, from_text
from bot.rules.settlement import settle

BULLS = [1, 1, 1, 1, 1, 1, 2, 2, 3, 4]
SEATS = [{"cards": "8h 2c 5s 5d Ah"}, {"cards": "10s Qh Kc 6d 4s", "multiplier": 2}]
ROUND = {"base": 100, "banker": 0, "bid": 3, "seats": SEATS}


def test_the_stored_text_never_changes_as_checksums_cover_it():
    text = '{"specials":{"five_small":8,"bomb":6,"five_faces":5},"bulls":[1,1,1,1,1,1,2,2,3,4]}'
    assert GOLDEN_BULL.text == text
    assert from_text(text) == from_text(None) == GOLDEN_BULL


@pytest.mark.parametrize(
    ("changes", "won"),
    [
        ({}, 2_400),
        ({"rules": None}, 2_400),
        ({"rules": {"specials": {}, "bulls": [*BULLS[:9], 5]}}, 3_000),
    ],
)
def test_a_record_is_paid_by_its_rules_or_else_by_golden_bull(changes, won):
    assert settle(read_showdown(ROUND | changes)).net == (-won, won)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("golden", '"rules": Input should be a dictionary'),
        ({"bulls": BULLS}, '"rules.specials": Field required'),
        ({"specials": {"wish": 9}, "bulls": BULLS}, "the special hands are five_small, bomb"),
        ({"specials": {"bomb": 21}, "bulls": BULLS}, '"rules.specials.bomb": Input should be less'),
        ({"specials": {"bomb": 3}, "bulls": BULLS}, "a better hand must not pay less"),
        ({"specials": {}, "bulls": BULLS[::-1]}, "a better hand must not pay less"),
        ({"specials": {}, "bulls": BULLS[1:]}, "at least 10 items"),
        ({"specials": {}, "bulls": BULLS, "jokers": True}, '"rules.jokers"'),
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


@pytest.mark.parametrize(("id", "special"), specials.SPECIALS.items())
def test_a_special_hand_s_example_is_one(id, special):
    rules = Ruleset(dict.fromkeys(specials.NIU_NIU_SPECIALS, 9), BULLS)
    assert rank_hand(from_codes(special.example), rules).kind.id == id


def test_a_new_special_hand_is_one_entry(monkeypatch):
    flush = specials.Special(
        "Flush", "One suit", "", lambda cards: cards if len({c.suit for c in cards}) == 1 else ()
    )
    for entries in specials.NIU_NIU_SPECIALS, specials.SPECIALS:
        monkeypatch.setitem(entries, "flush", flush)
    outs = endings(from_codes("Ks 9s 7s 2s"), Ruleset({"flush": 6}, BULLS))
    assert (max(outs).id, outs[max(outs)]) == ("flush", 9)
