import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.pictures.text import ELLIPSIS, Face, Line, drawable, glyph


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Łoś Жук Ωμέγα Nguyễn", "Łoś Жук Ωμέγα Nguyễn"),
        ("阿龙 阿龍 さくら 민준", "阿龙 阿龍 さくら 민준"),
        ("@everyone **x", "@everyone **x"),
        ("Jose\u0301", "José"),
        ("𝓜𝓮𝓲 Ｍｅｉ", "Mei Mei"),
        ("🐂 Mei 🔥 Li", "Mei Li"),
        ("a\n\u202eb\x00", "a b"),
        ("x\u0336\u0337\u0338", "x"),
        ("مرحبا", ""),
        ("\u3164\u2800\u200b", ""),
    ],
)
def test_a_name_keeps_only_what_the_fonts_can_draw(typed, drawn):
    assert drawable(typed) == drawn


def test_a_wide_line_shrinks_before_it_is_cut():
    line = Line("Bartholomew", 28)
    assert line.shrunk_to(line.width) == line
    smaller = line.shrunk_to(line.width - 10, smallest=24)
    assert smaller.text == line.text
    assert 24 <= smaller.size < 28
    cut = line.shrunk_to(line.width // 2, smallest=24)
    assert cut.size == 24
    assert cut.text.startswith("Bart")
    assert cut.text.endswith(ELLIPSIS)


@settings(deadline=None)
@given(st.text(max_size=32), st.integers(60, 400))
def test_any_name_has_ink_for_each_letter_and_stays_in_its_room(typed, room):
    line = Line(drawable(typed), 28).shrunk_to(room, smallest=24)
    assert all(glyph(letter, Face.SANS, line.size) for letter in line.text.replace(" ", ""))
    assert line.width <= room
    picture = Image.new("RGB", (800, 100))
    line.write(picture, (100, 50))
    left, _, right, _ = picture.getbbox() or (100, 0, 100, 0)
    # Hooks and accents may lean a little past a letter's own width.
    assert 100 - 8 <= left <= right <= 100 + room + 8


def test_a_name_of_which_only_punctuation_can_be_drawn_is_left_out():
    assert (drawable("สมชาย (ไทย)"), drawable("^_^")) == ("", "^_^")
