"""The odds are rounded to whole percentages, and are true all the same."""

import re
from fractions import Fraction
from random import Random

import pytest

from bot.discord_ui.screens.odds import odds_text
from bot.locales.vocabulary import HAND_NAMES
from bot.locales.words import Words
from bot.rules.cards import from_codes
from bot.rules.odds import endings
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED
from tests.driver import TYPESETTING

CLAIM = re.compile(r"(?:^|· )([^·*]+?)( or better)? \*\*(\d+)%\*\*")
RARE_STARTS = ("As Ah 2s 2h", "Ks Kh Kc Kd", "9s 9h 9c 4d", "Js Qh Kc Kd", "As Ah Ac Ad", "Ks Kh")
WIDEST_ROUNDING = Fraction(1, 200)


def starts(rules):
    random = Random(0)
    yield from map(from_codes, (*RARE_STARTS, "3s 6h 3c 4d", "Ks 9s 7s 2s"))
    yield from (tuple(random.sample(rules.deck(size + 1), size)) for size in (2, 4, 4, 4) * 120)


@pytest.mark.parametrize("rules", SHIPPED.values(), ids=SHIPPED)
def test_every_claim_is_true_of_the_cards_that_can_come(rules):
    wordings = set()
    for seen in starts(rules):
        text = odds_text(seen, rules, Words()).translate(TYPESETTING)
        outs, ranking = endings(seen, rules), rules.rankings[len(seen) + 1]
        kinds = {HAND_NAMES[kind.id]: kind for kind in ranking} | {"A bull": ranking[1]}
        claims = CLAIM.findall(text)
        assert len(claims) == text.count("**") // 2, text
        for name, or_better, percent in claims:
            goal, is_open = kinds[name], or_better or name == "A bull"
            hits = sum(n for kind, n in outs.items() if kind == goal or (is_open and kind > goal))
            true = Fraction(hits, outs.total())
            said = Fraction(int(percent), 100)
            assert (said == 1) == (true == 1), text
            assert abs(said - true) <= min(WIDEST_ROUNDING, true / 4), text
        assert any(kinds[name].pays > 1 for name, *_ in claims) == (max(outs).pays > 1), text
        assert ("No last card" in text) == (len(seen) == 4 and max(outs).level == 0), text
        if "Bull made" in text:
            assert min(outs).level > 0, text
        wordings.add(text)
    for words in ("so far", "Bull made", "A bull", "or better"):
        assert any(words in text for text in wordings), words
    assert rules != GOLDEN_BULL or any("100%" in text for text in wordings)


@pytest.mark.parametrize(
    ("codes", "standing"),
    [("Ks 7h", "7 so far"), ("9s 6h", "5 so far"), ("2s 3h 5c 9d", "`5♣ 3♥ 2♠`")],
)
def test_it_begins_with_what_the_hand_already_has(codes, standing):
    assert standing in odds_text(from_codes(codes), GOLDEN_BULL, Words()).translate(TYPESETTING)
