import pytest

from bot.discord_ui.screens.lessons import rules_screen
from bot.locales.words import Words
from bot.round.house_rules import HouseRules
from bot.rules import ruleset, shuffle
from bot.rules.cards import from_codes
from bot.rules.modes import BANKER
from bot.rules.proof import prove
from bot.rules.ruleset import SHIPPED, Ruleset
from tests.driver import TYPESETTING
from tests.life import quick_round

MALAYSIAN = SHIPPED["malaysian"]


@pytest.fixture
def play_by(monkeypatch):
    return lambda rules: monkeypatch.setattr(ruleset, "DEFAULT_RULES", rules)


async def test_the_rules_explain_only_what_is_in_play(ann, play_by):
    malaysian = "Malaysian", "3 may count as a 6", "Ngau Tonku ×5 (A bull, plus A♠", "Pairs go by"
    own = "House rules", "Three of one rank also", "Full houses go by the three"
    for rules, said, unsaid in [
        (MALAYSIAN, malaysian, own),
        (Ruleset({"full_house": 7}, MALAYSIAN.bulls, three_alike=True), own, malaysian),
    ]:
        play_by(rules)
        text = (await ann.slash("niuniu rules")).text
        assert [words for words in (*said, *unsaid) if words in text] == list(said)
        text = (await ann.slash("niuniu rules", mode="three_face")).text
        assert not any(words in text for words in said)


async def test_a_reading_works_through_swaps_and_three_alike(ann, play_by):
    play_by(Ruleset(MALAYSIAN.specials, MALAYSIAN.bulls, swap_3_6=True, three_alike=True))
    for typed, working in [
        ("Kd 4s 3h 9s 8c", "K♦ 4♠ 3♥→6 make 20. 9♠ 8♣ make 17"),
        ("Kd Qs Jh 4c 3s", "4♣ 3♠→6 make 10, and a last digit of 0"),
        ("7s 7h 7c 9d 2s", "7♠ 7♥ 7♣ are of one rank"),
        ("Ks Qh Jc As 10d", "a J, Q or K\nK♠ Q♥ 10♦ make 30."),
        ("Kd 4s 3h 9s", "Bull made: `K♦ 4♠ 3♥→6`"),
        ("A K Q J 10", "### Bull 1"),
        ("A K Q J 10", "they count for: Ngau Tonku"),
        ("K Q 3", "Suits only decide between equal hands"),
    ]:
        assert working in (await ann.slash("niuniu hand", cards=typed)).told.translate(TYPESETTING)


async def test_jokers_are_taught_and_read_only_where_the_rules_have_them(ann):
    assert "joker" not in (await ann.slash("niuniu rules")).text
    text = (await ann.slash("niuniu rules", rules="wild")).text
    assert all(said in text for said in ("two jokers", "Ties go to fewer jokers", "71 × base"))
    for typed, rules, said in [
        ("Kd 7s 5h 4c 大王", "wild", "K♦ 7♠ 🃏→3♦ make 20. 5♥ 4♣ make 9"),
        ("9 9 2 jokers", "wild", "### Bomb"),
        ("Ks 7h 4c joker", "wild", "`K♠ 7♥ 4♣ 🃏`\nBull 7 or better **100%**"),
        ("K Q 3 7 joker", "golden_bull", "no jokers. To count them, add `rules:wild`"),
        ("K Q joker", "wild", "Three Face has no jokers"),
        ("K Q 🃏🃏🃏", "wild", "only two jokers"),
    ]:
        answer = await ann.slash("niuniu hand", cards=typed, rules=rules)
        assert said in answer.told.translate(TYPESETTING)


async def test_a_round_with_jokers_is_printed_with_them_and_checks_out(club, ann, monkeypatch):
    def jokers_first(seed, cut, format, deck):
        return deck[::-1]

    monkeypatch.setattr(shuffle, "shuffled_deck", jokers_first)
    await quick_round(ann, rules="wild")
    [record] = await club.rounds()
    assert (record["rules"]["jokers"], record["seats"][0]["cards"]) == (True, "Xb Xr Ks Kh Kc")
    assert "jokers" not in MALAYSIAN.to_object()
    text = (await ann.slash("niuniu verify", round=record["id"])).text
    assert "checks out" in text
    assert text.count("🃏") == 2


def test_pushing_is_taught_only_where_it_is_on():
    off, on = (repr(rules_screen(BANKER, HouseRules(has_push=on), Words())) for on in (False, True))
    assert "push" not in off
    assert all(said in on for said in ("you may push", "40 × base"))


async def test_details_say_what_parted_two_pairs(club, ann, play_by, monkeypatch):
    cards = (
        "9s 9h Qs Js 10s",
        "9c 9d 5c 4d As",
        "8s 8h Ks Qh Jh",
        "Kd 4s 3h 7s 7c",
        "2s 2h 2c 2d Ah",
    )
    monkeypatch.setattr(shuffle, "deal_hands", lambda *_: tuple(map(from_codes, cards)))
    play_by(MALAYSIAN)
    table = await quick_round(ann)
    assert "K♦ 4♠ 3♥→6 · 7♠ 7♣" in table.alt_text
    details = await ann.details(table)
    assert "`Q♠` beats `9♣`" in details
    assert "`9♠ 9♥` beats `8♠ 8♥`" in details
    [record] = await club.rounds()
    assert record["rules"] == MALAYSIAN.to_object()
    assert prove(record | {"rules": "malaysian"}).payouts
    assert not prove(record | {"rules": None}).payouts
