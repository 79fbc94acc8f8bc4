import asyncio
import socket
import sys

import pytest

from tests.host.by_hand import edit, in_room
from tests.store import matches
from tests.store.releases import ledger_of_release
from tests.store.room import ANN, BO, OTHER_SERVER, member


@pytest.fixture
def target(postgres):
    return postgres.new_database()


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.postgres
def test_a_moved_ledger_is_the_same_and_plays_on(niuniu, ledger, target):
    async def play_on(room):
        await room.dealer.resume()
        await room.finish(lobby, ANN)
        assert (await room.play(BO, member(99))).id.number == 7
        await room.adjust(ANN, 5)
        assert await room.faults() == []

    lobby = in_room(ledger, lambda room: room.sit(ANN))
    rows, before = in_room(ledger, lambda room: room.everything()), ledger.read_bytes()
    ran = niuniu("move", target)
    assert (ran.code, ran.out.count("The audit is clean")) == (0, 2)
    assert "secret" not in ran.out + ran.err
    assert ledger.read_bytes() == before
    assert in_room(target, lambda room: room.everything()) == rows
    in_room(target, play_on)


@pytest.mark.postgres
def test_the_number_of_a_purged_round_is_not_used_again_after_a_move(niuniu, ledger, target):
    in_room(ledger, lambda r: r.purge())
    assert niuniu("move", target).code == 0
    assert in_room(target, lambda room: room.sit(ANN)).id.number == 6


@pytest.mark.postgres
@pytest.mark.parametrize(("release", "numbers"), [("c637acd", (6, 1)), ("6600a5f", (12, 5))])
def test_numbers_carry_on_after_an_upgrade_and_a_move_with_a_single_round_open(
    niuniu, folder, target, release, numbers
):
    async def open_both(room):
        opened = await room.sit(ANN), await matches.open_match(room, BO)
        await room.dealer.resume()
        for _ in range(4):
            await room.wait(31)
        assert await room.sql("SELECT id FROM tables WHERE id < 0") == []
        assert await room.faults() == []
        return tuple(table.id.number for table in opened)

    rows = in_room(ledger_of_release(release, folder / "niuniu.db"), lambda r: r.everything())
    assert niuniu("move", target).code == 0
    assert in_room(target, lambda room: room.everything()) == rows
    assert in_room(target, open_both) == numbers


@pytest.mark.postgres
def test_a_move_carries_matches_and_an_open_one_plays_on(niuniu, folder, target):
    async def play_on(room):
        await room.dealer.resume()
        for seconds in 25, 20, 8:
            await room.wait(seconds)
        assert await room.sql("SELECT phase FROM tables WHERE id = 3") == [("finished",)]
        assert (await matches.play_match(room, ANN, server=OTHER_SERVER)).id.number == 6
        assert await room.faults() == []

    async def play(room):
        await matches.play_matches(room)
        await matches.play_match(room, ANN, server=OTHER_SERVER)
        await room.purge(OTHER_SERVER)
        return await room.everything()

    rows = in_room(folder / "niuniu.db", play)
    assert niuniu("move", target).code == 0
    assert in_room(target, lambda room: room.everything()) == rows
    in_room(target, play_on)


@pytest.mark.postgres
def test_a_move_never_mixes_two_ledgers(niuniu, ledger, target):
    in_room(target, lambda room: room.play(BO))
    before = in_room(target, lambda room: room.everything())
    ran = niuniu("move", target)
    assert ran.code == 1
    assert "already holds a ledger" in ran.err
    assert in_room(target, lambda room: room.everything()) == before


@pytest.mark.postgres
@pytest.mark.parametrize("where", ["source", "target"])
def test_a_move_waits_for_the_bot_to_stop(niuniu, ledger, target, where):
    async def move_while_running(room):
        assert await room.database.take_lead()
        return await asyncio.to_thread(niuniu, "move", target)

    ran = in_room(ledger if where == "source" else target, move_while_running)
    assert ran.code == 1
    assert "The bot is running" in ran.err


@pytest.mark.postgres
def test_reading_commands_leave_an_empty_postgresql_database_empty(niuniu, target, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", target)
    for command in ("rounds", "audit", "rounds"):
        assert "no ledger" in niuniu(command).err
    assert "pg_dump" in niuniu("backup", "copy.db").err


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("//niuniu", "//nobody"),
        ("/ledger", "/missing"),
        ("=prefer", "=sometimes"),
        ("=prefer", "=verify-full&sslrootcert=missing.crt"),
        ("=prefer", "=prefer&colour=red"),
        ("=prefer", "=prefer&target_session_attrs=standby"),
        ("=prefer", "=prefer&ssl_min_protocol_version=9"),
        ("127.0.0.1", "127.0.0.1:x,127.0.0.1"),
    ],
)
def test_a_wrong_url_is_explained_without_its_password(niuniu, target, monkeypatch, old, new):
    monkeypatch.setenv("DATABASE_URL", target.replace(old, new))
    ran = niuniu("audit")
    assert ran.code == 1
    assert len(ran.err.splitlines()) <= 2
    assert "secret" not in ran.out + ran.err


@pytest.mark.postgres
def test_a_server_that_is_down_is_named_without_its_password(niuniu, ledger, closed_port):
    ran = niuniu("move", f"postgres://me:my@secret@127.0.0.1:{closed_port}/coins")
    assert ran.code == 1
    assert f"Can't use the database postgresql://127.0.0.1:{closed_port}/coins" in ran.err
    assert "secret" not in ran.out + ran.err


def test_a_move_without_the_extra_says_how_to_install_it(niuniu, ledger, closed_port, monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    ran = niuniu("move", f"postgres://127.0.0.1:{closed_port}/coins")
    assert ran.code == 1
    assert "[postgres]" in ran.err


def test_a_ledger_that_is_unsound_is_named_and_not_moved(niuniu, ledger, closed_port):
    url = f"postgres://127.0.0.1:{closed_port}/coins"
    edit(ledger, "UPDATE wallets SET balance = 1")
    assert "The audit failed" in niuniu("move", url).err
    ledger.write_text("not a database")
    assert f"Can't use the database {ledger}" in niuniu("move", url).err


@pytest.mark.parametrize("url", ["other.db", "mysql://me:secret@db.invalid/coins"])
def test_a_move_goes_only_to_postgresql(niuniu, ledger, url):
    ran = niuniu("move", url)
    assert ran.code == 1
    assert "postgres://" in ran.err
    assert "secret" not in ran.err
