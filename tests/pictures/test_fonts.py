from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir

import bot.pictures
from bot.locales.vocabulary import AI_NAMES, HAND_DESCRIPTIONS, HAND_NAMES
from bot.locales.words import ENGLISH, catalogue, languages
from bot.pictures.text import FONTS, Face, glyph
from tests.pictures.samples import EVERY_WORDS, every_subject


def without_ink(text, face):
    return {letter for letter in text if letter != " " and not glyph(letter, face, 24)}


def drawn_messages():
    found = extract_from_dir(
        Path(bot.pictures.__file__).parent, keywords={"words": None, "both": None}
    )
    in_source = {message for _, _, message, _, _ in found}
    assert {"Banker", "AI", "Seat {number}", "Top winner"} <= in_source
    return in_source | {
        *HAND_NAMES.values(),
        *HAND_DESCRIPTIONS.values(),
        *AI_NAMES,
    }


@pytest.mark.parametrize("face", Face)
def test_a_character_that_the_fonts_lack_has_no_ink_rather_than_a_box(face):
    assert without_ink("A牛🐂م\U00020000", face) == {"🐂", "م", "\U00020000"}


@pytest.mark.parametrize("words", EVERY_WORDS, ids=repr)
def test_every_glyph_drawn_exists_in_its_font(words, lines_of):
    lines = {line for subject in every_subject(words) for line, _ in lines_of(subject)}
    assert len(lines) > 100
    assert [line for line in lines if without_ink(line.text, line.face)] == []


@pytest.mark.parametrize("face", Face)
@pytest.mark.parametrize("language", languages())
def test_every_message_that_a_picture_may_use_is_translated_and_in_the_fonts(language, face):
    for message in drawn_messages():
        text = message if language == ENGLISH else catalogue(language)[message]
        assert without_ink(text, face) == set(), message


def test_the_licence_covers_every_bundled_font():
    licence = (FONTS / "OFL.txt").read_text(encoding="utf-8")
    assert "SIL OPEN FONT LICENSE" in licence
    assert all(name in licence for face in Face for name in face.value)
