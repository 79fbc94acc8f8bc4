"""Every language has every message. To mend these, run `python -m scripts.update_catalogues`."""

import ast
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.casino.refusals import CasinoReason
from bot.discord_ui.refusals import DiscordReason
from bot.locales.words import CATALOGUES, catalogue, languages
from bot.round.refusals import RoundReason
from scripts.update_catalogues import KEYWORDS, LANGUAGES, SOURCE, extract


@pytest.fixture(scope="module")
def messages():
    return {entry.id for entry in extract() if entry.id}


@pytest.fixture(scope="module", params=sorted(CATALOGUES.glob("*.po")), ids=lambda path: path.stem)
def entries(request):
    with request.param.open("rb") as file:
        return read_po(file, abort_invalid=True)


def marked_calls():
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args and is_lookup(node.func):
                yield node


def is_lookup(function):
    if isinstance(function, ast.Call):
        return getattr(function.func, "id", None) == "Words"
    return getattr(function, "id", getattr(function, "attr", None)) in KEYWORDS


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def differing(entries, feature):
    return [e.id for e in entries if e.id and e.string and feature(e.id) != feature(e.string)]


def test_both_chinese_scripts_are_there_and_every_language_has_discords_name():
    assert {"zh-CN", "zh-TW"} <= set(languages()[1:]) <= set(LANGUAGES)


def test_the_extractor_misses_no_message_even_inside_an_f_string(messages):
    firsts = [call.args[0] for call in marked_calls()]
    assert {first.value for first in firsts if isinstance(first, ast.Constant)} == messages


def test_no_message_is_put_together_before_it_is_looked_up():
    built = (ast.JoinedStr, ast.BinOp)
    assert [ast.unparse(call) for call in marked_calls() if isinstance(call.args[0], built)] == []


def test_no_message_is_missing(entries, messages):
    assert messages - {entry.id for entry in entries if entry.string} == set()


def test_no_translation_is_of_a_message_that_changed_or_went(entries, messages):
    assert {entry.id for entry in entries if entry.id} - messages == set()
    assert list(entries.obsolete) == []


def test_no_translation_is_a_guess(entries):
    assert [entry.id for entry in entries if entry.id and entry.fuzzy] == []


def test_translations_have_the_same_placeholders(entries):
    assert differing(entries, placeholders) == []


def test_translations_keep_the_bold_and_whatever_is_to_be_typed(entries):
    assert differing(entries, lambda text: text.count("**")) == []
    assert differing(entries, lambda text: sorted(re.findall("`.*?`", text))) == []


@pytest.mark.parametrize("language", ["zh-CN", "zh-TW"])
def test_bold_keeps_chinese_punctuation_outside_where_markdown_needs_it(language):
    bolds = [part for text in catalogue(language).values() for part in text.split("**")[1::2]]
    assert bolds
    assert [part for part in bolds if re.search(r"^[^\w{]|[^\w}]$", part)] == []


@pytest.mark.parametrize("language", languages()[1:])
def test_a_button_is_called_what_its_label_says(language):
    translations = catalogue(language)
    named = [
        (translations[label], text)
        for message, text in translations.items()
        for label in message.split("**")[1::2]
        if label in translations
    ]
    assert named
    assert [text for label, text in named if f"**{label}**" not in text] == []


def test_every_refusal_has_wording(messages):
    assert {each.value for each in (*RoundReason, *CasinoReason, *DiscordReason)} <= messages
