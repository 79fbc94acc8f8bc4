from itertools import combinations

import pytest

from bot.locales.vocabulary import AI_NAMES, hand_name, signed
from bot.locales.words import Words
from bot.pictures.draw import compose
from bot.pictures.sizes import reveal_size
from bot.rules.modes import ALL_VS_ALL, BANKER, LARGEST_BASE, MODES
from tests.pictures.samples import (
    AWKWARD_NAMES,
    BIG_HANDS,
    EVERY_WORDS,
    NAMES,
    dealt_reveal,
    extreme_reveal,
    overlap,
    reveal_of,
)

every_mode = pytest.mark.parametrize("mode", MODES.values(), ids=MODES)


@every_mode
@pytest.mark.parametrize("words", EVERY_WORDS, ids=repr)
def test_a_reveal_shows_every_seat_whole(mode, words, texts_of):
    seated = *NAMES[:3], *map(words, AI_NAMES[3:])
    for reveal in (dealt_reveal(mode, words, seated), extreme_reveal(mode, words, seated)):
        texts, outcome = texts_of(reveal), reveal.view.reveal.outcome
        names = *NAMES[:3], *(f"{name} · {words('AI')}" for name in seated[3:])
        for name, hand, net in zip(names, outcome.hands, outcome.net, strict=True):
            assert name in texts
            assert signed(net) in texts
            assert any(text.startswith(hand_name(hand.kind, words)) for text in texts)
            assert "".join(str(card) for group in hand.groups for card in group) in "".join(texts)
        stakes = [f" ×{seat.multiplier}" for seat in reveal.view.seats if seat.multiplier]
        assert [text for text in texts if text.startswith(" ×")] == stakes


@every_mode
@pytest.mark.parametrize("seats", range(2, 11))
def test_any_table_fits_a_phone_with_nothing_clipped_or_overlapping(mode, seats, lines_of):
    reveal = reveal_of(seats, mode, Words("en", "zh-CN"), AWKWARD_NAMES, LARGEST_BASE, BIG_HANDS)
    width, height = reveal_size(reveal.view)
    assert compose(reveal).size == (width, height)
    assert height <= width * (0.8 if seats <= 5 else 1.35)
    lines = lines_of(reveal)
    assert sum(line.text in "♠♥♣♦" for line, _ in lines) == seats * mode.hand_size
    for line, box in lines:
        assert 0 < box.left < box.right < width, line
        assert 0 < box.top < box.bottom < height, line
    assert [(a, b) for a, b in combinations(lines, 2) if overlap(a.box, b.box)] == []


def test_the_banker_comes_last_and_largest(lines_of):
    reveal = dealt_reveal(BANKER, Words())
    lines, view = lines_of(reveal), reveal.view
    assert f"Banker ×{view.banker_bid}" in [line.text for line, _ in lines]
    names = [each for each in lines if each.line.text.startswith(NAMES)]
    last = max(names, key=lambda each: each.box.top)
    assert last.line.text.startswith(NAMES[view.banker])
    assert all(each.line.size < last.line.size for each in names if each is not last)


def test_all_vs_all_builds_up_to_the_best_hand(lines_of):
    reveal = dealt_reveal(ALL_VS_ALL, Words(), number=1)
    hands = dict(zip(NAMES, reveal.view.reveal.outcome.hands, strict=True))
    places = {line.text.partition(" ")[0]: (box.top, box.left) for line, box in lines_of(reveal)}
    assert sorted(NAMES, key=places.get) == sorted(NAMES, key=lambda name: hands[name].strength)


@every_mode
def test_awkward_names_are_cut_cleaned_or_replaced_by_the_seat(mode, texts_of):
    names = "W" * 32, "🐂🔥", "𝓙𝓸𝓼𝓮\u0301 مرحبا", "", "\u3164\u200b"
    texts = texts_of(extreme_reveal(mode, Words(), names))
    assert {"Seat 2", "José", "Seat 4 · AI", "Seat 5 · AI"} <= set(texts)
    assert [text.lstrip("W") for text in texts if text.startswith("WWW")] == ["…"]


@every_mode
def test_a_trillion_is_written_in_full(mode, texts_of):
    reveal = extreme_reveal(mode, Words("en", "zh-CN"), base=10**12)
    texts = texts_of(reveal)
    assert "+1,000,000,000,000" in texts
    assert set(map(signed, reveal.view.reveal.outcome.net)) <= set(texts)
