from itertools import combinations

import pytest

from bot.locales.words import Words
from bot.pictures import emblems
from bot.pictures.draw import compose
from bot.pictures.subjects import PrivateHand
from bot.rules.cards import JOKERS
from tests.pictures.samples import AWKWARD_NAMES, overlap, wild_reveal


def test_the_two_jokers_look_different():
    red, black = (compose(PrivateHand((joker,))).tobytes() for joker in JOKERS)
    assert red != black


@pytest.mark.parametrize("count", [5, 10])
def test_a_reveal_says_what_each_joker_stands_for_and_nothing_overlaps(count, lines_of):
    written = lines_of(wild_reveal(count, Words(), AWKWARD_NAMES))
    assert {"3♦", "J♥", "10♥", "8♦"} <= {each.line.text for each in written}
    assert not any(overlap(a.box, b.box) for a, b in combinations(written, 2))


@pytest.mark.parametrize(("multiplier", "flames"), [(10, 4), (5, 0)])
def test_only_a_push_that_was_taken_has_a_flame(multiplier, flames, monkeypatch):
    stamped = []
    monkeypatch.setattr(emblems, "stamp", lambda _, emblem, *__: stamped.append(emblem))
    monkeypatch.setattr("bot.pictures.reveal.lay_hand", lambda *_: None)
    compose(wild_reveal(5, Words(), multiplier=multiplier))
    assert stamped.count(emblems.flame) == flames
