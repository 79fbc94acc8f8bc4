from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from bot.locales.words import Words
from bot.pictures.draw import compose, draw
from bot.pictures.subjects import Podium, PrivateHand, RevealedHands
from bot.pictures.text import ELLIPSIS
from bot.rules.cards import from_codes
from bot.rules.modes import MODES
from tests.pictures.samples import BIG_HANDS, EVERY_WORDS, every_subject, extreme_reveal, overlap

FIVE_SEATS_BYTES = 80_000
TEN_SEATS_BYTES = 130_000
ONLY_BIG_HANDS = {
    5: (*BIG_HANDS[5][:4], "Kh Qd 10h 7c 3s"),
    3: ("Ks Kh Kc", "Qs Qh Qc", "Js Jh Jc", "Kd Qd Jd", "10s 10h 10c"),
}


@pytest.mark.parametrize("words", EVERY_WORDS, ids=repr)
def test_every_picture_is_wide_enough_and_light_enough(words):
    for subject in every_subject(words):
        encoded = draw(subject)
        picture = Image.open(BytesIO(encoded))
        assert picture.format == "JPEG"
        assert picture.width >= 600
        assert len(encoded) <= TEN_SEATS_BYTES


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_the_busiest_reveal_is_light_enough(mode):
    names = ("龘鬱靈" * 10,) * 5
    reveal = extreme_reveal(mode, Words("zh-TW", "en"), names, hands=ONLY_BIG_HANDS)
    assert len(draw(reveal)) <= FIVE_SEATS_BYTES


@pytest.mark.parametrize("words", EVERY_WORDS, ids=repr)
def test_text_stays_in_the_picture_and_clear_of_other_text(words, lines_of):
    for subject in every_subject(words):
        lines, (width, height) = lines_of(subject), compose(subject).size
        for line, box in lines:
            assert 0 < box.left < box.right < width, line
            assert 0 < box.top < box.bottom < height, line
        # The champion's name lies over its own shadow.
        lines = lines[:1] + lines[2:] if isinstance(subject, Podium) else lines
        assert [(a, b) for a, b in combinations(lines, 2) if overlap(a.box, b.box)] == []


@pytest.mark.parametrize("words", EVERY_WORDS, ids=repr)
def test_nothing_is_too_small_for_a_phone_and_only_names_are_cut_short(words, lines_of):
    for subject in every_subject(words):
        lines = [written.line for written in lines_of(subject)]
        # Pictures are at most 800 px wide, so this is about 8 px on a phone.
        assert [line for line in lines if line.size < 20] == []
        if not isinstance(subject, RevealedHands | Podium):
            assert [line for line in lines if ELLIPSIS in line.text] == []


def test_drawing_leaves_no_mark_on_later_pictures():
    subjects = list(every_subject(Words()))
    first = [draw(subject) for subject in subjects]
    assert [draw(subject) for subject in reversed(subjects)] == first[::-1]


def test_a_private_hand_shows_its_cards_in_dealt_order(texts_of):
    assert texts_of(PrivateHand(from_codes("7c Ks 10h Ad"))) == [*"7♣K♠", "10", *"♥A♦"]


@pytest.mark.parametrize("codes", ["Ks Qh Kd Qc", "10h Qd Kh Jd", "Qh Kc"])
def test_a_private_hand_is_low_and_light(codes):
    encoded = draw(PrivateHand(from_codes(codes)))
    width, height = Image.open(BytesIO(encoded)).size
    assert height <= 0.27 * width
    assert len(encoded) <= 16_000
