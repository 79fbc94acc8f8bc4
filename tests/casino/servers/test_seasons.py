from unittest.mock import AsyncMock

import pytest

from bot.store.engine.database import Unavailable
from tests.driver import AFTER_THE_REVEAL
from tests.life import (
    also_in,
    configure,
    crowd,
    end_season,
    grant,
    is_refusal,
    leave,
    nothing_changes,
    play_for_nothing,
    quick_round,
)


async def test_a_season_ends_live_tables_before_it_ranks_and_resets(club, other_club, boss):
    ann, ben, cai, dee = players = club.players(4)
    bidding, multiplying = await club.deal(ann), await club.deal(ben, cai, mode="three_face")
    await ben.press(multiplying, "No bid")
    await cai.press(multiplying, "No bid")
    lobby = await dee.start()
    abroad = also_in(other_club, ann)
    foreign = await other_club.deal(abroad)
    await configure(boss, first_balance=40_000)

    announcement = await end_season(boss)
    first, second = await club.rounds()
    nets = first["net"][0], *second["net"][:2]
    final = dict(zip(["Ann", "Ben", "Cai"], (100_000 + net for net in nets), strict=True))
    champion = max(final, key=final.get)
    assert not announcement.is_private
    assert f"Champion: **{champion}**, with {final[champion]:,} coins" in announcement.text
    assert bidding.labels == multiplying.labels == AFTER_THE_REVEAL
    assert "The season ended, which closed this table" in lobby.text
    assert "My cards" in foreign.labels
    assert abroad.balance == 100_000

    await club.wait(100)
    assert [player.balance for player in players] == [40_000] * 4
    board = await boss.slash("balance")
    await boss.press(board, "Season 1")
    assert all(f"{name} · {coins:,}" in board.text for name, coins in final.items())


async def test_a_season_that_fails_part_way_changes_nothing(club, boss, ann, errors, monkeypatch):
    def fail(*_):
        raise RuntimeError("planted")

    table = await club.deal(ann)
    monkeypatch.setattr("bot.store.coins.boards.add_season", fail)
    with nothing_changes(club):
        assert is_refusal(await end_season(boss), "Something went wrong")
    assert "My cards" in table.labels
    assert str(errors.pop().exc_info[1]) == "planted"


async def test_a_season_ends_only_once_and_only_when_confirmed(club, boss, ann):
    await ann.slash("daily")
    with nothing_changes(club):
        cancelled, first, second = [await boss.slash("niuniu-admin season") for _ in range(3)]
        assert first.is_private
        await boss.press(cancelled, "Cancel")
    await boss.press(first, "End the season")
    await grant(boss, ann, 5)
    with nothing_changes(club):
        assert is_refusal(await boss.press(second, "End the season"), "already ended")
        assert is_refusal(await ann.slash("daily"), "had today's coins")


async def test_equals_share_the_title_and_those_who_left_have_no_claim(club, boss):
    ann, ben, cai = club.players(3)
    await play_for_nothing(boss, ann, ben, cai)
    for player, amount in (ann, 9), (ben, 5), (cai, 5):
        await grant(boss, player, amount)
    leave(ann)
    text = (await end_season(boss)).text
    assert [f"Champion: **{name}**" in text for name in ("Ann", "Ben", "Cai")] == [
        False,
        True,
        True,
    ]
    assert ann.balance == 100_000


async def test_every_past_season_stays_viewable_as_it_ended(club, boss, ann, ben):
    assert "Champion" not in (await end_season(boss)).text
    await club.wait(1)
    await play_for_nothing(boss, ann, ben)
    await grant(boss, ann, 2)
    await grant(boss, ben, 1)
    await end_season(boss)
    await quick_round(ben)
    await end_season(boss)
    leave(ann)

    board = await ben.slash("balance")
    await ben.press(board, "Season 3")
    await ben.press(board, "Season 2")
    assert "**100,000 coins**\nSeason 2 · rank 2 · 100,001" in board.text
    assert "🥇 Ann · 100,002" in board.text
    assert board.labels == ["Balances", "This week", "Skill", "Season 1", "Season 3"]
    await ben.press(board, "Season 1")
    assert "Nobody is on this board" in board.text
    assert "Rounds: **2**" in (await ben.slash("niuniu stats")).text


async def test_standings_hold_exactly_those_who_are_here_however_far_down_they_are(club, boss):
    members = await crowd(club, boss, [f"P{number}" for number in range(15)])
    await play_for_nothing(boss, *members[11:])
    for member in members[:13]:
        leave(member)
    await members[14].slash("balance")
    also_in(club, members[12])
    leave(members[13])
    assert "Champion: **P12**" in (await end_season(boss)).text
    recorded = club.query("SELECT name FROM standings JOIN wallets USING (person_id) ORDER BY name")
    assert recorded == [("P12",), ("P14",)]


async def test_a_season_of_many_steps_names_its_champion(club, boss, monkeypatch):
    monkeypatch.setattr("bot.store.community.jobs.ROWS_PER_STEP", 1)
    for amount, player in enumerate(players := club.players(3), 1):
        await play_for_nothing(boss, player)
        await grant(boss, player, amount)
    assert "Champion: **Cai**" in (await end_season(boss)).text
    assert [player.balance for player in players] == [100_000] * 3


@pytest.mark.parametrize("by_restart", [True, False])
async def test_an_interrupted_season_s_end_is_carried_on(
    club, boss, ann, ben, monkeypatch, by_restart
):
    monkeypatch.setattr("bot.store.community.jobs.ROWS_PER_STEP", 1)
    await grant(boss, ann, 1)
    await grant(boss, ben, 2)
    with monkeypatch.context() as outage:
        outage.setattr("bot.store.community.jobs.repeat", AsyncMock(side_effect=Unavailable))
        await end_season(boss)
    assert is_refusal(await ben.slash("daily"), "being reset")
    await (club.restart() if by_restart else end_season(boss))
    assert (ann.balance, ben.balance) == (100_000, 100_000)
    assert club.query("SELECT number FROM seasons") == [(1,)]
    assert "+10,000" in (await ben.slash("daily")).text
    await club.restart()
    posted = [each for each in club.channel.history() if "Season 1 is over" in str(each.components)]
    assert len(posted) == 1


async def test_a_champion_has_played_that_season(club, boss, ann, ben):
    await ann.slash("daily")
    await play_for_nothing(boss, ben)
    assert "Champion: **Ben**" in (await end_season(boss)).text
    assert ann.balance == 100_000
    await ben.slash("daily")
    assert "There is no champion" in (await end_season(boss)).text
