"""A season's end and a purge go in steps, and are still all or nothing."""

import asyncio
from io import BytesIO
from itertools import count

import pytest

from bot.casino.coins import cashier, rankings
from bot.casino.people import past
from bot.casino.refusals import CasinoReason
from bot.casino.servers import admin, downloads, server_jobs
from bot.errors import HostError, Refused
from bot.host import ledger_commands
from bot.store.community import jobs
from bot.store.engine.database import Unavailable
from tests.store.room import ANN, BO, BOSS, OTHER_SERVER, SERVER, member, open_room

BALANCES = f"SELECT person_id, balance FROM wallets WHERE server_id = {SERVER} AND name != ''"


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(jobs, "ROWS_PER_STEP", 4)
    monkeypatch.setattr(server_jobs, "TABLES_PER_STEP", 1)


@pytest.fixture
async def crowd(evening):
    for number in range(20, 26):
        await evening.adjust(member(number), number)
    return evening


async def begin(room, job):
    if job == jobs.SEASON:
        await room.write(admin.end_season, BOSS, 2, 1, "en")
    else:
        await room.database.write(lambda tx: jobs.save(tx, SERVER, jobs.PURGE))


async def check_refused(room):
    for attempt in (
        lambda: room.sit(ANN),
        lambda: room.adjust(BO, 5),
        lambda: room.write(cashier.daily, BO, SERVER),
        lambda: room.write(admin.end_season, BOSS, 2, 1, "en"),
        lambda: room.write(admin.change_settings, BOSS, lambda _: {"first_balance": 50}),
        lambda: room.read(rankings.ranking, SERVER, BO.discord_id, 0, 0),
        lambda: room.read(past.stats, SERVER, BO.discord_id),
        lambda: room.read(downloads.write_export, SERVER, [BytesIO()] * 4, 10**6),
    ):
        with pytest.raises(Refused) as refusal:
            await attempt()
        assert refusal.value.reason is CasinoReason.SERVER_RESETTING


async def restart_around_each_step(url, check):
    """Each step is first cut off before its commit, and then taken by a fresh dealer."""

    def die(unit):
        server_jobs.step(unit, SERVER)
        unit.tx.invalidate()
        raise Unavailable("killed")

    for steps in range(1, 100):
        async with open_room(url) as room:
            before = await room.everything()
            with pytest.raises(Unavailable):
                await room.write(die)
            assert await room.everything() == before
            await check_refused(room)
            await check(room)
            await room.write(cashier.daily, member(100 + steps), OTHER_SERVER)
            if await room.write(server_jobs.step, SERVER):
                return steps
    raise AssertionError("the job never ends")


async def test_a_season_s_end_survives_a_crash_at_every_step(crowd, database_url):
    async def check(room):
        assert await room.faults() == []

    crowd.clock.advance(1)
    await crowd.play(ANN, BO)
    await crowd.play(member(24), member(25))
    for number, base in (20, 10), (21, 20), (22, 30):
        await crowd.sit(member(number), base=base)
    before = await crowd.sql(BALANCES)
    await begin(crowd, jobs.SEASON)
    with pytest.raises(Refused):
        await crowd.read(downloads.write_personal_data, ANN.discord_id, BytesIO())
    assert await restart_around_each_step(database_url, check) == 5
    standings = await crowd.sql("SELECT person_id, balance FROM standings WHERE season = 2")
    assert set(standings) < set(before)
    assert len(standings) >= 4
    assert {balance for _, balance in await crowd.sql(BALANCES)} == {100_000}
    assert await crowd.sql("SELECT * FROM seats WHERE net IS NULL") == []
    assert await crowd.read(admin.current_season, SERVER) == 3
    await crowd.play(ANN, BO)


async def test_a_purge_survives_a_crash_at_every_step(crowd, database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)

    async def check(room):
        with pytest.raises(HostError, match=f"unfinished. Run: niuniu purge {SERVER}"):
            await ledger_commands.audit()

    await begin(crowd, jobs.PURGE)
    steps = await restart_around_each_step(database_url, check)
    assert steps > 10
    assert str(SERVER) not in repr(await crowd.everything())
    assert await crowd.sql("SELECT count(*) FROM people") == [(1 + steps,)]


@pytest.mark.parametrize("job", [jobs.SEASON, jobs.PURGE])
async def test_other_servers_write_while_a_job_is_carried_on(crowd, job):
    def claim(unit, number):
        cashier.daily(unit, member(number), OTHER_SERVER)
        return jobs.current(unit.tx, SERVER), tuple(unit.tx.exec_driver_sql(BALANCES))

    await begin(crowd, job)
    finishing, numbers, seen = (
        asyncio.create_task(server_jobs.finish_all(crowd.dealer)),
        count(100),
        set(),
    )
    while not finishing.done():
        seen.add(await crowd.write(claim, next(numbers)))
    assert len([balances for unfinished, balances in seen if unfinished]) > 1
    assert await crowd.database.read(jobs.unfinished) == {}


async def test_the_purge_command_finishes_what_it_began_without_asking_again(
    crowd, database_url, monkeypatch
):
    monkeypatch.setenv("DATABASE_URL", database_url)
    await begin(crowd, jobs.PURGE)
    await crowd.write(server_jobs.step, SERVER)
    await ledger_commands.purge(SERVER)
    assert str(SERVER) not in repr(await crowd.everything())


async def test_a_step_in_a_server_with_no_job_changes_nothing(crowd):
    before = await crowd.everything()
    assert await crowd.write(server_jobs.step, SERVER)
    assert await crowd.everything() == before


async def test_a_job_waits_out_a_short_outage_and_gives_up_in_a_long_one(monkeypatch):
    async def step():
        if not outcomes.pop(0):
            raise Unavailable
        return True

    outcomes = [False, True, False]
    await jobs.repeat(step)
    monkeypatch.setattr(jobs, "_LONGEST_OUTAGE_SECONDS", -1)
    with pytest.raises(Unavailable):
        await jobs.repeat(step)
