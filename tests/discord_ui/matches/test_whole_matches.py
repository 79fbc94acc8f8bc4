"""From the lobby to the score card."""

from hashlib import sha256

import pytest

from bot.discord_ui.screens.score_card import score_card_screen
from bot.locales.vocabulary import signed
from bot.locales.words import Words
from bot.rules.proof import prove
from bot.table.policy import MATCH, TableId
from tests.discord_ui.matches.evening import (
    AFTER_THE_MATCH,
    PAUSE_SECONDS,
    Evening,
    by_dm,
    commitment_in,
    ids,
)


async def test_eight_people_play_ten_rounds_with_no_tap_but_their_choices(club):
    players = club.players(8)
    evening = await Evening.open(club, *players)
    table, shown_commitment = evening.table, commitment_in(evening.table)
    await evening.press(players[0], "Deal")
    for number in range(1, 11):
        assert f"Round {number} of 10" in table.text
        await evening.play(*players, on=by_dm)

    rounds, totals = await club.rounds(), await evening.totals()
    assert [len(round["seats"]) for round in rounds] == [8] * 10
    assert {(round["match"], round["stakes"]) for round in rounds} == {(1, "coins")}
    assert not any(prove(round).faults for round in rounds)
    assert rounds[0]["commitment"].startswith(shown_commitment)
    assert [each["commitment"] for each in rounds[1:]] == [each["seed"] for each in rounds[:-1]]
    assert sha256(bytes.fromhex(rounds[0]["seed"])).hexdigest() == rounds[0]["commitment"]

    ranking = sorted(players, key=lambda player: -totals[player.id])
    assert [each.id for each in evening.posts] == [table.id]
    details = await players[0].details(table)
    assert f"Top winner: **{ranking[0].member.name}**" in details
    assert (table.labels, len(table.pictures)) == (AFTER_THE_MATCH, 1)
    for told in table.alt_text, details.replace("**", "").replace("★", ""):
        places = [told.index(f"{p.member.name} {signed(totals[p.id])}") for p in ranking]
        assert places == sorted(places)
    swing = max((net for round in rounds for net in round["net"]), key=lambda n: (abs(n), n))
    dealer = club.env.bot.services.dealer
    card = score_card_screen(
        await dealer.with_score_card(await dealer.look(TableId(MATCH, 1))), Words()
    )
    assert signed(swing) in card.picture.in_words.partition("Biggest swing")[2]
    for player in players:
        assert player.balance == 100_000 + totals[player.id]
        assert signed(totals[player.id]) in by_dm(player).text
        assert by_dm(player).pictures[0]["media"]["url"] == table.pictures[0]["media"]["url"]
    assert club.query("SELECT * FROM messages") == []
    assert club.query("SELECT last_seed FROM tables") == [(None,)]


async def test_past_ten_people_wait_in_line_and_sit_in_turn(club):
    *seated, kit, lea = club.players(12)
    evening = await Evening.open(club, *seated, kit, lea, rounds=3)
    assert "In line: **Kit**, **Lea**" in evening.table.text
    await evening.press(seated[0], "Deal")
    assert evening.dealt_in == ids(*seated)
    assert "Join" not in await evening.under_more(lea)
    assert "at number 2" in (await lea.press_stale(evening.table, "match-join:1")).text
    assert "weren't dealt into" in (await evening.press(kit, "No bid")).text

    await evening.press(seated[3], "Leave")
    await evening.play(*seated)
    seated[3] = kit
    assert evening.dealt_in == ids(*seated)
    assert "**Bid for banker** `" in by_dm(kit).notification
    await evening.choose(*seated)
    assert "In line: **Lea**" in evening.table.text


async def test_whoever_waits_in_line_may_sit_elsewhere_and_is_passed_over_meanwhile(club):
    *seated, kit, lea = club.players(12)
    evening = await Evening.open(club, *seated, kit, lea)
    table = evening.table
    single = await kit.start()
    assert not single.is_private
    await seated[5].press(table, "Leave")
    assert "In line: **Kit**" in table.text
    assert "`10` **Lea**" in table.text


@pytest.mark.parametrize("stakes", ["coins", "points"])
@pytest.mark.parametrize("mode", ["banker", "three_face", "all_vs_all"])
async def test_one_person_plays_each_mode_for_each_stake(club, mode, stakes):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann, rounds=2, mode=mode, stakes=stakes, base=10)
    for _ in range(2):
        if mode != "all_vs_all":
            await evening.choose(ann)
        await evening.press(ann, "Next")

    rounds, total = await club.rounds(), (await evening.totals())[ann.id]
    assert [(each["mode"], each["base"], each["stakes"]) for each in rounds] == [
        (mode, 10, stakes)
    ] * 2
    assert evening.dealt_in == [ann.id, None, None, None, None]
    assert f"Ann {signed(total)}" in evening.table.alt_text
    assert evening.table.labels == AFTER_THE_MATCH
    if stakes == "coins":
        assert ann.balance == 100_000 + total
    else:
        assert {seat["stack"] for each in rounds for seat in each["seats"]} == {None}
        assert club.query("SELECT * FROM wallets") == club.query("SELECT * FROM journal") == []


async def test_two_people_with_no_ai_play_for_points(club):
    ann, ben = club.players(2)
    assert "for points" in (await ann.match(ai=False, stakes="coins")).text
    evening = await Evening.open(club, ann, rounds=2, ai=False)
    assert "needs two people" in (await evening.press(ann, "Deal")).text
    await evening.press(ben, "Join")
    await evening.press(ann, "Deal")
    await evening.play(ann, ben, rounds=2)

    rounds, totals = await club.rounds(), await evening.totals()
    assert [(len(each["seats"]), each["stakes"]) for each in rounds] == [(2, "points")] * 2
    assert not any(prove(round).faults for round in rounds)
    assert sum(totals.values()) == 0
    assert f"Ben {signed(totals[ben.id])}" in evening.table.alt_text
    assert (ann.balance, ben.balance) == (None, None)


async def test_points_have_no_stack_so_nobody_is_too_poor(club):
    ann, boss = club.player("Ann"), club.admin()
    await boss.slash("niuniu-admin take", member=ann, amount=100_000, reason="all of it")
    evening = await Evening.dealt(club, ann, rounds=3, stakes="points", base=10_000)
    await evening.play(ann, rounds=3)
    assert all(abs(round["net"][0]) >= 10_000 for round in await club.rounds())
    assert (len(await club.rounds()), ann.balance) == (3, 0)


async def test_one_cut_deals_every_round(club):
    ann, ben = club.players(2)
    evening = await Evening.open(club, ann, ben, rounds=2, mode="all_vs_all")
    assert await ben.cut(evening.table, "8,888") is None
    await evening.press(ann, "Deal")
    assert "Cut at `8888` · **Ben**" in await ann.details(evening.table)
    await club.wait(2 * PAUSE_SECONDS)
    assert [(each["cut"], prove(each).faults) for each in await club.rounds()] == [(8888, [])] * 2


async def test_no_message_shows_a_seed_before_its_round_is_revealed(club):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann, rounds=3)
    await evening.choose(ann)

    async def on_show():
        messages = evening.table, by_dm(ann), await evening.press(ann, "More")
        return "".join(each.told + str(each.labels) for each in messages)

    said = await ann.details(evening.table) + await on_show()
    await evening.press(ann, "Next")
    said += await on_show()
    await evening.play(ann, rounds=2)
    first, *later = (round["seed"] for round in await club.rounds())
    assert first in said
    assert [seed for seed in later if seed[:16] in said] == []


async def test_a_match_is_played_in_each_readers_language(club):
    mei, wen = club.player("美", locale="zh-CN"), club.player("文", locale="zh-TW")
    table = await mei.match(rounds=2, mode="all_vs_all")
    await wen.press(table, "入座")
    await mei.press(table, "发牌")
    assert "第 1/2 局" in table.text
    assert "下一局 Next" in table.labels
    assert "房主" in (await wen.press_stale(table, "end:1")).text
    await club.wait(2 * PAUSE_SECONDS)
    assert table.labels == ["复盘 Review", "详情 Details", "再来一场 Rematch"]
    assert "大赢家" in (await mei.press(table, "详情")).text
    assert "大贏家" in (await wen.press(table, "详情")).text
