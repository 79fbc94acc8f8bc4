import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy.exc import DBAPIError
from sqlalchemy.util import await_

from bot.casino.coins import cashier
from bot.casino.tables import play
from bot.round.phases import Phase
from bot.store.engine.address import read_address
from bot.store.engine.database import Database, Overloaded, Unavailable
from bot.table.actions import Deal
from tests.store.relay import Relay
from tests.store.room import ANN, BO, SERVER, member, open_room

ADVISORY_LOCKS = """
    SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid
    WHERE locktype = 'advisory' AND datname = current_database()
"""


@asynccontextmanager
async def locked(address):
    """As by somebody who has left a transaction open in a database browser."""
    async with Database(address) as other:
        release, is_locked = asyncio.Event(), asyncio.Event()

        def hold(tx):
            tx.exec_driver_sql("BEGIN IMMEDIATE" if address.file else "LOCK journal IN SHARE MODE")
            is_locked.set()
            await_(release.wait())

        holding = asyncio.create_task(other.outside_transaction(hold))
        await asyncio.wait_for(is_locked.wait(), 60)
        try:
            yield
        finally:
            release.set()
            await holding


async def test_a_locked_database_refuses_writes_nothing_and_recovers(room):
    lobby = await room.sit(ANN, mode="all_vs_all")
    before = await room.everything()
    async with locked(room.database.address):
        with pytest.raises(Unavailable, match="lock"):
            await room.act(lobby, ANN, Deal)
        assert await room.everything() == before
    await room.wait(1)
    await room.wait(30)
    assert (await room.read(play.look, lobby.id)).round.view.phase is Phase.SETTLED


async def test_a_full_database_refuses_writes_nothing_and_recovers(tmp_path):
    def leave_no_room(tx):
        pages = tx.exec_driver_sql("PRAGMA page_count").scalar()
        tx.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    async with open_room(str(tmp_path / "niuniu.db")) as room:
        await room.play(ANN)
        before = await room.everything()
        await room.database.write(leave_no_room)
        with pytest.raises(Unavailable, match="full"):
            await room.write(
                lambda unit: [cashier.daily(unit, member(n), SERVER) for n in range(99)]
            )
        assert await room.everything() == before
        # The limit went with the connection that failed.
        await room.write(lambda unit: [cashier.daily(unit, member(n), SERVER) for n in range(99)])
        await room.play(ANN, BO)
        assert await room.faults() == []


async def test_work_that_fails_halfway_leaves_nothing(room):
    def fail(unit):
        cashier.daily(unit, ANN, SERVER)
        raise ZeroDivisionError

    before = await room.everything()
    with pytest.raises(ZeroDivisionError):
        await room.write(fail)
    assert await room.everything() == before


async def test_a_bad_column_fails_its_write_and_pauses_no_table(room, caplog):
    lobby = await room.sit(ANN, mode="all_vs_all")
    with pytest.raises(DBAPIError, match="no_such_column"):
        await room.write(lambda unit: unit.tx.exec_driver_sql("UPDATE meta SET no_such_column = 1"))
    await room.wait(30)
    assert (await room.read(play.look, lobby.id)).round.view.phase is Phase.SETTLED
    assert "paused" not in caplog.text


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), BrokenPipeError()])
async def test_an_error_in_the_work_s_own_file_comes_out_as_itself(room, error):
    def fail(_):
        raise error

    for run in (room.read, room.write):
        with pytest.raises(OSError, check=lambda raised: raised is error):
            await run(fail)


async def test_a_write_that_waits_too_long_for_its_turn_is_never_attempted(room):
    def hold(tx):
        has_begun.set()
        await_(asyncio.wait_for(release.wait(), 60))

    has_begun, release, attempts = asyncio.Event(), asyncio.Event(), []
    first = room.database.write(hold)
    await has_begun.wait()
    with pytest.raises(Overloaded):
        await room.database.write(attempts.append, patience=0.01)
    release.set()
    await first
    assert attempts == []


async def test_a_reader_sees_one_moment_whatever_is_written_meanwhile(room):
    def count_twice(tx):
        before = tx.exec_driver_sql("SELECT count(*) FROM journal").scalar()
        await_(room.write(cashier.daily, ANN, SERVER))
        return before, tx.exec_driver_sql("SELECT count(*) FROM journal").scalar()

    assert await room.database.read(count_twice) == (0, 0)
    assert await room.sql("SELECT count(*) FROM journal") == [(4,)]


async def test_a_locked_table_does_not_hand_the_lead_to_a_standby(room):
    assert await room.database.take_lead()
    async with Database(room.database.address) as standby:
        async with locked(room.database.address):
            with pytest.raises(Unavailable):
                await room.write(cashier.daily, ANN, SERVER)
        assert not await standby.take_lead()
    assert (await room.write(cashier.daily, ANN, SERVER)).balance == 110_000


@pytest.mark.postgres
async def test_play_goes_on_after_postgresql_restarts(postgres):
    async with open_room(postgres.new_database()) as room:
        assert await room.database.take_lead()
        lobby = await room.sit(ANN)
        postgres.stop()
        try:
            for _ in range(2):
                with pytest.raises(Unavailable):
                    await room.act(lobby, ANN, Deal)
                with pytest.raises(Unavailable):
                    await room.read(play.look, lobby.id)
        finally:
            postgres.start()
        await room.finish(lobby, ANN)
        assert await room.faults() == []
        async with Database(room.database.address) as standby:
            assert not await standby.take_lead()


async def test_nobody_times_out_while_the_writer_hangs(room, monkeypatch):
    table = await room.act(await room.sit(ANN), ANN, Deal)
    monkeypatch.setattr("bot.casino.dealer.PATIENCE_SECONDS", 0.01)
    release, is_hung = asyncio.Event(), asyncio.Event()
    hang = room.database.write(lambda tx: (is_hung.set(), await_(release.wait())))
    await is_hung.wait()
    room.clock.advance(26)
    # One turn for the timeout to join the queue, and then longer than it will wait there.
    await asyncio.sleep(0)
    await asyncio.sleep(0.1)
    release.set()
    await hang
    await room.dealer.wait_until_idle()
    view = (await room.read(play.look, table.id)).round.view
    assert view.phase is Phase.BIDDING
    assert view.deadline > table.round.view.deadline


@pytest.mark.postgres
@pytest.mark.parametrize("standby_takes_over", [True, False])
async def test_a_connection_that_falls_silent_is_cut(postgres, monkeypatch, standby_takes_over):
    url = postgres.new_database()
    async with Relay(postgres.port) as relay:
        relayed = read_address(url.replace(f":{postgres.port}/", f":{relay.port}/"))
        async with Database(relayed) as leader, Database(read_address(url)) as standby:
            assert await leader.take_lead()
            await leader.read(lambda tx: None)
            relay.fall_silent()
            while await standby.read(lambda tx: tx.exec_driver_sql(ADVISORY_LOCKS).scalar()):
                pass
            if standby_takes_over:
                assert await standby.take_lead()
            with monkeypatch.context() as impatient:
                impatient.setattr("bot.store.engine.database.SILENCE_SECONDS", 0.2)
                await leader.check_lead()
            await leader.check_lead()
            assert leader.is_displaced is standby_takes_over
            assert await leader.read(lambda tx: tx.exec_driver_sql("SELECT 1").scalar()) == 1
