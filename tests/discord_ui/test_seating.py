"""The lobby, and every click that changes nothing."""

import discord
import pytest

from tests.driver import AFTER_THE_REVEAL, Club


async def test_when_the_opener_leaves_the_next_person_may_deal(club):
    ann, ben, cai = club.players(3)
    table = await ann.start()
    await ben.press(table, "Join")
    await cai.press(table, "Join")
    assert "Give friends a moment" in (await ben.press(table, "Deal")).text
    await ann.press(table, "Leave")
    assert "Give friends a moment" in (await cai.press(table, "Deal")).text
    await ben.press(table, "Deal")
    assert [len(player.dms) for player in (ann, ben, cai)] == [0, 1, 1]


async def test_a_lobby_that_everyone_left_closes_and_frees_its_seat(club):
    ann = club.player("Ann")
    table = await ann.start()
    await ann.press(table, "Leave")
    await club.wait(100)
    assert club.messages() == []
    assert await club.rounds() == []
    assert "Join" in (await ann.start()).labels


async def test_late_repeated_and_strangers_clicks_change_nothing_and_say_why(club, timid_ai):
    ann, ben, stranger = club.players(3)
    table = await ann.start()
    join, leave = table.control("Join"), "leave:1"

    async def refused(click):
        before = club.query("SELECT * FROM rounds"), club.query("SELECT * FROM seats")
        answer = await click
        assert answer.is_private
        assert (club.query("SELECT * FROM rounds"), club.query("SELECT * FROM seats")) == before
        return answer.text

    assert "already have a seat" in await refused(ann.press(table, "Join"))
    assert "no seat" in await refused(stranger.press_stale(table, leave))
    assert "no seat" in await refused(stranger.press(table, "Deal"))
    await ben.press(table, "Join")
    await ann.press(table, "Deal")
    bid = table.control("×4")

    assert "already been dealt" in await refused(stranger.press_stale(table, join))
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
    seat = await ann.start()
    assert "already have a seat, in round 1" in (await ann.start()).text
    refusal = await ann.start(channel=club.server.create_text_channel("other"))
    assert refusal.links == {"Back to the table": seat.url}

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
    assert "You have a seat" in (await fifth.start(base=4)).text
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
    assert all(table.labels == AFTER_THE_REVEAL for table in tables)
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
    assert "no seat" in (await ben.press_stale(table, "cut:1")).text
    assert await ann.cut(table, typed) is None
    assert f"Cut at `{cut}`" in table.text
    assert "Cut" not in (await ann.press(table, "More")).labels
    await ann.press(table, "Deal")
    assert (await club.rounds())[0]["cut"] == cut
    assert f"Cut at `{cut}` · **Ann**" in await ben.details(table)


@pytest.mark.parametrize("typed", ["lucky", "-1", "1.5", "9" * 16, "²x"])
async def test_a_cut_that_is_no_whole_number_is_refused(club, typed):
    ann = club.player("Ann")
    table = await ann.start()
    assert "whole number" in (await ann.cut(table, typed)).text
    assert "Cut" in (await ann.press(table, "More")).labels


async def test_the_bot_asks_for_no_privileged_intent(club):
    assert club.env.bot.intents == discord.Intents(guilds=True, guild_messages=True)


async def test_after_ten_seconds_anyone_seated_may_deal(club):
    ann, ben, stranger = club.players(3)
    table = await ann.start()
    await ben.press(table, "Join")
    await club.wait(8)
    assert "after 10 seconds" in (await ben.press(table, "Deal")).text
    await club.wait(2)
    assert "no seat" in (await stranger.press(table, "Deal")).text
    assert await ben.press(table, "Deal") is None
    assert "My cards" in table.labels


@pytest.mark.parametrize(("joins_after", "seconds_left"), [(5, 25), (28, 10)])
async def test_a_join_leaves_at_least_ten_seconds(club, joins_after, seconds_left):
    ann, ben = club.players(2)
    table = await ann.start()
    await club.wait(joins_after)
    await ben.press(table, "Join")
    await club.wait(seconds_left - 1.5)
    assert "Join" in table.labels
    await club.wait(3)
    assert "My cards" in table.labels


async def test_a_stale_join_says_that_it_is_dealt_and_offers_the_next_table(club):
    ann, ben, cai = club.players(3)
    table = await ann.start(mode="three_face", base=20)
    join = table.control("Join")
    await ben.press(table, "Join")
    await ann.press(table, "Deal")
    refusal = await cai.press_stale(table, join)
    assert refusal.text == "This table has already been dealt."
    lobby = await cai.press(refusal, "Next table")
    assert not lobby.is_private
    assert all(words in lobby.text for words in ("Three Face", "base 20", "**Cai**"))


async def test_starting_again_while_seated_shows_the_way_to_the_seat(club):
    ann = club.player("Ann")
    table = await club.deal(ann)
    refusal = await ann.start()
    assert refusal.links == {"Back to the table": table.url}
    assert "Bid for banker" in (await ann.press(refusal, "My cards")).text


async def test_a_lobby_promises_no_dm_to_somebody_who_plays_in_the_channel(club):
    ann = club.player("Ann")
    await ann.press(await ann.slash("niuniu me"), "In the channel")
    table = await ann.start()
    assert "DM" not in table.text
    await ann.press(table, "Deal")
    assert ann.dms == []


@pytest.mark.parametrize("mode", ["banker", "all_vs_all"])
async def test_a_cut_that_comes_after_the_deal_is_said_to_be_dropped(club, mode):
    ann, ben = club.players(2)
    table = await ann.start(mode=mode)
    await ben.press(table, "Join")
    more = await ben.press(table, "More")
    form = await ben.member.click(more.handle, custom_id=more.control("Cut"))
    await ann.press(table, "Deal")
    await ben.member.submit_modal(form, {"number": "888"})
    assert "your cut was not used" in ben.private_messages[-1].text
    assert club.query("SELECT cut FROM rounds") == [(None,)]
