"""Answers say only what is so, in the reader's language."""

import re
from unittest.mock import AsyncMock

import pytest

from bot.discord_ui import click_throttle
from bot.discord_ui.screens.names import told_apart
from bot.locales.words import COUNTED, Words
from bot.store.engine.database import Unavailable
from scripts.update_catalogues import extract
from tests.life import (
    DAY,
    also_in,
    configure,
    end_season,
    grant,
    is_refusal,
    now,
    quick_round,
    take,
)


async def test_a_refused_seat_says_what_works_now_or_when_it_will(club, boss, ann):
    tomorrow = f"<t:{(now(club) // DAY + 1) * DAY}:f>"
    await take(boss, ann, 99_900)
    refusal = await ann.start()
    assert "can afford is 5.\n`/daily` brings 10,000 coins." in refusal.text

    await ann.slash("daily")
    await take(boss, ann, 10_100)
    refusal = await ann.start()
    assert f"daily coins are due on {tomorrow}" in refusal.text
    assert "afford" not in refusal.text
    assert "/daily" not in refusal.text

    await ann.press(refusal, "Rescue")
    await take(boss, ann, 10_000)
    await configure(boss, daily_amount=0)
    refusal = await ann.start()
    assert f"rescue is due on {tomorrow}" in refusal.text
    assert "daily" not in refusal.text
    assert refusal.labels == ["Match for points"]


async def test_a_change_of_settings_is_named_and_a_harmful_one_is_warned_of(boss):
    assert (await configure(boss)).text.startswith("### Server settings")
    change, seats, rescue, *_ = (await configure(boss, default_base=10_000)).text.splitlines()
    assert change == "✅ Default base: 100 → **10,000**"
    assert "it takes 200,000 coins, and they start with 100,000" in seats
    assert "tops up to 1,000,000 coins" in rescue
    assert "⚠️" not in (await configure(boss, first_balance=1_000_000)).text


async def test_modes_are_named_in_the_reader_s_language(club, boss, ann):
    await configure(boss, banker=False)
    assert is_refusal(await ann.start(mode="banker"), "play: All-vs-all, Three Face.")
    words = Words("zh-CN")
    refusal = await club.player("Li", locale="zh-CN").start(mode="banker")
    assert f"{words('All-vs-all')}、{words('Three Face')}" in refusal.text


@pytest.mark.parametrize("cause", ["throttle", "outage", "bug"])
async def test_every_refusal_is_in_the_chosen_language(club, ann, monkeypatch, errors, cause):
    await ann.press(await ann.slash("niuniu me"), "简体中文")
    if cause == "throttle":
        monkeypatch.setattr(click_throttle, "MOST_WAITING", 0)
    else:
        failure = AsyncMock(side_effect=Unavailable if cause == "outage" else RuntimeError)
        monkeypatch.setattr(club.env.bot.services.dealer, "write", failure)
    assert not re.search("[a-z]", (await ann.slash("daily")).text)
    errors.clear()


async def test_one_coin_is_singular(boss, ann):
    assert "Granted 1 coin to" in (await grant(boss, ann, 1)).text
    assert "Took 100,000 coins" in (await take(boss, ann, 100_000)).text
    assert "**1 coin**" in (await ann.slash("balance")).text
    assert is_refusal(await take(boss, ann, 2), "only 1 coin.")
    assert "granted 1 coin to" in (await boss.slash("niuniu-admin log")).text


def test_every_noun_that_follows_a_value_can_be_singular():
    """Add a new noun to `COUNTED`, or a new verb to this list."""
    verbs = {"is", "was", "has", "as", "beats", "wins", "pays", "takes", "bids", "banks", "this"}
    verbs |= {"unless", "plus", "gives"}
    rest = "\n".join(COUNTED.sub("", message.id) for message in extract())
    counts = r"\{(?!name|first|second|banker|winner|hand)\w+\}\** ([a-z]+s)\b"
    assert set(re.findall(counts, rest)) <= verbs


async def test_namesakes_are_told_apart_in_the_same_way_on_every_list(club, boss):
    users = [club.env.create_user(name) for name in ("alex1", "alex2")]
    one, other = (club.player("", user=user) for user in users)
    for player in one, other:
        await quick_round(also_in(club, player, nick="Alex"))
        await take(boss, player, player.balance)
        await grant(boss, player, 500_000)
    names = told_apart([("Alex", one.id), ("Alex", other.id)])
    assert len(set(names)) == 2

    board = await one.slash("balance")
    assert board.text.startswith(f"### {names[0]}\n")
    texts = [board.text, (await end_season(boss)).text]
    board = await one.slash("balance")
    for label in "This week", "Season 1":
        await one.press(board, label)
        texts.append(board.text)
    assert all(name in text for name in names for text in texts)


def test_only_namesakes_are_tagged():
    people = [("Alex", 91234), ("ａlex\u200b", 81234), ("Jade", None), ("Jade", 75555), ("Bo", 6)]
    assert told_apart(people) == [
        "Alex (91234)",
        "ａlex\u200b (81234)",
        "Jade",
        "Jade (5555)",
        "Bo",
    ]


async def test_every_suit_is_in_its_text_form_so_that_it_shows_on_a_dark_theme(club, ann):
    table = await club.deal(ann)
    shown = [ann.dms[0].markup]
    await club.wait(50)
    messages = [await ann.press(table, "Details")]
    messages += [await ann.slash(f"niuniu {name}") for name in ("stats", "history", "rules")]
    messages.append(await ann.slash("niuniu hand", cards="Ks Qh 7c 3d"))
    messages.append(await ann.slash("niuniu verify", round=1))
    # With no picture, a reveal gives its cards in words.
    club.channel = club.channel_denying("attach_files")
    messages.append(await club.play(ann))
    for markup in shown + [message.markup for message in messages]:
        assert set(re.findall("[♠♥♣♦](.)", markup)) == {"\N{VARIATION SELECTOR-15}"}, markup
