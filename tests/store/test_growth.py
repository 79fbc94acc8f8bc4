"""A click must not cost more on a larger ledger. SQLite's count of its own steps is exact."""

import asyncio
import sqlite3

import pytest
from sqlalchemy import Engine, event

from benchmarks import ledger_data
from bot.casino import cashier, past, privacy, rankings
from bot.store import open_rounds
from tests.store.room import SERVER, member, open_room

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
        "grant": lambda: room.adjust(regular, 10**6),
        "balance": lambda: room.read(rankings.ranking, SERVER, regular.discord_id, 0, 0),
        "week": lambda: room.read(rankings.ranking, SERVER, 1, rankings.THIS_WEEK, 0),
        "stats": lambda: room.read(past.stats, SERVER, regular.discord_id),
        "history": lambda: room.read(past.page, SERVER, regular.discord_id, 0, 10),
        "proof": lambda: room.read(past.proof, SERVER, 1),
        "open tables": lambda: room.database.read(lambda tx: open_rounds.open_tables(tx, SERVER)),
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
