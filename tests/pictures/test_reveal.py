from dataclasses import replace

import pytest

from bot.locales.terms import hand_name, signed
from bot.locales.words import Words
from bot.pictures.draw import draw
from bot.rules.modes import ALL_VS_ALL, BANKER, MODES
from tests.pictures.samples import EVERY_WORDS, NAMES, dealt_reveal, extreme_reveal

every_mode = pytest.mark.parametrize("mode", MODES.values(), ids=MODES)


@every_mode
@pytest.mark.parametrize("words", EVERY_WORDS, ids=repr)
def test_a_reveal_shows_every_seat_whole(mode, words, texts_of):
    for reveal in (dealt_reveal(mode, words), extreme_reveal(mode, words, NAMES)):
        texts, outcome = texts_of(reveal), reveal.view.reveal.outcome
        for name, hand, net in zip(NAMES, outcome.hands, outcome.net, strict=True):
            assert name in texts
            assert signed(net) in texts
            assert any(text.startswith(hand_name(hand.kind, words)) for text in texts)
            assert "".join(str(card) for group in hand.groups for card in group) in "".join(texts)
        assert texts.count(words("AI")) == 2


def test_the_bid_and_each_multiplier_are_shown(texts_of):
    reveal = dealt_reveal(BANKER, Words())
    texts, view = texts_of(reveal), reveal.view
    assert texts[texts.index(f"Banker ×{view.banker_bid}") :].count(NAMES[view.banker]) == 1
    multipliers = [f"×{seat.multiplier}" for seat in view.seats if seat.position != view.banker]
    assert [text for text in texts if text.startswith("×")] == multipliers


def test_all_vs_all_runs_from_the_best_hand_down(lines_of):
    reveal = dealt_reveal(ALL_VS_ALL, Words(), number=1)
    hands = dict(zip(NAMES, reveal.view.reveal.outcome.hands, strict=True))
    heights = {line.text: box.top for line, box in lines_of(reveal)}
    best_first = sorted(NAMES, key=lambda name: hands[name].strength, reverse=True)
    assert sorted(NAMES, key=heights.get) == best_first


@every_mode
def test_awkward_names_are_cut_cleaned_or_replaced_by_the_seat(mode, texts_of):
    names = "W" * 32, "🐂🔥", "𝓙𝓸𝓼𝓮\u0301 مرحبا", "", "\u3164\u200b"
    texts = texts_of(extreme_reveal(mode, Words(), names))
    assert {"Seat 2", "José", "Seat 4", "Seat 5"} <= set(texts)
    assert [text.lstrip("W") for text in texts if text.startswith("WWW")] == ["…"]


@every_mode
def test_a_trillion_is_written_in_full(mode, texts_of):
    reveal = extreme_reveal(mode, Words("en", "zh-CN"), base=10**12)
    texts = texts_of(reveal)
    assert {"Base 1,000,000,000,000", "+1,000,000,000,000"} <= set(texts)
    assert set(map(signed, reveal.view.reveal.outcome.net)) <= set(texts)


def test_a_round_that_is_not_revealed_cannot_be_drawn():
    reveal = dealt_reveal(BANKER, Words())
    with pytest.raises(ValueError, match="not been revealed"):
        draw(replace(reveal, view=replace(reveal.view, reveal=None)))
