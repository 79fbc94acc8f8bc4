"""A draft ruleset: its number, its forms and its counts."""

import asyncio

import pytest

from bot.discord_ui.hand_counter import HandCounter
from bot.discord_ui.handlers.typed_rules import read_bulls, read_special_pays
from bot.discord_ui.screens import rules_numbers
from bot.discord_ui.screens.rules_editor import Asker, Draft
from bot.discord_ui.screens.rules_numbers import from_number, to_number
from bot.errors import Refused
from bot.rules.frequencies import count_hands, grouped_deals
from bot.rules.ruleset import GOLDEN_BULL, SHIPPED, Ruleset
from bot.rules.specials import NIU_NIU_SPECIALS
from tests.values import replace


def test_the_largest_draft_fits_a_button_and_comes_back():
    rules = Ruleset(dict.fromkeys(NIU_NIU_SPECIALS, 20), (20,) * 10, three_alike=True, jokers=True)
    control = Draft(2**32, rules).control("draft-ask-bulls", Asker(2**64, 2**32, 1))
    assert len(control) <= 100
    assert from_number(to_number(rules)) == rules


def test_a_released_number_keeps_its_meaning_when_a_special_is_added(monkeypatch):
    monkeypatch.setattr(rules_numbers, "NIU_NIU_SPECIALS", {"all_red": None, **NIU_NIU_SPECIALS})
    assert from_number(18862106626724450481397710851479) == SHIPPED["malaysian"]


def test_a_number_is_refused_if_a_later_special_has_taken_its_digit(monkeypatch):
    monkeypatch.setitem(NIU_NIU_SPECIALS, "all_red", None)
    rules = Ruleset({"all_red": 6}, GOLDEN_BULL.bulls)
    number = to_number(rules)
    assert from_number(number) == rules
    monkeypatch.setitem(NIU_NIU_SPECIALS, "all_black", None)
    monkeypatch.setattr(rules_numbers, "NIU_NIU_SPECIALS", ["all_black", *NIU_NIU_SPECIALS])
    assert from_number(number) is None


@pytest.mark.parametrize(
    "typed", ["１，１，１、１　１ １ ２ ２ ３ １０", "×1, x1, X1 1x 1倍 1; 2/2 *3 10."]
)
def test_bulls_are_read_however_they_are_written(typed):
    assert read_bulls(typed, GOLDEN_BULL) == [1, 1, 1, 1, 1, 1, 2, 2, 3, 10]


@pytest.mark.parametrize(
    "typed",
    ["9, ×7, ５", "five faces: x5\nBOMB=7\nfive_small 9\n", "五小牛９倍，炸彈×7、五花牛 5"],
)
def test_special_pays_are_read_by_name_or_in_order(typed):
    assert read_special_pays(typed, GOLDEN_BULL) == {"five_small": 9, "bomb": 7, "five_faces": 5}


@pytest.mark.parametrize("typed", ["Bomb", "Bomb 6.5", "Bomb 6,5", "Bomb -6", "9 7", "9 -7 5", " "])
def test_an_unclear_pay_is_not_guessed(typed):
    with pytest.raises(Refused):
        read_special_pays(typed, GOLDEN_BULL)


async def test_counting_lets_other_work_run_and_new_pays_need_no_new_count():
    counter, turns = HandCounter(), 0
    counting = asyncio.create_task(counter.count(GOLDEN_BULL))
    while not counting.done():
        turns += 1
        await asyncio.sleep(0)
    assert turns > 100
    assert counting.result() == count_hands(grouped_deals(GOLDEN_BULL), GOLDEN_BULL)
    assert await counter.count(replace(GOLDEN_BULL, bulls=(2,) * 10)) is counting.result()
    reordered = replace(GOLDEN_BULL, specials={"five_small": 5, "bomb": 6, "five_faces": 5})
    assert await counter.count(reordered) == count_hands(grouped_deals(reordered), reordered)
