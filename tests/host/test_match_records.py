import json
from random import Random

import pytest

from bot.host import match_chains
from bot.rules import chain, shuffle
from bot.rules.cards import SUITED_CARDS, to_codes
from bot.rules.record import read_showdown
from bot.rules.settlement import settle
from tests.host.by_hand import in_room
from tests.host.test_rounds import as_lines
from tests.store.matches import play_matches

NOT_OF_ITS_MATCH = "the seed or the cut is not that of its match"


@pytest.fixture
def records(niuniu, folder):
    in_room(folder / "niuniu.db", play_matches)
    return list(map(json.loads, niuniu("rounds").out.splitlines()))


def test_a_match_s_rounds_are_printed_scored_and_verified(niuniu, records):
    assert [(each["match"], each["stakes"], len(each["seats"])) for each in records] == [
        *[(1, "points", 10)] * 2,
        *[(2, "coins", 5)] * 2,
        (3, "points", 5),
    ]
    for each in records:
        assert {seat["stack"] is None for seat in each["seats"]} == {each["stakes"] == "points"}
    assert list(map(json.loads, niuniu("score", stdin=as_lines(records)).out.splitlines())) == [
        {"hands": each["hands"], "net": each["net"]} for each in records
    ]
    assert niuniu("verify", stdin=as_lines(records)).out.startswith("Rounds verified: 5.")
    assert "The audit is clean" in niuniu("audit").out


def sound_round(id, seed, cut=88, match=1, server="1"):
    hands = shuffle.deal_hands(seed, cut, 5, format=1, seats=2, deck=SUITED_CARDS)
    record = {"mode": "all_vs_all", "base": 1, "seats": [{"cards": to_codes(h)} for h in hands]}
    outcome = settle(read_showdown(record))
    record |= {"hands": [hand.kind.id for hand in outcome.hands], "net": list(outcome.net)}
    record |= {"format": 1, "seed": seed.hex(), "commitment": shuffle.commit_to(seed), "cut": cut}
    return record | {"id": id, "match": match, "server": server}


def chained(number, last_seed=bytes(32), **changes):
    return sound_round(number, chain.seed_of_round(last_seed, number), **changes)


def test_a_match_verifies_filtered_shuffled_repeated_and_among_others(niuniu):
    rounds = [chained(number) for number in (1, 2, 2, 9, 30, 50)]
    rounds += [chained(3, b"a" * 32, match=2), chained(3, b"b" * 32, server="2")]
    rounds += [chained(4, b"c" * 32, match=None), chained(5, b"d" * 32, match=None)]
    Random(1).shuffle(rounds)
    assert niuniu("verify", stdin=as_lines(rounds)).code == 0


@pytest.mark.parametrize(
    ("stranger", "cause"),
    [
        (chained(2, b"a" * 32), NOT_OF_ITS_MATCH),
        (chained(2, cut=89), NOT_OF_ITS_MATCH),
        (chained(2, cut=None), NOT_OF_ITS_MATCH),
        (chained(1) | {"id": 2}, NOT_OF_ITS_MATCH),
        (chained(2, match=[1]), '"match" must be'),
    ],
)
def test_verify_names_a_sound_round_that_is_not_of_its_match(niuniu, stranger, cause):
    code, _, err = niuniu("verify", stdin=as_lines([chained(1), stranger, chained(3)]))
    assert code == 1
    assert err.startswith(f"line 2 (round 2): {cause}")
    assert err.endswith("1 of 3.\n")


def test_verify_remembers_only_the_matches_that_it_saw_last(niuniu, monkeypatch):
    monkeypatch.setattr(match_chains, "MATCHES_REMEMBERED", 2)
    rounds = [chained(1), chained(1, match=2), chained(2), chained(1, match=3)]
    rounds += [chained(3, cut=1), chained(3, cut=1, match=2)]
    faults = niuniu("verify", stdin=as_lines(rounds)).err.splitlines()[:-1]
    assert faults == [f"line 5 (round 3): {NOT_OF_ITS_MATCH}"]
