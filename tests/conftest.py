import asyncio
import gc
import logging
import shutil
import signal
from functools import lru_cache

import pytest
from hypothesis import settings

from bot.discord_ui import click_throttle
from bot.discord_ui.delivery import message_sync, suspense
from bot.pictures.draw import draw
from bot.store.engine.address import file_address
from bot.store.engine.database import Database
from bot.store.upkeep.migrate import migrate
from tests.compiled_sql import share_compiled_statements
from tests.driver import Club, new_env
from tests.postgres import Postgres

# The same examples on every run, however slow the machine.
settings.register_profile("repeatable", derandomize=True, deadline=None)
settings.load_profile("repeatable")

share_compiled_statements()
# Tests deal from the same seed, so many ask for the same pictures.
draw_once = lru_cache(maxsize=512)(draw)
# At Python's 700, a tenth of the time goes on looking for garbage.
gc.set_threshold(50_000)
# A background job ignores SIGINT, and nohup SIGHUP, and so would every process that a test starts.
# A handler is not inherited, so one that does nothing leaves those processes as a terminal would.
for number in signal.Signals:
    if number.name in ("SIGINT", "SIGHUP") and signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


def pytest_collection_modifyitems(items):
    def is_slow(item):
        is_marked = any(map(item.get_closest_marker, ("browser", "wheel")))
        return is_marked or item.path.parent.name in ("process", "simulation")

    # The slowest start first, so that no worker is left to finish alone.
    items.sort(key=is_slow, reverse=True)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def empty_ledger(tmp_path_factory):
    """A file that the real migrations made, to be copied."""

    async def create(path):
        async with Database(file_address(path)) as database:
            await migrate(database)
        return path

    return asyncio.run(create(tmp_path_factory.mktemp("ledger") / "empty.db"))


@pytest.fixture
async def database(empty_ledger, tmp_path):
    async with Database(
        file_address(shutil.copy(empty_ledger, tmp_path / "niuniu.db"))
    ) as database:
        yield database


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def database_url(request, tmp_path):
    """Of an empty database, not yet migrated, of each kind."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{tmp_path / 'niuniu.db'}"


@pytest.fixture
def errors():
    """What the bot logs as errors. A test that expects some must take them out."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not [logging.Formatter().format(record) for record in records]


@pytest.fixture
def brisk_edits(monkeypatch):
    """Edits that wait to be shared are made before the action that caused them returns."""
    for name in ("DELAY_SECONDS", "COUNTED_DELAY_SECONDS"):
        monkeypatch.setattr(message_sync, name, dict.fromkeys(getattr(message_sync, name), 0.01))
    # And so is the last card turned.
    monkeypatch.setattr(suspense, "SEND_AHEAD_SECONDS", 2.49)


@pytest.fixture
def quick_taps(monkeypatch):
    """No time passes between a test's taps, and each must count."""
    monkeypatch.setattr(click_throttle, "STRAY_TAP_SECONDS", 0)


@pytest.fixture
async def env(database, errors, brisk_edits, quick_taps, monkeypatch):
    monkeypatch.setattr("bot.pictures.draw.draw", draw_once)
    env = new_env(database)
    await env.start()
    yield env
    await env.shutdown()
    assert not env.errors


@pytest.fixture
async def club(env, database):
    """A server with the real bot in it. Whatever a test does there, the books must balance."""
    club = Club(env, database)
    yield club
    assert await club.faults() == []


@pytest.fixture
def ann(club):
    return club.player("Ann")


@pytest.fixture
def ben(club):
    return club.player("Ben")


@pytest.fixture
def boss(club):
    return club.admin()


@pytest.fixture
async def other_club(club):
    """A second server with the same bot in it."""
    other = Club(club.env, club.database, "Harbour")
    await club.env.settle()
    return other
