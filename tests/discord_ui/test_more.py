"""**More**, the way back from a panel, a lobby that waits, and Rematch's call."""

import pytest

from tests.discord_ui.matches.evening import Evening
from tests.life import delete_data, quick_match

ALWAYS = ["Rules", "Back to the game"]


async def offered(player, table):
    *labels, rules, back = (await player.press(table, "More")).labels
    assert [rules, back] == ALWAYS
    return labels


def pings(club):
    bodies = (each.json for each in club.env.http_requests if isinstance(each.json, dict))
    sent = (each.get("data") or each for each in bodies)
    return [users for each in sent if (users := each.get("allowed_mentions", {}).get("users"))]


async def test_it_shows_only_what_that_person_may_do(club, timid_ai):
    ann, ben, cai = club.players(3)
    evening = await Evening.open(club, ann, ben)
    table = evening.table
    commitment = club.query("SELECT commitment FROM tables")[0][0][:32]
    assert table.labels == ["Join", "Deal", "Options", "More"]
    assert commitment in table.text
    assert [await offered(each, table) for each in (ben, cai)] == [["Cut", "Leave"], []]
    await evening.press(ann, "Deal")
    assert len(table.buttons) == 7
    assert commitment not in table.text
    assert commitment in (await cai.press(table, "More")).text
    assert [await offered(each, table) for each in (ann, ben, cai)] == [
        ["Pause", "Leave", "End"],
        ["Pause", "Leave"],
        ["Join"],
    ]
    await evening.press(ben, "Pause")
    await evening.press(ben, "Leave")
    assert await offered(ben, table) == ["Join", "Resume"]


async def test_a_dealt_single_round_offers_its_players_nothing_and_others_a_match(club, ann, ben):
    table = await club.deal(ann)
    assert [await offered(each, table) for each in (ann, ben)] == [[], ["Match"]]


async def test_it_works_from_a_result_by_dm(club, ann, ben, timid_ai):
    evening = await Evening.dealt(club, ann, ben)
    await evening.choose(ann, ben)
    [dm] = ann.dms
    question = await ann.press(dm, "End")
    await ann.press(question, "End")
    assert "Rematch" in evening.table.labels
    assert "Rematch" in dm.labels


@pytest.mark.parametrize("label", ["Rules", "Details"])
async def test_rules_and_details_lead_back_to_the_game(club, ann, timid_ai, label):
    evening = await Evening.dealt(club, ann)
    await evening.choose(ann)
    await ann.press(await evening.press(ann, label), "Back to the game")
    assert ann.private_messages == []


async def test_a_lone_players_lobby_waits_while_they_read_until_a_friend_comes(club, ann, ben):
    table = await ann.start()
    await ann.press(table, "Rules")
    await club.wait(170)
    await ann.slash("niuniu rules")
    await club.wait(100)
    await ben.press(table, "Join")
    await ben.press(table, "Rules")
    await club.wait(28)
    assert "Deal" in table.labels
    await club.wait(4)
    assert "No bid" in table.labels


async def test_an_onlooker_who_reads_holds_up_no_lobby(club, ann, ben):
    table = await ann.start()
    await ben.press(table, "Rules")
    await club.wait(32)
    assert "No bid" in table.labels


async def test_rematch_calls_the_players_and_the_line_once_and_shows_who_is_back(club):
    ann, ben, unwilling, gone, *others = players = club.players(11)
    await unwilling.press(await unwilling.slash("niuniu me"), "Off")
    card = await quick_match(*players)
    await delete_data(gone)
    lobby = await ann.press(card, "Rematch")
    assert pings(club) == [[each.id for each in (ben, *others)]]
    assert "1 of 9 back" in lobby.text
    await ben.press(lobby, "Join")
    assert "2 of 9 back" in lobby.text
    assert [f"<@{each.id}>" in lobby.text for each in (ben, others[-1])] == [False, True]

    await club.wait(50)
    await ann.chat(3)
    assert not lobby.exists
    for player in ann, ben:
        await player.press(club.tables[-1], "Leave")
    assert "<@" not in (await ann.press(card, "Rematch")).text
    assert len(pings(club)) == 1


async def test_the_channel_remembers_a_short_fast_match(club, ann):
    evening = await Evening.open(club, ann)
    options = await evening.press(ann, "Options")
    for label in "3", "Fast pace":
        await ann.press(options, label)
    await evening.press(ann, "Leave")
    lobby = await ann.match()
    assert "A match of 3 rounds" in lobby.text
    assert "Fast pace" in lobby.text
