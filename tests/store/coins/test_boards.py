import pytest

from bot.casino.coins import rankings
from bot.casino.coins.rankings import BALANCES, THIS_WEEK
from bot.casino.people import past
from bot.store.tallies import SCORE_PER_BASE
from tests.store.room import ANN, BO, CY, OTHER_SERVER, SERVER, member


@pytest.fixture
async def crowd(room):
    """Twelve members, richest first, of whom the tenth and eleventh are level."""
    for number, gift in enumerate([90, 80, 70, 60, 50, 40, 30, 20, 10, 5, 5, 1], 1):
        await room.adjust(member(number), gift)
    await room.adjust(member(12), 1_000, server=OTHER_SERVER)
    return room


async def board(room, which=BALANCES, page=0, person=ANN):
    return await room.read(rankings.ranking, SERVER, person.discord_id, which, page)


async def test_equal_balances_share_a_rank_even_across_pages(crowd):
    first, second = await board(crowd), await board(crowd, page=1, person=member(12))
    assert [row.rank for row in first.rows + second.rows] == [*range(1, 11), 10, 12]
    assert len({row.discord_id for row in first.rows + second.rows}) == 12
    assert (first.has_more, second.has_more) == (True, False)
    assert (second.own.rank, second.own.score) == (12, 100_001)


async def test_a_member_who_left_is_hidden_and_their_coins_wait(crowd):
    await crowd.write(rankings.note_members, SERVER, {ANN.discord_id: None})
    ranking = await board(crowd, person=BO)
    assert (ranking.rows[0].discord_id, ranking.own.rank) == (BO.discord_id, 1)
    assert [row.discord_id for row in ranking.away] == [ANN.discord_id]
    await crowd.write(rankings.note_members, SERVER, {ANN.discord_id: "Back again"})
    assert (await board(crowd)).rows[0][3:] == ("Back again", 100_090)


async def test_the_week_counts_bases_won_since_monday_and_no_gifts(room):
    await room.play(ANN, BO)
    await room.wait(7 * 86_400)
    assert (await board(room, THIS_WEEK)).rows == []
    await room.adjust(CY, 5_000)
    await room.play(ANN, base=10)
    await room.play(ANN, base=50)
    [(_,), (small,), (large,)] = await room.sql(
        "SELECT net FROM seats WHERE person_id = 1 ORDER BY round_id"
    )
    [row] = (await board(room, THIS_WEEK)).rows
    assert row.discord_id == ANN.discord_id
    assert row.score == (small // 10 + large // 50) * SCORE_PER_BASE


async def test_a_season_keeps_its_standings_and_resets_one_server(crowd):
    for number in range(1, 13):
        await crowd.play(member(number))
    before = await board(crowd)
    [champion] = await crowd.end_season(1)
    assert champion == before.rows[0]
    assert (await board(crowd, 1)).rows == before.rows
    assert await crowd.sql("SELECT DISTINCT server_id, balance FROM wallets ORDER BY 1") == [
        (SERVER, 100_000),
        (OTHER_SERVER, 101_000),
    ]
    assert await crowd.end_season(2) == []
    assert set((await board(crowd)).season_ends) == {1, 2}


async def test_history_and_stats_hold_one_server_s_finished_rounds(evening):
    await evening.sit(ANN)
    history = await evening.read(past.page, SERVER, ANN.discord_id, 0, 10)
    assert [round.id for round in history] == [2, 1]
    assert await evening.read(past.page, SERVER, ANN.discord_id, 1, 1) == history[1:]
    stats = await evening.read(past.stats, SERVER, ANN.discord_id)
    assert (stats.tally.rounds, stats.tally.net) == (2, sum(round.net for round in history))
    second, first = (round.balance_after for round in history)
    now = (await board(evening)).balance
    assert stats.balances == (100_000, first, first + 10_000, second, now)
