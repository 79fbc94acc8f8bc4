"""Who reads what in which language."""

import re

import pytest

from bot.locales.vocabulary import HAND_NAMES
from bot.locales.words import Words
from tests.driver import TYPESETTING


def english_in(message):
    """Words in its text, alt text and buttons, other than the player's name and what is code."""
    shown = " ".join([message.told, *message.labels])
    return re.findall("[A-Za-z]{2,}", re.sub("`.*?`|Ann|Tea House", "", shown))


@pytest.mark.parametrize(
    ("locale", "dealer", "deal", "no_bid", "again"),
    [
        ("en-GB", "Auntie Niu", "Deal", "No bid", "Play again"),
        ("zh-CN", "牛婶", "发牌", "不抢", "再来一局"),
        ("zh-TW", "牛嬸", "發牌", "不搶", "再來一局"),
    ],
)
async def test_a_round_is_played_in_each_language(club, locale, dealer, deal, no_bid, again):
    if locale != "en-GB":
        await club.admin().slash("niuniu-admin settings", language=locale)
    ann = club.player("Ann", locale=locale)
    table = await ann.start()
    english = english_in(table)
    await ann.press(table, deal)
    (hand,) = ann.dms
    english += english_in(table) + english_in(hand)
    await ann.press(hand, no_bid)
    english += english_in(table) + english_in(hand)
    await ann.press(hand, "×2 ·")
    english += english_in(table) + english_in(hand)
    english += english_in(await ann.press(table, table.labels[-1]))

    assert dealer in table.text
    assert table.labels[0] == again
    assert again in hand.labels
    assert len(await club.rounds()) == 1
    assert bool(english) == (locale == "en-GB"), english


@pytest.mark.parametrize("locale", ["zh-CN", "zh-TW"])
async def test_the_other_commands_answer_in_chinese(club, locale):
    ann = club.player("Ann", locale=locale)
    await ann.start()
    await club.wait(100)
    answers = [
        await ann.slash(name)
        for name in ("balance", "daily", "daily", "niuniu rules", "niuniu stats", "niuniu history")
    ]
    answers.append(await ann.slash("niuniu hand", cards="10s Qh Kc 6d 4s"))
    assert [word for answer in answers for word in english_in(answer)] == []


async def test_a_language_with_no_catalogue_gets_english(club):
    assert "Join" in (await club.player("Ann", locale="ja").start()).labels


async def test_the_table_follows_its_opener_and_each_dm_its_reader(club):
    ann, ben = club.player("Ann", locale="zh-TW"), club.player("Ben")
    cai = club.player("Cai", locale="zh-CN")
    table = await ann.start()
    await ben.press(table, "入座")
    await cai.press(table, "入座")
    await ann.press(table, "發牌")
    assert "牛嬸" in table.text
    first_buttons = [each.dms[0].buttons for each in (ann, ben, cai)]
    labels = [[b["label"] for b in row if "custom_id" in b][:1] for row in first_buttons]
    assert labels == [["不搶"], ["No bid"], ["不抢"]]


async def test_an_admins_language_holds_for_the_table_but_not_for_private_words(club):
    await club.admin().slash("niuniu-admin settings", language="zh-CN")
    ann = club.player("Ann")
    table = await ann.start()
    assert "牛婶" in table.text
    assert "already have a seat" in (await ann.press(table, "入座 Join")).text
    await ann.press(table, "发牌 Deal")
    assert "**Bid for banker** `" in ann.dms[0].text


async def test_a_players_own_choice_comes_before_discords(club):
    ann = club.player("Ann", locale="zh-CN")
    await ann.press(await ann.slash("niuniu me"), "繁體中文")
    table = await ann.start()
    await ann.press(table, "發牌")
    assert "不搶" in ann.dms[0].labels


async def test_a_mixed_table_shows_hands_and_buttons_in_both_languages(club):
    ann, ben = club.player("Ann"), club.player("Ben", locale="zh-CN")
    table = await ann.start()
    assert "Join" in table.labels
    await ben.press(table, "Join")
    assert table.labels == ["Join 入座", "Deal 发牌", "More 更多"]
    await club.wait(100)

    shown = re.findall(r"[♠♥♣♦], ([^,]+?)(?: ×\d+)?, ", table.alt_text.translate(TYPESETTING))
    both = {f"{name} {Words('zh-CN')(name)}" for name in HAND_NAMES.values()}
    assert "Bull 7 牛七" in both
    assert len([name for name in shown if name in both]) == 5
    assert table.labels == ["Play again 再来一局", "Match 比赛", "Details 详情"]


async def test_a_chinese_table_shows_english_too_unless_an_admin_chose_its_language(club):
    ann = club.player("Ann", locale="zh-CN")
    table = await ann.start()
    assert table.labels == ["入座 Join", "发牌 Deal", "更多 More"]
    await club.restart()
    await club.wait(100)
    assert table.labels == ["再来一局 Play again", "比赛 Match", "详情 Details"]
    await club.admin().slash("niuniu-admin settings", language="zh-CN")
    assert (await ann.start()).labels == ["入座", "发牌", "更多"]
