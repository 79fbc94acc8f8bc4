"""The lobby, and every click that changes nothing."""

import discord
import pytest

from tests.driver import Club


async def test_when_the_opener_leaves_the_next_person_may_deal(club):
    ann, ben, cai = club.players(3)
    table = await ann.start()
    await ben.press(table, "Join")
    await cai.press(table, "Join")
    assert "sat longest" in (await ben.press(table, "Deal")).text
    await ann.press(table, "Leave")
    assert "when **Ben** presses" in table.text
    await ben.press(table, "Deal")
    assert [len(player.dms) for player in (ann, ben, cai)] == [0, 1, 1]


async def test_a_lobby_that_everyone_left_closes_and_frees_its_seat(club):
    ann = club.player("Ann")
    table = await ann.start()
    await ann.press(table, "Leave")
    await club.wait(100)
    assert "closed before the deal" in table.text
    assert await club.rounds() == []
    assert "Join" in (await ann.start()).labels


async def test_late_repeated_and_strangers_clicks_change_nothing_and_say_why(club, timid_ai):
    ann, ben, stranger = club.players(3)
    table = await ann.start()
    join, leave = table.control("Join"), table.control("Leave")

    async def refused(click):
        before = club.query("SELECT * FROM rounds"), club.query("SELECT * FROM seats")
        answer = await click
        assert answer.is_private
        assert (club.query("SELECT * FROM rounds"), club.query("SELECT * FROM seats")) == before
        return answer.text

    assert "already have a seat" in await refused(ann.press(table, "Join"))
    assert "no seat" in await refused(stranger.press(table, "Leave"))
    assert "no seat" in await refused(stranger.press(table, "Deal"))
    await ben.press(table, "Join")
    await ann.press(table, "Deal")
    bid = table.control("×4")

    assert "/niuniu start" in await refused(stranger.press_stale(table, join))
    assert "played out" in await refused(ben.press_stale(table, leave))
    assert "no seat" in await refused(stranger.press(table, "×4"))
    assert "no seat" in await refused(stranger.press(table, "My cards"))
    await ann.press(table, "×4")
    assert "a choice is final" in await refused(ann.press(table, "×1"))
    await ben.press(table, "No bid")
    multiplier = table.control("×5")

    assert "Too late" in await refused(ben.press_stale(table, bid))
    assert "You are the banker" in await refused(ann.press(table, "×5"))
    await club.wait(25)
    assert "round is over" in await refused(ben.press_stale(table, multiplier))
    assert "expired" in await refused(ben.press_stale(table, "from-another-program"))


async def test_somebody_who_leans_on_a_button_can_still_make_their_next_choice(club, timid_ai):
    ann, ben = club.players(2)
    table = await club.deal(ann, ben)
    await ann.press(table, "No bid")
    for _ in range(6):
        assert "a choice is final" in (await ann.press(table, "No bid")).text
    await ben.press(table, "×4")
    assert await ann.press(table, "×2") is None
    assert (await club.rounds())[0]["seats"][0]["multiplier"] == 2


async def test_a_person_has_one_seat_per_server(club):
    ann = club.player("Ann")
    await ann.start()
    assert "already have a seat at this table" in (await ann.start()).text
    refusal = await ann.start(channel=club.server.create_text_channel("other"))
    assert f"round 1, in <#{club.channel.id}>" in refusal.text

    elsewhere = Club(club.env, club.database, "Elsewhere")
    table = await elsewhere.player("Ann", user=ann.member.user).start()
    assert "Join" in table.labels


async def test_a_button_never_reaches_a_round_of_another_server(club):
    table = await club.player("Ann").start()
    elsewhere = Club(club.env, club.database, "Elsewhere")
    ben = elsewhere.player("Ben")
    refusal = await ben.press_stale(await ben.slash("balance"), table.control("Join"))
    assert "no round" in refusal.text


async def test_a_channel_holds_four_tables(club):
    *four, fifth = club.players(5)
    for base, player in enumerate(four, 1):
        await player.start(base=base)
    assert "limit of open tables (4)" in (await fifth.start(base=5)).text
    assert "You have seat 2" in (await fifth.start(base=4)).text
    assert len(club.tables) == 4


async def test_too_few_coins_names_the_largest_base_and_daily(club):
    refusal = await club.player("Ann").start(base=5_001)
    assert "need 100,020 coins" in refusal.text
    assert "afford is 5,000" in refusal.text
    assert "/daily" in refusal.text
    assert club.tables == []


@pytest.mark.parametrize(
    ("permission", "name"), [("send_messages", "Send Messages"), ("view_channel", "View Channel")]
)
async def test_start_names_a_missing_permission(club, permission, name):
    ann = club.player("Ann")
    channel = club.channel_denying(permission)
    refusal = await ann.start(channel=channel)
    assert name in refusal.text
    assert club.query("SELECT * FROM rounds") == []


async def test_tables_open_in_threads_and_voice_channel_chats(club):
    ann, ben = club.players(2)
    thread, voice = await club.thread(), club.server.create_voice_channel("Lounge")
    tables = [await ann.start(channel=thread), await ben.start(channel=voice)]
    await club.wait(80)
    assert all(table.labels == ["Play again"] for table in tables)
    await ann.press(ann.dms[0], "Play again")
    assert len(club.messages(thread)) == 2


async def test_start_in_a_dm_says_that_it_needs_a_server(club):
    assert "only in a server" in (await club.player("Ann").slash_in_dm("niuniu start")).text


async def test_somebody_who_left_the_server_cannot_play_on_from_a_dm(club):
    ann = club.player("Ann")
    await club.play(ann)
    club.server.remove_member(ann.member)
    assert "no longer open" in (await ann.press(ann.dms[0], "Play again")).text
    assert len(club.tables) == 1


@pytest.mark.parametrize(("typed", "cut"), [("888", 888), (" １，０２４ ", 1024), ("0", 0)])
async def test_a_cut_is_shown_and_goes_into_the_deal(club, typed, cut):
    ann, ben = club.players(2)
    table = await ann.start(mode="all_vs_all")
    assert "no seat" in (await ben.cut(table, typed)).text
    assert await ann.cut(table, typed) is None
    assert f"**Ann** cut at `{cut}`" in table.text
    assert "Cut" not in table.labels
    await ann.press(table, "Deal")
    assert (await club.rounds())[0]["cut"] == cut


@pytest.mark.parametrize("typed", ["lucky", "-1", "1.5", "9" * 16, "²x"])
async def test_a_cut_that_is_no_whole_number_is_refused(club, typed):
    ann = club.player("Ann")
    table = await ann.start()
    assert "whole number" in (await ann.cut(table, typed)).text
    assert "Cut" in table.labels


async def test_the_bot_asks_for_no_privileged_intent(club):
    assert club.env.bot.intents == discord.Intents(guilds=True)
