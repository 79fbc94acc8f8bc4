import json

import pytest

from bot.discord_ui import uploads
from bot.locales.words import Words
from bot.table.refusals import SingleRoundReason
from tests.life import (
    DAY,
    MOMENT,
    also_in,
    grant,
    is_refusal,
    names_time,
    nothing_changes,
    now,
    quick_round,
    skip,
)


async def take_break(player, length):
    panel = await player.slash("niuniu me")
    await player.press(panel, length)
    question = panel.text
    await player.press(panel, "Start my break")
    return question, panel


async def test_looking_and_cancelling_store_nothing(club, ann):
    with nothing_changes(club):
        for label in "A week", "Delete my data":
            panel = await ann.slash("niuniu me")
            assert panel.is_private
            await ann.press(panel, label)
            await ann.press(panel, "Cancel")
            assert panel.text == "Cancelled. Nothing has changed."
        panel = await ann.slash("niuniu me")
        assert is_refusal(await ann.press(panel, "Download"), "holds no wallet")


async def test_where_the_cards_go_holds_in_every_server(ann, other_club):
    panel = await ann.slash_in_dm("niuniu me")
    await ann.press(panel, "In the channel")
    assert "In the channel ✓" in panel.labels
    abroad = also_in(other_club, ann)
    await other_club.play(abroad)
    assert ann.dms == []

    await ann.press(panel, "By DM")
    await other_club.deal(abroad)
    assert "**Bid for banker** `" in ann.dms[-1].text


async def test_a_chosen_language_overrides_discords_in_every_server(club, other_club):
    mei = club.player("Mei", locale="zh-CN")
    abroad = also_in(other_club, mei)
    panel, refusal = await mei.slash("niuniu me"), SingleRoundReason.NOT_FOUND.value
    for label, language in (
        ("繁體中文", "zh-TW"),
        ("English", "en"),
        ("As in Discord", "zh-CN"),
    ):
        await mei.press(panel, label)
        assert panel.text.startswith(f"### {Words(language)('Your settings')}")
        assert (await abroad.slash("niuniu verify", round=9)).text == Words(language)(refusal)
    assert Words("zh-CN")(refusal) not in (refusal, Words("zh-TW")(refusal))


@pytest.mark.parametrize(("length", "days"), [("A day", 1), ("A week", 7), ("A month", 30)])
async def test_a_break_stops_play_and_coins_everywhere_until_it_ends(
    club, other_club, ann, ben, length, days
):
    abroad, until = also_in(other_club, ann), now(club) + days * DAY
    question, panel = await take_break(ann, length)
    assert names_time(question, until)
    assert names_time(panel.text, until)
    await skip(club, days * DAY - MOMENT)
    table = await ben.start()
    with nothing_changes(club):
        for answer in (
            await ann.press(table, "Join"),
            await abroad.start(),
            await ann.slash("daily"),
        ):
            assert is_refusal(answer, "break from play")
            assert names_time(answer.text, until)
    await club.wait(MOMENT + 1)
    await ann.press(table, "Join")
    assert "**Ann**" in table.text


async def test_a_break_can_be_made_longer_but_not_shorter(club, ann):
    await take_break(ann, "A week")
    question, panel = await take_break(ann, "A day")
    assert names_time(question, now(club) + 7 * DAY)
    assert names_time(panel.text, now(club) + 7 * DAY)
    _, panel = await take_break(ann, "A month")
    assert names_time(panel.text, now(club) + 30 * DAY)


async def test_my_file_has_all_my_servers_and_nobody_elses_data_or_live_cards(
    club, other_club, boss, ann, ben
):
    await club.play(ann, ben)
    await quick_round(also_in(other_club, ann, nick="安"))
    await grant(boss, ann, 5, "best dressed")
    await grant(boss, ben, 5, "tallest")
    await club.deal(ann)
    answer = await ann.press(await ann.slash("niuniu me"), "Download")
    assert answer.is_private
    file = answer.files["my-niuniu-data.json"].decode()
    data = json.loads(file)

    assert data["user"] == str(ann.id)
    assert {(each["server_id"], each["name"]) for each in data["wallets"]} == {
        (str(club.server.id), "Ann"),
        (str(other_club.server.id), "安"),
    }
    assert [each["round_id"] for each in data["rounds"]] == [1, 2]
    assert [each["reason"] for each in data["done_by_admins"]] == ["best dressed"]
    here = [each for each in data["journal"] if each["server_id"] == str(club.server.id)]
    assert sum(line["amount"] for line in here) == ann.balance
    for foreign in str(ben.id), str(boss.id), "Ben", "tallest", "seed":
        assert foreign not in file


async def test_a_file_that_cannot_be_delivered_is_explained(club, ann, monkeypatch):
    await ann.slash("daily")
    panel = await ann.slash("niuniu me")
    club.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    assert is_refusal(await ann.press(panel, "Download"), "didn't take the file")
    monkeypatch.setattr(uploads, "LARGEST_UPLOAD_BYTES", 100)
    assert is_refusal(await ann.press(panel, "Download"), "too large for Discord")
