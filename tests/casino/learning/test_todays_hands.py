import json
import re

import discord
import pytest

from bot.casino.learning import todays_hands
from bot.discord_ui.screens.verdicts import right_options
from bot.locales.words import Words
from bot.review.grades import Decision
from bot.rules.cards import from_codes, to_symbols
from tests.casino.people.test_me import take_break
from tests.casino.servers.test_time_zone import HOUR, skip_to
from tests.life import (
    DAY,
    MOMENT,
    also_in,
    configure,
    delete_data,
    is_refusal,
    nothing_changes,
    now,
    skip,
)
from tests.locales.test_playing import english_in


async def open_hands(player):
    offer = await player.slash("daily")
    await player.press(offer, offer.labels[-1])
    return offer


def control(club, message, *, is_right):
    _, dealt_at, turn, _ = message.buttons[0]["custom_id"].split(":")
    [(stored,)] = club.query("SELECT questions FROM daily_sets WHERE dealt_at = ?", dealt_at)
    cards, _, values, _ = json.loads(stored)[int(turn)]
    assert message.alt_text == to_symbols(from_codes(cards))
    option, _ = (max if is_right else min)(values, key=lambda each: each[1])
    return f"today-answer:{dealt_at}:{turn}:{option}"


async def pick(player, message, *, is_right=True):
    await player.press_stale(message, control(player.club, message, is_right=is_right))


async def finish(player, hands=None, marks="11111"):
    hands = hands or await open_hands(player)
    for mark in marks:
        if hands.labels == ["Next"]:
            await player.press(hands, "Next")
        await pick(player, hands, is_right=mark == "1")
    return hands


async def share(player, marks="11111"):
    hands = await finish(player, marks=marks)
    return await player.press(hands, hands.labels[0]) or hands


def streak_in(message):
    return int(re.search(r"treak: \*\*(\d+)", message.text)[1])


async def test_two_people_get_the_same_hands_and_their_places_and_no_coin_moves(club, ann, ben):
    seen = {}
    for player, marks in (ann, "10110"), (ben, "11111"):
        hands, seen[player] = await open_hands(player), []
        for mark in marks:
            if hands.labels == ["Next"]:
                await player.press(hands, "Next")
            seen[player].append((hands.alt_text, hands.labels))
            await pick(player, hands, is_right=mark == "1")
            assert hands.text.startswith("✅" if mark == "1" else "❌")
        assert (hands.is_private, player.balance) == (True, 110_000)
    assert seen[ann] == seen[ben]
    assert "### 5 of 5 right\n🟩🟩🟩🟩🟩\n🔥 Streak: **1** day · rank 1 of 2" in hands.text
    again = await open_hands(ann)
    assert "### 3 of 5 right\n🟩🟥🟩🟩🟥\n🔥 Streak: **1** day · rank 2 of 2" in again.text
    assert (again.labels, club.tables) == (["Share", "Practice"], [])


async def test_each_server_and_each_day_has_hands_of_its_own(club, other_club, ann):
    firsts = [await open_hands(ann), await open_hands(also_in(other_club, ann))]
    await skip(club, DAY)
    assert len({each.alt_text for each in (*firsts, await open_hands(ann))}) == 3


@pytest.mark.parametrize(
    ("values", "line"),
    [
        ((0, 0, 0, -0.2, -2), "**Anything but ×4**."),
        ((0, 0, 0, -1, -2), "**At most ×2**."),
        ((0, 0, 0, 1.9, 2), "Right: **×3, ×4**."),
        ((0, 0, 0, 1, 2), "Right: **×4**."),
    ],
)
def test_an_answer_is_explained_by_what_is_right(values, line):
    decision = Decision(None, dict(enumerate(values)), 0.6)
    assert right_options(decision, Words()) == line


async def test_no_old_button_second_device_or_restart_gives_a_second_try(club, ann):
    phone, laptop = await open_hands(ann), await open_hands(ann)
    right = control(club, laptop, is_right=True)
    await pick(ann, phone, is_right=False)
    await club.restart()
    dealt_at = right.split(":")[1]
    with nothing_changes(club):
        await ann.press_stale(laptop, right)
        assert laptop.text.startswith("❌")
        assert "answered already" in laptop.text
        for unasked in "2:1", "1:9", "-1:1", "5:1":
            await ann.press_stale(laptop, f"today-answer:{dealt_at}:{unasked}")
            assert laptop.text.startswith("###")
            assert "🟥⬜⬜⬜⬜" in laptop.text
        assert is_refusal(await ann.press_stale(laptop, f"today-share:{dealt_at}"), "are over")
        assert is_refusal(await ann.press_stale(laptop, "today-next:1"), "are over")
    assert "4 of 5 right" in (await finish(ann, marks="1111")).text
    with nothing_changes(club):
        await ann.press_stale(laptop, right)
    assert "4 of 5 right" in laptop.text


async def test_a_set_begun_before_midnight_is_finished_after_it_and_counts_for_its_day(
    club, ann, ben
):
    cai = club.player("Cai")
    await skip_to(club, 23.9)
    await finish(ann, marks="11")
    only_opened, left = await open_hands(ben), await finish(cai, marks="1")
    await skip(club, HOUR)
    hands = await open_hands(ann)
    assert "🟩🟩⬜⬜⬜\n-# Yesterday's hands" in hands.text
    await finish(ann, hands, "111")
    await ann.press(hands, "Today's hands")
    assert streak_in(await finish(ann, hands)) == 2
    assert "rank 1 of 2" in (await finish(ben, only_opened)).text

    await skip(club, DAY)
    too_late = await cai.press_stale(left, control(club, left, is_right=True))
    assert is_refusal(too_late, "Those hands are over")
    await cai.press(too_late, "Today's hands")
    assert "⬜⬜⬜⬜⬜\n-# Today's hands" in too_late.text


async def test_a_streak_holds_through_changes_of_zone_and_gives_no_second_set(club, boss, ann):
    await skip_to(club, 11)
    for streak, zone in enumerate(("UTC-12", "UTC+14", "UTC", "Asia/Shanghai", "UTC"), 1):
        hands = await finish(ann)
        assert streak_in(hands) == streak
        await configure(boss, time_zone=zone)
        await club.wait(MOMENT)
        done = await open_hands(ann)
        assert "Share" in done.labels
        await skip(club, int(re.search(r"<t:(\d+)", done.text)[1]) - now(club) + 12 * HOUR)
    await skip(club, 2 * DAY)
    assert streak_in(await finish(ann)) == 1


async def test_new_default_rules_come_with_tomorrow_s_hands(club, ann, ben):
    first = (await open_hands(ann)).alt_text
    await finish(ann)
    club.query("UPDATE servers SET settings = ?", '{"default_rules": "malaysian"}')
    hands = await open_hands(ben)
    assert (hands.alt_text, "Golden Bull" in hands.text) == (first, True)
    await skip(club, DAY)
    hands = await finish(ann)
    assert (streak_in(hands), "Malaysian" in hands.text) == (2, True)


async def test_shares_fill_one_message_a_day_from_which_others_play(club, ann):
    hands = await share(ann, "01111")
    [board] = club.tables
    assert hands.links == {"Shared: see all": board.url}
    await club.restart()
    loud = club.player("**@everyone")
    await finish(loud, theirs := await loud.press(board, "Play"))
    assert theirs.is_private
    for player, result in (loud, theirs), (ann, await open_hands(ann)):
        await player.press(result, "Share")
    assert [each.id for each in club.tables] == [board.id]
    assert board.text.endswith(
        "\n🟩🟩🟩🟩🟩 \\*\\*@\u200beveryone\n🟥🟩🟩🟩🟩 Ann\n🔥 Server's streak: **1** day"
    )
    assert (board.pictures, re.findall("[♠♥♣♦×]", board.text)) == ([], [])

    await skip(club, DAY)
    await finish(loud)
    await skip(club, DAY)
    assert streak_in(await share(ann)) == 1
    assert [streak_in(each) for each in club.tables] == [1, 3]


async def test_each_channel_has_its_own_message_which_stays_short(club, ann, ben, monkeypatch):
    monkeypatch.setattr(todays_hands, "MOST_ROWS", 1)
    await share(ann, "11110")
    await share(ben)
    corner = club.server.create_text_channel("corner")
    offer = await ann.slash("daily", corner)
    await ann.press(offer, "Today's hands")
    await ann.press(offer, "Share")
    assert "🟩 Ben\n-# and 1 more\n" in club.tables[0].text
    assert "\n🟩🟩🟩🟩🟥 Ann\n🔥" in club.messages(corner)[0].text


async def test_a_share_that_fails_says_so_and_a_deleted_message_is_posted_anew(club, ann, ben):
    hands = await finish(ann)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    assert is_refusal(await ann.press(hands, "Share"), "couldn't post here")
    await ann.press(hands, "Share")
    club.tables[0].dismiss()
    await share(ben)
    [board] = club.tables
    assert "Ann\n🟩🟩🟩🟩🟩 Ben" in board.text


async def test_sharing_needs_the_right_to_post_of_both_the_bot_and_the_player(club, ann):
    await finish(ann)
    muted = {ann.member: discord.PermissionOverwrite(send_messages=False)}
    for channel, refusal in (
        (club.channel_denying("send_messages"), "I need: **Send Messages**"),
        (club.server.create_text_channel("news", overwrites=muted), "you need: **Send Messages**"),
    ):
        hands = await ann.slash("daily", channel)
        await ann.press(hands, "Today's hands")
        with nothing_changes(club):
            assert is_refusal(await ann.press(hands, "Share"), refusal)


async def test_a_break_and_the_barred_role_cover_every_button(club, boss, ann):
    role = club.server.create_role("Resting")
    ben = club.player("Ben", roles=[role])
    await share(ben)
    dealt_at = (await finish(ann, marks="1")).buttons[0]["custom_id"].split(":")[1]
    await configure(boss, barred_role=role)
    await take_break(ann, "A day")
    controls = "today", "today-next:{}", "today-answer:{}:1:1", "today-share:{}"
    with nothing_changes(club):
        for player, reason in (ann, "taking a break"), (ben, "barred"):
            for each in controls:
                refusal = await player.press_stale(club.tables[0], each.format(dealt_at))
                assert is_refusal(refusal, reason)


async def test_answers_and_shares_are_downloaded_and_deleted(club, ann, ben):
    await share(ann, "11110")
    [file] = (await ann.press(await ann.slash("niuniu me"), "Download")).files.values()
    [attempt], [shared] = (json.loads(file)[each] for each in ("todays_hands", "shared_hands"))
    assert (attempt["wrong"], shared["name"]) == (1, "Ann")
    await delete_data(ann)
    assert is_refusal(await ann.press(club.tables[0], "Play"), "deleted your data")
    await share(ben)
    assert "Ann" not in club.tables[0].text


@pytest.mark.parametrize("locale", ["zh-CN", "zh-TW"])
async def test_it_speaks_chinese(club, locale):
    ann = club.player("Ann", locale=locale)
    english = english_in(await ann.slash("daily"))
    for is_right in True, False, True, False, False:
        await pick(ann, hands := await open_hands(ann), is_right=is_right)
        english += english_in(hands)
    await ann.press(hands, "分享")
    assert english + english_in(hands) + english_in(club.tables[0]) == []
