"""A click must not cost more on a larger ledger. SQLite's count of its own steps is exact."""

import asyncio
import shutil
import sqlite3
from functools import partial
from io import BytesIO
from unittest.mock import patch

import pytest
from sqlalchemy import Engine, event

from benchmarks import ledger_data
from bot.casino.coins import cashier, rankings
from bot.casino.people import past, privacy
from bot.casino.servers import admin, downloads, server_jobs
from bot.store.community import admin_log, erasure, jobs
from bot.store.community.admin_log import AdminAction
from bot.store.tables import open_tables
from tests.store.matches import open_match, play_match
from tests.store.room import ANN, BO, BOSS, CY, SERVER, member, open_room

BLOCKS = 10


@pytest.fixture(scope="module")
def ledgers(tmp_path_factory):
    small, large = (tmp_path_factory.mktemp("growth") / name for name in ("small.db", "large.db"))
    asyncio.run(ledger_data.play_block(small, 40))
    ledger_data.repeat_block(small, large, BLOCKS)
    return small, large


@pytest.fixture
def steps():
    taken = []

    def count_steps(connection, _record):
        def watch(driver):
            return driver.set_progress_handler(lambda: taken.append(1), 1)

        if isinstance(connection, sqlite3.Connection):
            watch(connection)
        else:
            connection.run_async(watch)

    event.listen(Engine, "connect", count_steps)
    yield taken
    event.remove(Engine, "connect", count_steps)


def clicks(room):
    regular, newcomers = member(0), [member(5_000), member(5_001)]
    return {
        "start-up": room.dealer.resume,
        "a round": lambda: room.play(regular, *newcomers),
        "daily": lambda: room.write(cashier.daily, regular, SERVER),
        "today's hands": lambda: room.play_hands(regular),
        "grant": lambda: room.adjust(regular, 10**6),
        "balance": lambda: room.read(rankings.ranking, SERVER, regular.discord_id, 0, 0),
        "week": lambda: room.read(rankings.ranking, SERVER, 1, rankings.THIS_WEEK, 0),
        "stats": lambda: room.read(past.stats, SERVER, regular.discord_id),
        "history": lambda: room.read(past.page, SERVER, regular.discord_id, 0, 10),
        "proof": lambda: room.read(past.proof, SERVER, 1),
        "open tables": lambda: room.database.read(lambda tx: open_tables.in_server(tx, SERVER)),
        "deletion": lambda: room.write(privacy.erase, newcomers[0].discord_id),
    }


async def test_no_click_takes_more_steps_on_a_ledger_ten_times_the_size(ledgers, steps):
    costs = []
    for ledger in ledgers:
        costs.append({})
        async with open_room(str(ledger)) as room:
            for name, click in clicks(room).items():
                steps.clear()
                await click()
                costs[-1][name] = len(steps)
    small, large = costs
    assert all(small.values())
    assert {name: (small[name], n) for name, n in large.items() if n > 1.2 * small[name]} == {}


async def test_no_background_write_takes_more_steps_on_a_larger_ledger(ledgers, steps, tmp_path):
    def log(tx, entries):
        for _ in range(entries):
            admin_log.add(tx, SERVER, 2, AdminAction("grant", {}, 3, "a prize"), 0)

    async def cost(write):
        steps.clear()
        await write
        return len(steps)

    costs, leaver = [], member(6_000)
    for ledger, entries in zip(ledgers, (30, 300), strict=True):
        async with open_room(str(shutil.copy(ledger, tmp_path))) as room:
            await room.database.write(partial(log, entries=entries))
            await room.adjust(leaver, 5)
            await room.adjust(member(0), 5, f"beat {leaver.name}")
            mentions = await room.read(privacy.find_mentions, leaver.discord_id)
            costs.append({})
            costs[-1]["deletion"] = await cost(
                room.write(privacy.erase, leaver.discord_id, mentions)
            )
            costs[-1]["hourly"] = await cost(
                room.database.write(partial(erasure.forget_expired, now=1))
            )
            with patch.object(jobs, "ROWS_PER_STEP", 20):
                costs[-1]["season"] = await cost(room.write(admin.end_season, BOSS, 1, 1, "en"))
                await room.database.write(lambda tx: jobs.save(tx, SERVER, jobs.PURGE))
                purge = []
                while await room.database.read(jobs.unfinished):
                    purge.append(await cost(room.write(server_jobs.step, SERVER)))
            costs[-1]["purge"] = max(purge)
    small, large = costs
    assert {name: (small[name], n) for name, n in large.items() if n > 1.3 * small[name]} == {}


async def test_nothing_takes_more_steps_after_many_more_matches(steps, tmp_path):
    async def costs(room, earlier_matches, newcomer=BO):
        for _ in range(earlier_matches):
            await play_match(room, ANN, CY)
        last = await play_match(room, ANN, newcomer, stakes="coins")
        each = {
            "start-up": room.dealer.resume,
            "a match": lambda: play_match(room, ANN, newcomer, stakes="coins"),
            "history": lambda: room.read(past.page, SERVER, newcomer.discord_id, 0, 5),
            "its rounds": lambda: room.read(past.part_in_match, SERVER, ANN.discord_id, 1),
            "score card": lambda: room.read(past.finished_match, SERVER, 1),
            "stats": lambda: room.read(past.stats, SERVER, newcomer.discord_id),
            "proof": lambda: room.read(past.proof, SERVER, last.round.view.id),
            "open": lambda: room.database.read(lambda tx: open_tables.in_server(tx, SERVER)),
            "download": lambda: room.read(
                downloads.write_personal_data, newcomer.discord_id, BytesIO()
            ),
            "a lobby": lambda: open_match(room, newcomer),
            "deletion": lambda: room.write(privacy.erase, newcomer.discord_id),
        }
        found = {}
        for name, click in each.items():
            # As if Discord had been shown everything.
            await room.database.write(lambda tx: tx.exec_driver_sql("DELETE FROM messages"))
            steps.clear()
            await click()
            found[name] = len(steps)
        await room.database.write(lambda tx: jobs.save(tx, SERVER, jobs.PURGE))
        with patch.object(jobs, "ROWS_PER_STEP", 4):
            while await room.database.read(jobs.unfinished):
                steps.clear()
                await room.write(server_jobs.step, SERVER)
                found["purge"] = max(found.get("purge", 0), len(steps))
        return found

    async with open_room(str(tmp_path / "small.db")) as room:
        small = await costs(room, 2)
    async with open_room(str(tmp_path / "large.db")) as room:
        large = await costs(room, 25)
    assert all(small.values())
    assert {name: (small[name], n) for name, n in large.items() if n > 1.2 * small[name]} == {}
