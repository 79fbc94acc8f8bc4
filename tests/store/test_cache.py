"""The open tables that the writer keeps in memory never differ from the database."""

import asyncio

import pytest
from sqlalchemy import event

from bot.casino.people import privacy
from bot.casino.tables import play
from bot.errors import Refused
from bot.round.actions import Choose
from bot.round.phases import Phase
from bot.round.refusals import RoundReason
from bot.store.engine.address import read_address
from bot.store.engine.database import Database
from bot.table.actions import Deal
from tests.store.matches import TEN, open_match
from tests.store.room import ANN, BO, CY, open_room


@pytest.fixture
async def table(room):
    """Ann, Bo and Cy have yet to bid."""
    return await room.act(await room.sit(ANN, BO, CY), ANN, Deal)


def bid(table, person, then=lambda unit: None):
    def work(unit):
        round_id = table.round.view.id
        play.choose(unit, round_id, person.discord_id, lambda at: Choose(at, Phase.BIDDING, 2))
        then(unit)

    return work


async def in_one_batch(room, *works):
    return await asyncio.gather(*map(room.write, works), return_exceptions=True)


async def in_memory(room, table):
    """What the writer sees, once that is known to be what a reader sees."""
    kept = await room.write(play.load, table.id)
    assert kept == await room.read(play.load, table.id)
    return kept


async def bids(room, table):
    return [seat.bid for seat in (await in_memory(room, table)).round.seats[:3]]


@pytest.mark.parametrize("error", [Refused(RoundReason.TOO_LATE), ZeroDivisionError()])
async def test_a_write_that_is_undone_within_a_batch_is_forgotten(room, table, error):
    def fail(_):
        raise error

    results = await in_one_batch(room, bid(table, ANN), bid(table, BO, fail), bid(table, CY))
    assert results == [None, error, None]
    assert await bids(room, table) == [2, None, 2]


async def test_a_batch_whose_commit_fails_is_forgotten(room, table):
    def refuse(tx):
        tx.connection.rollback()
        raise ZeroDivisionError

    def fail_the_commit(unit):
        event.listen(unit.tx, "commit", refuse, once=True)

    results = await in_one_batch(room, bid(table, ANN), bid(table, BO, fail_the_commit))
    assert [type(each) for each in results] == [ZeroDivisionError] * 2
    assert await bids(room, table) == [None] * 3


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_another_connection_s_edit_is_seen(room, table, database_url):
    async with Database(read_address(database_url)) as other:
        await other.write(lambda tx: tx.exec_driver_sql("UPDATE people SET chosen_language = 'fr'"))
    players = (await in_memory(room, table)).players.values()
    assert {each.person.chosen_language for each in players} == {"fr"}


async def test_a_grant_and_a_preference_reach_an_open_table(room):
    lobby = await room.sit(ANN)
    await room.adjust(ANN, 5)
    assert (await in_memory(room, lobby)).players[1].balance == 100_005
    await room.write(privacy.prefer, ANN, wants_dm=False)
    assert not (await in_memory(room, lobby)).players[1].person.wants_dm


@pytest.mark.parametrize("is_match", [False, True])
async def test_a_bid_in_mid_phase_is_two_statements(tmp_path, is_match):
    async with open_room(f"{tmp_path}/niuniu.db") as room:
        lobby = await (open_match(room, *TEN, mode="banker") if is_match else room.sit(ANN, BO))
        table, traced = await room.act(lobby, ANN, Deal), []
        await room.database.write(lambda tx: tx.connection.set_trace_callback(traced.append))
        await room.write(bid(table, ANN))
    statements = [
        sql.split()[:2] for sql in traced if not sql.startswith(("BEGIN", "PRAGMA", "COMMIT"))
    ]
    assert statements == [["UPDATE", "rounds"], ["UPDATE", "seats"]]
