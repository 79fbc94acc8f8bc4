"""How a match ends, or doesn't, and who is told."""

import pytest

from tests.discord_ui.matches.evening import PAUSE_SECONDS, Evening, by_dm


def wins(club):
    return dict(
        club.query("SELECT discord_id, has_won FROM entrants JOIN people ON id = person_id")
    )


@pytest.mark.parametrize("people", [1, 2])
async def test_a_missed_choice_that_leaves_too_few_pauses_the_match(club, people):
    ann, *others = club.players(people)
    evening = await Evening.dealt(club, ann, *others, rounds=20, ai=not others)
    for friend in others:
        await evening.press(friend, "×4")
    await club.wait(540)
    assert "It ends at <t:" in by_dm(ann).text
    await ann.press(by_dm(ann), "Join")
    await club.wait(PAUSE_SECONDS)
    assert "Round 2 of 20" in evening.table.text


async def test_such_a_pause_ends_it_after_ten_minutes(club):
    evening = await Evening.dealt(club, club.player("Ann"), stakes="points")
    await club.wait(590)
    assert "Rematch" not in evening.table.labels
    await club.wait(70)
    assert "Too few were left after round 1" in evening.table.text


async def test_coming_back_alone_during_a_reveal_deals(club):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann, stakes="points")
    await evening.press(ann, "Leave")
    await evening.choose(ann)
    await evening.press(ann, "Join")
    assert "Round 2 of 10" in evening.table.text


async def test_end_asks_first(club):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann, mode="all_vs_all")
    question = await evening.press(ann, "End")
    assert "Rematch" not in evening.table.labels
    await ann.press(question, "End")
    assert ("Rematch" in evening.table.labels, question.labels) == (True, [])


@pytest.mark.parametrize("quitter_leads", [False, True])
@pytest.mark.parametrize("way", ["Leave", "End"])
async def test_quitting_neither_denies_a_win_nor_makes_one(club, way, quitter_leads):
    players = club.players(2)
    evening = await Evening.dealt(club, *players, mode="all_vs_all", ai=False)
    totals = await evening.totals()
    behind, leader = sorted(players, key=lambda each: totals[each.id])
    quitter = leader if quitter_leads else behind
    if way == "End" and quitter is players[1]:
        # That hands the opener's role on.
        await evening.press(players[0], "Pause")
        await evening.press(players[0], "Leave")
        await evening.press(players[0], "Join")
    if question := await evening.press(quitter, way):
        await quitter.press(question, "End")
    await club.wait(PAUSE_SECONDS)
    assert "Rematch" in evening.table.labels
    expected = (None, None) if quitter_leads else (True, False)
    assert (wins(club)[leader.id], wins(club)[behind.id]) == expected


async def test_a_rotating_bank_follows_people_when_the_table_shrinks(club):
    players, bankers = club.players(4), []
    ann, ben, cai, _ = players
    evening = await Evening.dealt(club, *players, banker="rotating", ai=False)
    while bankers[-2:-1] != [ann.id]:
        [(banker,)] = club.query(
            "SELECT discord_id FROM rounds JOIN seats ON round_id = rounds.id AND position = banker"
            " JOIN people ON people.id = person_id ORDER BY rounds.id DESC LIMIT 1"
        )
        bankers.append(banker)
        if banker == ann.id:
            await evening.press(ben, "Leave")
        await evening.multiply(*(each for each in players if each.id in evening.dealt_in))
        await club.wait(11 + PAUSE_SECONDS)
    assert bankers[-1] == cai.id


async def test_the_thirty_first_person_gets_a_second_match(club):
    first, *others, last = (club.player(f"Guest {number}") for number in range(31))
    evening = await Evening.open(club, first, *others)
    assert "Next match" in (await evening.press(last, "Join")).labels
    assert "Match 2" in (await last.match()).text


async def test_whoever_is_still_in_line_at_the_end_is_told(club):
    *seated, waiting = club.players(11)
    await Evening.dealt(club, *seated, waiting, mode="all_vs_all", rounds=2)
    await club.wait(2 * PAUSE_SECONDS)
    assert "ended before you were dealt in" in by_dm(waiting).text
    assert by_dm(waiting).labels == ["Rematch"]


@pytest.mark.parametrize("command", ["niuniu start", "niuniu match"])
async def test_a_lobby_that_an_admin_closes_says_so(club, command):
    ann, ben = club.players(2)
    lobby, seat = await ann.slash(command), await ben.slash(command)
    await club.admin().slash("niuniu-admin close")
    for message in (lobby, seat):
        assert ("An admin closed this table" in message.text, message.labels) == (True, [])


async def test_the_score_card_has_a_nickname_that_was_changed_in_mid_match(club):
    ann = club.player("Ann")
    evening = await Evening.dealt(club, ann, mode="all_vs_all", rounds=2)
    club.env.backend.get_member(club.server.id, ann.id).nick = "Annie"
    await club.wait(2 * PAUSE_SECONDS)
    assert "Annie" in evening.table.alt_text
    assert "**Annie**" in await ann.details(evening.table)


async def test_the_options_panel_goes_at_the_deal(club):
    ann = club.player("Ann")
    evening = await Evening.open(club, ann)
    panel = await evening.press(ann, "Options")
    await evening.press(ann, "Deal")
    assert not panel.exists


@pytest.mark.parametrize("stakes", ["coins", "points"])
async def test_switching_ai_players_off_and_on_keeps_the_stakes(club, stakes):
    ann = club.player("Ann")
    lobby = await ann.match(stakes=stakes)
    panel = await ann.press(lobby, "Options")
    await ann.press(panel, "AI players")
    assert "100 points" in lobby.text
    await club.restart()
    await ann.press(panel, "AI players")
    assert f"100 {stakes}" in lobby.text


async def test_somebody_who_is_broke_is_always_offered_a_game(club):
    ann, boss = club.player("Ann"), club.admin()

    async def go_broke():
        await boss.slash("niuniu-admin take", member=ann, amount=ann.balance, reason="why not")

    await ann.slash("daily")
    await go_broke()
    await ann.press(offer := await ann.start(), "Rescue")
    assert offer.labels == ["Play"]
    await go_broke()
    assert (await ann.slash("daily")).labels == ["Match for points", "Today's hands"]
    assert "100 points" in (await ann.press(await ann.start(), "Match for points")).text
