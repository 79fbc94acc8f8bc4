import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from bot.rules import shuffle
from bot.rules.cards import JOKERS, SUITED_CARDS, to_codes

FAIRNESS = Path(__file__).parents[2] / "docs" / "fairness.md"


def seeds(count):
    random = Random(2024)
    return [random.randbytes(shuffle.SEED_BYTES) for _ in range(count)]


def chi_squared(counts, cells):
    expected = counts.total() / cells
    return sum(count**2 for count in counts.values()) / expected - counts.total()


@pytest.mark.parametrize("varied", ["seed", "cut"])
def test_each_card_is_equally_likely_in_each_position(varied):
    rounds = 10_400
    if varied == "seed":
        decks = [shuffle.shuffled_deck(seed, None, 1, SUITED_CARDS) for seed in seeds(rounds)]
    else:
        decks = [shuffle.shuffled_deck(bytes(32), cut, 1, SUITED_CARDS) for cut in range(rounds)]
    counts = Counter(placed for deck in decks for placed in enumerate(deck))
    # A fair shuffle gives 52 × 51 = 2,652, give or take 74, and 200 a cell, give or take 14.
    assert chi_squared(counts, cells=52 * 52) == pytest.approx(2_652, abs=4 * 74)
    assert len(counts) == 52 * 52
    assert all(abs(count - 200) < 5 * 14 for count in counts.values())


@pytest.mark.parametrize(
    ("bids", "equals"),
    [([0, 0, 0, 0, 0], {0, 1, 2, 3, 4}), ([4, 3, 4, 0, 4], {0, 2, 4}), ([0, 1, 0, 0, 0], {1})],
)
def test_lots_are_even_among_the_highest_bidders(bids, equals):
    counts = Counter(shuffle.choose_banker(seed, None, bids, format=1) for seed in seeds(10_000))
    assert set(counts) == equals
    # Fair lots among five pass 18.5 once in a thousand tries, and among fewer more seldom.
    assert chi_squared(counts, cells=len(equals)) < 18.5


def test_a_deck_holds_every_card_once():
    assert tuple(sorted(shuffle.shuffled_deck(bytes(32), None, 1, SUITED_CARDS))) == SUITED_CARDS


def test_a_cut_of_zero_is_a_cut():
    assert shuffle.shuffled_deck(bytes(32), 0, 1, SUITED_CARDS) != shuffle.shuffled_deck(
        bytes(32), None, 1, SUITED_CARDS
    )


def test_the_published_test_vector_is_what_the_code_deals():
    section = FAIRNESS.read_text("utf-8").split("## Test vector")[1].split("\n## ")[0]
    vector = dict(re.findall(r"^\| ([^|]+) \| `([^`]+)` \|$", section, re.MULTILINE))
    seed, cut = bytes.fromhex(vector["seed"]), int(vector["cut"])
    bids = [int(bid) for bid in vector["bids"].split()]

    lots, contenders = [], [1] * 5
    while any(contenders):
        lots.append(shuffle.choose_banker(seed, cut, contenders, format=1))
        contenders[lots[-1]] = 0

    assert vector == {
        "seed": seed.hex(),
        "commitment": shuffle.commit_to(seed),
        "cut": str(cut),
        "deck": to_codes(shuffle.shuffled_deck(seed, cut, 1, SUITED_CARDS)),
        "seat 1, five cards": to_codes(shuffle.deal_hands(seed, cut, 5, 1, 5, SUITED_CARDS)[1]),
        "seat 1, three cards": to_codes(shuffle.deal_hands(seed, cut, 3, 1, 5, SUITED_CARDS)[1]),
        "deck with jokers": to_codes(shuffle.shuffled_deck(seed, cut, 1, SUITED_CARDS + JOKERS)),
        "order of lots": " ".join(map(str, lots)),
        "bids": vector["bids"],
        "banker": str(shuffle.choose_banker(seed, cut, bids, format=1)),
        "first five cards with no cut": to_codes(
            shuffle.shuffled_deck(seed, None, 1, SUITED_CARDS)[:5]
        ),
    }
