"""Late joiners, leavers, and those who have to sit out."""

import pytest

from bot.casino.tables.membership import ROUNDS_BETWEEN_CHECKS
from bot.locales.vocabulary import signed
from bot.store.coins import ledger
from tests.discord_ui.matches.evening import PAUSE_SECONDS, Evening, by_dm, ids


async def test_a_late_joiner_takes_an_ai_seat_from_the_next_round(club):
    ann, ben, cai, dee, eve, fay = club.players(6)
    evening = await Evening.dealt(club, ann, ben, cai, dee)
    await evening.press(eve, "Join")
    assert "From the next round: **Eve**" in evening.table.text
    assert evening.dealt_in == ids(ann, ben, cai, dee, None)
    await evening.choose(ann, ben, cai, dee)
    assert "from the next round" in (await fay.match()).text
    await club.wait(PAUSE_SECONDS)
    assert evening.dealt_in == ids(ann, ben, cai, dee, eve, fay)
    assert (len(fay.dms), fay.private_messages) == (1, [])


async def test_a_leaver_plays_out_the_round_and_hands_on_the_openers_role(club):
    ann, ben = club.players(2)
    evening = await Evening.dealt(club, ann, ben, rounds=3)
    await evening.press(ann, "Leave")
    assert "Leaving after this round: **Ann**" in evening.table.text
    await evening.play(ann, ben)
    total = signed((await evening.totals())[ann.id])
    assert evening.dealt_in == ids(None, ben, None, None, None)
    assert f"Sitting out: **Ann** {total}" in evening.table.text
    assert "End" in await evening.under_more(ben)
    assert "End" not in await evening.under_more(ann)
    assert not (await ann.start()).is_private

    table = evening.posts[0]
    await evening.play(ben, rounds=2, on=by_dm)
    assert f"Ann {total}" in table.alt_text


async def test_join_takes_back_a_leave(club):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann)
    await evening.press(ann, "Leave")
    await evening.press(ann, "Join")
    assert "Leaving" not in evening.table.text
    await evening.play(ann)
    assert "Round 2 of 10" in evening.table.text
    assert "Round 2 of 10" in by_dm(ann).text, "her cards still come by DM"


async def test_an_absent_friend_delays_the_others_once_and_comes_back_by_join(club):
    ann, ben = club.players(2)
    evening = await Evening.dealt(club, ann, ben)
    await evening.press(ann, "No bid")
    await club.wait(27)
    await evening.multiply(ann)
    await club.wait(22)
    assert "You didn't answer" in by_dm(ben).text
    await evening.press(ann, "Next")

    assert evening.dealt_in == ids(ann, None, None, None, None)
    await evening.choose(ann)
    assert "Next" in evening.table.labels
    kept = (await evening.totals())[ben.id]
    assert await ben.press(by_dm(ben), "Join") is None
    await evening.press(ann, "Next")
    assert ben.id in evening.dealt_in
    assert signed(kept) in by_dm(ben).notification


async def test_one_missed_choice_of_two_is_no_absence(club, monkeypatch):
    monkeypatch.setattr("bot.ai.choose", lambda view, plan, random: 1)
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann)
    await club.wait(27)
    await evening.multiply(ann)
    await club.wait(PAUSE_SECONDS)
    assert "Round 2 of 10" in evening.table.text


async def test_a_match_with_too_few_left_ends_by_itself(club):
    ann, ben = club.players(2)
    evening = await Evening.dealt(club, ann, ben, ai=False)
    await evening.choose(ann, ben)
    await evening.press(ben, "Leave")
    assert "unless somebody joins" in evening.table.text
    assert "Next" not in evening.table.labels
    await club.wait(PAUSE_SECONDS)
    assert "Too few were left after round 1 of 10" in evening.table.text
    assert club.query("SELECT has_won FROM entrants") == [(None,), (None,)]


@pytest.mark.parametrize("mode", ["banker", "all_vs_all"])
async def test_somebody_too_poor_sits_out_and_is_told_the_way_back(club, mode):
    ann, ben = club.players(2)
    evening = await Evening.dealt(club, ann, ben, mode=mode)
    if mode == "banker":
        await evening.choose(ann, ben)
    loss = {2: 1_999 - ben.balance}
    await club.database.write(lambda tx: ledger.move(tx, club.server.id, "take:1", loss, 0))
    await club.wait(PAUSE_SECONDS)
    assert ben.id not in evening.dealt_in
    for advice in ("You need 2,000 coins", "have 1,999", "`/daily` brings 10,000"):
        assert advice in by_dm(ben).text
    assert "coins to sit" not in evening.table.text

    assert await ben.press(by_dm(ben), "Rescue and join") is None
    assert ben.balance == 10_000
    if mode == "banker":
        await evening.choose(ann)
    await evening.press(ann, "Next")
    assert ben.id in evening.dealt_in


async def test_coins_cannot_be_taken_from_somebody_between_two_rounds(club):
    ann, boss = club.player("Ann"), club.admin()
    await Evening.dealt(club, ann, mode="all_vs_all")
    balance = ann.balance
    refusal = await boss.slash("niuniu-admin take", member=ann, amount=1, reason="why not")
    assert ("has a seat" in refusal.text, ann.balance) == (True, balance)


async def test_a_break_unseats_after_the_dealt_round(club):
    ann, ben = club.players(2)
    evening = await Evening.dealt(club, ann, ben)
    panel = await ben.slash("niuniu me")
    await ben.press(panel, "A day")
    await ben.press(panel, "Start my break")
    await evening.play(ann, ben)
    assert ben.id not in evening.dealt_in
    assert "break" not in evening.table.text
    assert "taking a break" in (await evening.press(ben, "Join")).text


@pytest.mark.parametrize("dealt_by", ["the clock", "Next"])
async def test_a_barred_role_unseats_after_the_dealt_round(club, dealt_by):
    role = club.server.create_role("Resting")
    ann, ben, boss = club.player("Ann"), club.player("Ben", roles=[role]), club.admin()
    evening = await Evening.dealt(club, ann, ben)
    await boss.slash("niuniu-admin settings", barred_role=role)
    await evening.choose(ann, ben)
    await evening.press(ben, "Next")
    await (evening.press(ann, "Next") if dealt_by == "Next" else club.wait(PAUSE_SECONDS))
    assert evening.dealt_in == ids(ann, None, None, None, None)
    assert "barred" in (await evening.press(ben, "Join")).text


async def test_somebody_who_is_removed_from_the_server_is_not_dealt_in_for_long(club):
    ann, ben = club.players(2)
    evening = await Evening.dealt(club, ann, ben, mode="all_vs_all")
    club.env.backend.remove_member(club.server.id, ben.id)
    await club.wait(ROUNDS_BETWEEN_CHECKS * PAUSE_SECONDS)
    assert evening.dealt_in == ids(ann, None, None, None, None)


async def test_a_refused_join_offers_the_rescue_that_would_seat_them(club):
    ann, ben, boss = *club.players(2), club.admin()
    evening = await Evening.open(club, ann)
    await boss.slash("niuniu-admin take", member=ben, amount=99_000, reason="why not")
    refusal = await evening.press(ben, "Join")
    assert "largest base" not in refusal.text
    await ben.press(refusal, "Rescue and join")
    assert "`2` **Ben**" in evening.table.text
