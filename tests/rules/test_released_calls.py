"""Calls as they were written for c637acd. They mean Golden Bull for good."""

from random import Random
from types import MappingProxyType

import pytest

from bot import ai
from bot.round.views import public_view, seat_views
from bot.rules import hands, modes, record, ruleset, shuffle
from bot.rules.cards import read_cards
from bot.rules.hands import Hand, Kind
from bot.rules.odds import endings
from bot.rules.settlement import Showdown, Stake, settle
from tests.round.tables import bidding

NO_BULL, BULL_BULL = read_cards("8h 2c 5s 5d Ah"), read_cards("Kc Qh 10s 6d 4s")


@pytest.fixture(autouse=True)
def another_default(monkeypatch):
    monkeypatch.setattr(ruleset, "DEFAULT_RULES", ruleset.Ruleset({}, (9,) * 10))


def test_the_kinds():
    named = hands.NO_BULL, hands.BULL_BULL, hands.FIVE_FACES, hands.BOMB, hands.FIVE_SMALL
    assert (*named, hands.THREE_FACES, hands.THREE_OF_A_KIND) == (
        Kind(0, "no_bull", 1),
        Kind(10, "bull_bull", 4),
        Kind(11, "five_faces", 5),
        Kind(12, "bomb", 6),
        Kind(13, "five_small", 8),
        Kind(10, "three_faces", 4),
        Kind(11, "three_of_a_kind", 5),
    )
    bulls = {n: Kind(n, f"bull_{n}", {7: 2, 8: 2, 9: 3}.get(n, 1)) for n in range(1, 10)}
    points = {n: Kind(n, f"points_{n}", {8: 2, 9: 3}.get(n, 1)) for n in range(10)}
    assert (bulls, points) == (hands.BULLS, hands.POINTS)


def test_ranking_odds_and_settlement():
    three, two = BULL_BULL[:3], BULL_BULL[3:]
    assert hands.rank_hand(iter(BULL_BULL)) == Hand(hands.BULL_BULL, (three, two), three[0])
    assert (hands.find_bull(BULL_BULL), hands.find_bull(NO_BULL)) == (three, None)
    assert hands.count(iter(BULL_BULL)) == 40
    assert endings(read_cards("Ks Kh Kc Kd")) == {hands.BOMB: 48}
    showdown = Showdown(100, (Stake(NO_BULL, None), Stake(BULL_BULL, None, 2)), 0, 3)
    assert settle(showdown).net == (-2_400, 2_400)


def test_the_deal():
    seed = bytes(range(32))
    assert shuffle.deal_hands(seed, 88, 3)[1] == shuffle.shuffled_deck(seed, 88)[3:6]
    assert shuffle.deal_hands(seed, 88, 3)[1] == read_cards("Js 7h 9d")
    assert shuffle.choose_banker(seed, 88, [3, 0, 2, 3, 3]) == 4


def test_reading_single_fields():
    fields = MappingProxyType({"mode": " Three_Face", "n": 3.0, "yes": True, "text": "3"})
    assert record.read_mode(fields) is modes.THREE_FACE
    assert record.read_mode({}) == modes.Mode("banker", hand_size=5, has_banker=True)
    assert record.read_number(fields, "n", least=1) == record.read_choice(fields, "n", {3}) == 3
    for name in "yes", "text", "missing":
        with pytest.raises(record.BadRecord, match=f'"{name}".* must be a whole number, 1 or more'):
            record.read_number(fields, name, least=1)
        with pytest.raises(record.BadRecord, match=f'"{name}".* must be one of 1, 3'):
            record.read_choice(fields, name, [1, 3])
    with pytest.raises(record.BadRecord, match='"n" must be at most 2, not 3'):
        record.read_number(fields, "n", least=1, most=2)


def test_an_ai_player_s_choice():
    state = bidding()
    assert ai.choose(seat_views(state, public_view(state))[2], Random(1)) in modes.BIDS
