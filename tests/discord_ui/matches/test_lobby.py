"""Opening a match, finding it, and choosing its options."""

from bot.table.policy import MATCH
from tests.discord_ui.matches.evening import Evening, commitment_in, ids


async def test_the_command_joins_the_channels_match_unless_it_asks_for_another(club):
    ann, ben, cai, dee = club.players(4)
    table = await ann.match(rounds=5, stakes="points")
    assert (await ben.match()).is_private
    assert (await cai.match(rounds=5)).is_private
    other = await dee.match(rounds=6)
    assert "`3` **Cai**" in table.text
    assert ("6 rounds" in other.text, "Dee" in table.text) == (True, False)


async def test_the_channel_remembers_every_option_but_the_base(club):
    ann = club.player("Ann")
    table = await ann.match(rounds=20, mode="three_face", base=5_000, ai=False)
    await ann.press(table, "Leave")
    assert club.tables == []
    again = (await ann.match()).text
    for remembered in ("20 rounds", "Three Face", "base 100 points", "No AI players"):
        assert remembered in again
    await ann.press(club.tables[0], "Leave")
    assert "AI players make it up" in (await ann.match(stakes="coins")).text

    await ann.press(club.tables[0], "Leave")
    elsewhere = await ann.slash("niuniu match", club.server.create_text_channel("other"))
    assert "10 rounds" in elsewhere.text


async def test_only_the_opener_has_options_and_they_leave_the_commitment_alone(club):
    ann, ben = club.players(2)
    evening = await Evening.open(club, ann, ben)
    commitment = commitment_in(evening.table)
    assert "Only the opener" in (await evening.press(ben, "Options")).text
    panel = await evening.press(ann, "Options")
    await ann.pick(panel, "All-vs-all")
    for label in ("50", "1,000", "AI players"):
        assert await ann.press(panel, label) is None
    for chosen in ("50 rounds", "All-vs-all", "base 1,000 points", commitment):
        assert chosen in evening.table.text

    await evening.press(ann, "Deal")
    assert "Round 1 of 50" in evening.table.text
    assert club.query("SELECT * FROM wallets") == []


async def test_raised_stakes_wait_to_be_seen_and_must_be_affordable(club):
    ann, ben = club.players(2)
    evening = await Evening.open(club, ann, ben, stakes="points")
    panel = await evening.press(ann, "Options")
    await ann.press(panel, "10,000")
    assert "You need 200,000 coins" in (await ann.press(panel, "Coins")).text
    await ann.press(panel, "1,000")
    await ann.press(panel, "Coins")
    assert "just changed" in (await evening.press(ann, "Deal")).text
    await club.wait(11)
    assert await evening.press(ann, "Deal") is None


async def test_the_lobby_deals_by_itself_after_three_minutes(club):
    ann = club.player("Ann")
    evening = await Evening.open(club, ann)
    await club.wait(MATCH.lobby_seconds - 5)
    assert "Deal" in evening.table.labels
    await club.wait(8)
    assert "No bid" in evening.table.labels


async def test_a_lobby_that_never_gets_its_two_people_leaves_nothing_behind(club):
    ann = club.player("Ann")
    await ann.match(ai=False)
    await club.wait(MATCH.lobby_seconds + 5)
    assert (club.tables, club.query("SELECT * FROM messages")) == ([], [])
    assert not (await ann.start()).is_private


async def test_one_seat_in_a_server_is_for_a_match_or_a_round(club):
    ann, ben = club.players(2)
    table = await ann.match()
    refusal = await ann.start()
    assert "seat, in match 1" in refusal.text
    assert refusal.links == {"Back to the table": table.url}
    assert "You have a seat" in (await ann.press(refusal, "My cards")).text
    await ben.start()
    assert "seat, in round 1" in (await ben.press(table, "Join")).text


async def test_a_reveal_offers_a_match_on_its_terms(club):
    ann, ben = club.players(2)
    reveal = await club.play(ann, ben, mode="three_face", base=7)
    lobby = await ann.press(reveal, "Match")
    assert "Three Face · base 7 coins" in lobby.text
    seat = await ben.press(ben.dms[0], "Match")
    assert "`2` **Ben**" in lobby.text
    await ann.press(lobby, "Deal")
    assert not seat.exists
    assert "**Bid for banker** `" in ben.dms[-1].notification


async def test_a_full_table_offers_a_match(club):
    *five, fay, gus = club.players(7)
    table = await five[0].start()
    join = table.control("Join")
    for player in five[1:]:
        await player.press(table, "Join")
    await fay.press(table, "Match")
    await gus.press(await gus.press_stale(table, join), "Match")
    evening = Evening(club)
    await evening.press(fay, "Deal")
    assert evening.dealt_in == ids(fay, gus, None, None, None)


async def test_a_deal_that_the_settings_now_forbid_is_refused_and_the_lobby_stays(club):
    ann = club.player("Ann")
    evening = await Evening.open(club, ann, base=1_000)
    await club.admin().slash("niuniu-admin settings", largest_base=100)
    assert "from 1 to 100" in (await evening.press(ann, "Deal")).text
    assert "Options" in evening.table.labels
