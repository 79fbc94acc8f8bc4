import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import Engine, event, inspect

from bot.casino.people import past
from bot.casino.tables import play
from bot.errors import HostError
from bot.round.phases import Phase
from bot.rules.ruleset import GOLDEN_BULL
from bot.store.engine.address import read_address
from bot.store.engine.database import Database
from bot.store.reports.records import to_record
from bot.store.schema import metadata
from bot.store.tables.rounds import settled_rows
from bot.store.upkeep.migrate import migrate
from tests.store.matches import play_match
from tests.store.releases import without_pushes
from tests.store.room import ANN, BO, SERVER, member, open_room

DATA = Path(__file__).parents[2] / "data"
OLD_ROWS = (DATA / "ledger_0001.sql").read_text(encoding="utf-8")
OLD_RECORDS = list(map(json.loads, (DATA / "ledger_0001.jsonl").read_bytes().splitlines()))
BALANCES = "SELECT server_id, person_id, name, balance FROM wallets ORDER BY 1, 2"


@pytest.fixture
async def blank(database_url):
    async with Database(read_address(database_url)) as database:
        yield database


@pytest.fixture
async def old(blank):
    await migrate(blank, "0001")
    await run(blank, *OLD_ROWS.split(";")[:-1])
    if not blank.address.file:
        for table in ("people", "rounds", "journal"):
            await run(blank, f"SELECT setval('{table}_id_seq', max(id)) FROM {table}")
    return blank


async def run(database, *statements):
    await database.write(lambda tx: [tx.exec_driver_sql(each) for each in statements])


def contents(tx):
    return {
        table: tx.exec_driver_sql(f"SELECT * FROM {table} ORDER BY 1").mappings().all()
        for table in inspect(tx).get_table_names()
    }


async def test_migrations_give_exactly_the_schema(blank):
    def differences(tx):
        context = MigrationContext.configure(tx, opts={"compare_server_default": True})
        return compare_metadata(context, metadata)

    assert await migrate(blank) is True
    assert await migrate(blank) is False
    assert await blank.read(differences) == []


async def fail_at_the_last_step(database):
    def fail(connection, cursor, statement, *_):
        if "wallets_by_week" in statement:
            raise RuntimeError("power cut")

    event.listen(Engine, "before_cursor_execute", fail)
    try:
        with pytest.raises(RuntimeError, match="power cut"):
            await migrate(database)
    finally:
        event.remove(Engine, "before_cursor_execute", fail)


async def test_a_first_migration_that_fails_leaves_the_database_empty(blank):
    await fail_at_the_last_step(blank)
    assert await blank.read(contents) == {}
    assert await migrate(blank) is True


async def test_an_upgrade_that_fails_changes_nothing(old):
    before = await old.read(contents)
    await fail_at_the_last_step(old)
    assert await old.read(contents) == before


async def test_a_ledger_from_the_first_release_keeps_its_balances_and_records(old, database_url):
    balances = await old.read(lambda tx: tx.exec_driver_sql(BALANCES).all())
    async with open_room(database_url) as room:
        assert len(balances) == 4
        assert await room.sql(BALANCES) == balances
        records = await room.database.read(lambda tx: list(map(to_record, settled_rows(tx))))
        added = {"rules": GOLDEN_BULL.to_object(), "match": None, "stakes": "coins"}
        added |= {"tournament": None}
        assert records == [
            without_pushes(old) | added | {"banker_rule": None if old["banker"] is None else "bid"}
            for old in OLD_RECORDS
        ]
        assert await room.faults() == []


async def test_stats_are_filled_in_from_the_rounds_played_before(old, database_url):
    nets = [record["net"][0] for record in OLD_RECORDS if record["server"] == str(SERVER)]
    async with open_room(database_url) as room:
        tally = (await room.read(past.stats, SERVER, ANN.discord_id)).tally
    assert (tally.rounds, tally.wins, tally.net) == (4, sum(net > 0 for net in nets), sum(nets))


async def test_a_table_left_open_by_the_first_release_plays_on(old, database_url):
    async with open_room(database_url) as room:
        room.clock.advance(30 * 86_400)
        await room.dealer.resume()
        [scene] = [update.public for update in room.shown]
        assert (scene.id.number, scene.round.view.phase) == (6, Phase.BIDDING)
        assert scene.round.view.deadline == room.clock.time + 25
        await room.choose(scene, BO, Phase.BIDDING, 2)
        await room.wait(20)
        assert (await room.read(play.look, scene.id)).round.view.phase is Phase.SETTLED
        bids = "SELECT bid FROM seats WHERE round_id = 6 AND position < 2 ORDER BY position"
        assert await room.sql(bids) == [(4,), (2,)]
        assert (await room.play(ANN)).id.number == 7
        assert await room.faults() == []


async def test_a_ledger_from_before_matches_keeps_its_rows_and_can_hold_one(old, database_url):
    await migrate(old, "0006")
    before = await old.read(contents)
    async with open_room(database_url) as room:
        after = await room.database.read(contents)
        added = {"stakes": "coins", "match_id": None, "number_in_match": None}
        added |= {"rules_name": "", "banker_rule": "bid", "has_show": False, "is_graded": False}
        added |= {"has_push": False, "closed_in": None}
        assert after.pop("seats") == [
            dict(row) | {"has_shown": False, "push": None} for row in before.pop("seats")
        ]
        assert after.pop("rounds") == [
            dict(row) | added | {"was_seen": row["phase"] == "bidding", "failed_at": 0}
            for row in before.pop("rounds")
        ]
        people = before.pop("people")
        assert [{name: row[name] for name in people[0]} for row in after.pop("people")] == people
        # One round is open, with two people at it.
        assert [len(after.pop(new)) for new in ("tables", "entrants", "skills", "drills")] == [
            1,
            2,
            0,
            0,
        ]
        assert [after.pop(new) for new in ("tournaments", "competitors", "heat_seats")] == [[]] * 3
        assert not any(after.pop(f"daily_{new}") for new in ("sets", "attempts", "shares"))
        assert after | {"alembic_version": []} == before | {"alembic_version": []}
        match = await play_match(room, member(8), member(9))
        assert (match.id.number, match.round.view.id) == (1, 8)
        assert await room.faults() == []


VERSIONS = "CREATE TABLE alembic_version (version_num TEXT)"
RECIPES = "CREATE TABLE recipes (name TEXT)", "INSERT INTO recipes VALUES ('congee')"
OUR_TABLES = [f"CREATE TABLE {name} (id INTEGER)" for name in ("journal", "seats", "wallets")]
NOT_OURS = {
    "newer": ([*OUR_TABLES, VERSIONS, "INSERT INTO alembic_version VALUES ('9999')"], "newer"),
    "stranger": (RECIPES, "another program"),
    "stranger with our table names": (OUR_TABLES, "another program"),
    "stranger with our revision": (
        [*RECIPES, VERSIONS, "INSERT INTO alembic_version VALUES ('0001')"],
        "another program",
    ),
    "stranger with two heads": (
        [*RECIPES, VERSIONS, "INSERT INTO alembic_version VALUES ('a'), ('b')"],
        "another program",
    ),
}


@pytest.mark.parametrize(("statements", "cause"), NOT_OURS.values(), ids=NOT_OURS)
async def test_a_database_that_is_not_ours_is_refused_untouched(blank, statements, cause):
    await run(blank, *statements)
    file = blank.address.file
    before = await blank.read(contents), file and file.read_bytes()
    with pytest.raises(HostError, match=f"{cause}.*untouched"):
        await migrate(blank)
    assert (await blank.read(contents), file and file.read_bytes()) == before


async def test_a_newer_release_s_real_file_keeps_every_byte(tmp_path):
    file = tmp_path / "niuniu.db"
    async with open_room(str(file)) as room:
        await room.play(ANN)
    with closing(sqlite3.connect(file)) as by_hand, by_hand:
        by_hand.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    async with Database(read_address(str(file))) as database:
        with pytest.raises(HostError, match="newer release"):
            await migrate(database)
    assert file.read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="Windows goes by the folder's permissions")
def test_a_new_ledger_can_be_read_by_its_owner_alone(empty_ledger):
    assert empty_ledger.stat().st_mode & 0o777 == 0o600
