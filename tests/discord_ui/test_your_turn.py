"""What notifies a player: their cards, and a last call."""

import re

import pytest

pytestmark = pytest.mark.usefixtures("timid_ai")


def calls(messages):
    return [message for message in messages if "Last call" in message.text]


def calls_made(club):
    """The body of each one that was ever posted."""
    bodies = (r.json for r in club.env.http_requests if r.method == "POST" and r.json)
    return [b for b in bodies if isinstance(b, dict) and "Last call" in (b.get("content") or "")]


def seconds_left(club, text):
    [deadline] = re.findall(r"<t:(\d+):R>", text)
    return int(deadline) - club.env.now().timestamp()


async def play_in_the_channel(player):
    await player.press(await player.slash("niuniu me"), "In the channel")


async def test_the_dm_that_brings_cards_has_words_for_its_notification(club):
    ann = club.player("Ann")
    await club.deal(ann)
    [dm] = ann.dms
    assert re.match(r"\*\*Bid for banker\*\* `(\w+[♠♥♣♦] ?){4}`", dm.notification)
    assert seconds_left(club, dm.notification) == pytest.approx(25, abs=1)
    await ann.press(dm, "No bid")
    assert dm.stored.content in ("", None), "Discord refuses text beside components"
    assert seconds_left(club, dm.text) == pytest.approx(20, abs=1)


@pytest.mark.parametrize("count", [1, 2], ids=["alone", "with a friend"])
async def test_after_play_again_in_a_dm_the_cards_come_as_a_new_message(club, count):
    players = club.players(count)
    await club.play(*players)
    posted = {}

    def keep(event, payload):
        if event == "MESSAGE_CREATE":
            posted[int(payload["id"])] = payload["content"]

    club.env.backend.subscribers.append(keep)
    for player in players:
        await player.press(player.dms[0], "Play again")
    for player in players:
        _, hand = player.dms
        assert "Bid for banker" in posted[hand.id]
        await player.press(hand, "No bid")
    await club.wait(25)
    assert all("Play again" in player.dms[1].labels for player in players)


async def test_a_last_call_comes_by_dm_with_a_third_left_and_goes_on_choosing(club):
    ann, ben, cai = club.players(3)
    table = await club.deal(ann, ben, cai)
    await ann.press(table, "×4")
    await club.wait(16)
    assert calls_made(club) == []
    await club.wait(2)
    assert calls(ann.dms) == calls(club.messages()) == []
    [bens], [cais] = calls(ben.dms), calls(cai.dms)
    assert bens.notification == "⏰ Last call: bid within 8 s, or it counts as no bid."
    await ben.press(ben.dms[0], "No bid")
    assert (bens.exists, cais.exists) == (False, True)


async def test_each_phase_has_one_last_call_which_ends_with_it_and_spares_the_banker(club):
    ann, ben = club.players(2)
    table = await club.deal(ann, ben)
    await ann.press(table, "×4")
    await club.wait(24)
    [to_bid] = calls(ben.dms)
    await club.wait(3)
    assert not to_bid.exists
    await club.wait(15)
    [to_multiply] = calls(ben.dms)
    assert "pick within 6 s, or it counts as ×1" in to_multiply.notification
    await club.wait(10)
    assert len(ann.dms) == len(ben.dms) == 1
    assert len(calls_made(club)) == 2
    assert club.query("SELECT * FROM messages") == []


async def test_a_round_that_nobody_dawdles_in_has_no_last_call(club):
    ann = club.player("Ann")
    table = await club.deal(ann)
    await club.wait(15)
    await ann.press(table, "No bid")
    await club.wait(12)
    await ann.press(table, "×1")
    await club.wait(60)
    assert calls_made(club) == []


@pytest.mark.parametrize("why", ["by choice", "closed DMs", "opened My cards"])
async def test_whoever_plays_in_the_channel_is_mentioned_there_and_nobody_else_is(club, why):
    ann, ben = club.player("Ann", global_name="@everyone"), club.player("Ben")
    if why == "by choice":
        await play_in_the_channel(ann)
    elif why == "closed DMs":
        path = f"/channels/{ann.member.user.dm_channel.id}/messages"
        club.env.inject_error("POST", path, status=403, code=50007, times=None)
    table = await club.deal(ann, ben)
    if why == "opened My cards":
        await ann.press(table, "My cards")
    await ben.press(table, "No bid")
    await club.wait(18)

    [call], [body] = calls(club.tables), calls_made(club)
    assert call.notification == f"⏰ <@{ann.id}> Last call: bid within 8 s, or it counts as no bid."
    assert body["allowed_mentions"]["parse"] == []
    assert [int(id) for id in body["allowed_mentions"]["users"]] == [ann.id]
    assert "no seat" in (await club.player("Cai").press(call, "My cards")).text
    await ann.press(await ann.press(call, "My cards"), "No bid")
    assert [each.id for each in club.tables] == [table.id]


@pytest.mark.parametrize("is_by_dm", [True, False], ids=["by DM", "in the channel"])
@pytest.mark.parametrize("chooses", [True, False], ids=["chooses", "times out"])
async def test_a_last_call_from_before_a_restart_is_removed_as_the_clock_starts_again(
    club, is_by_dm, chooses
):
    ann = club.player("Ann")
    if not is_by_dm:
        await play_in_the_channel(ann)
    table = await club.deal(ann)
    await club.wait(18)
    [call] = calls(ann.dms if is_by_dm else club.tables)
    await club.restart()
    assert not call.exists
    await (ann.press(table, "No bid") if chooses else club.wait(27))
    assert len(calls_made(club)) == (1 if chooses else 2)
    await club.wait(25)
    assert club.query("SELECT * FROM messages") == []


async def test_last_calls_can_be_switched_off_and_on(club):
    ann, ben = club.players(2)
    panel = await ann.slash("niuniu me")
    await ann.press(panel, "Off")
    for has_switched_on in (False, True):
        await club.deal(ann, ben)
        await club.wait(18)
        assert (len(calls(ann.dms)), len(calls(ben.dms))) == (has_switched_on, 1)
        await club.wait(35)
        if not has_switched_on:
            await ann.press(panel, "On")
