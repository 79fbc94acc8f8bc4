import asyncio
import json
import sys
import time
from functools import partial

from bot.ai import Planner, game_of
from bot.host import heartbeat
from bot.host.ledger_access import take_from_bot
from bot.rules.ruleset import GOLDEN_BULL
from bot.store.community import servers
from bot.store.community.days import DAY_SECONDS
from bot.store.engine.database import Database
from bot.store.engine.write_ahead_log import log_of
from bot.store.upkeep import backups
from tests.host.by_hand import as_a_kill_leaves_it, in_room, ledger_of_first_release
from tests.store.matches import open_match
from tests.store.room import ANN, BO, CY, MONDAY, open_room


def status_by(niuniu):
    ran = niuniu("status", "--json")
    found = json.loads(ran.out)
    assert ran.code == (0 if found["well"] else 1)
    return found


async def test_it_is_well_only_while_a_leader_says_it_is_connected(
    niuniu, database_url, monkeypatch
):
    monkeypatch.setenv("DATABASE_URL", database_url)
    status, now = partial(asyncio.to_thread, status_by, niuniu), int(time.time())
    async with open_room(database_url) as room:

        async def after_beat(*times):
            beat = json.dumps(heartbeat.Heartbeat(*times))
            await room.database.write(lambda tx: servers.remember(tx, "heartbeat", beat))
            return await status()

        # The second round is a day ahead, so that it is today's even if midnight passes.
        await room.play(ANN)
        room.clock.time = now + DAY_SECONDS
        await room.play(ANN)
        await room.sit(BO)
        await open_match(room, CY)
        assert await room.database.take_lead()
        assert "starting" in (await status())["problem"]
        assert "not connected" in (await after_beat(now, MONDAY))["problem"]
        assert "stuck" in (await after_beat(now - 61, MONDAY, MONDAY))["problem"]
        found = await after_beat(int(time.time()), MONDAY, MONDAY + 5)
        assert found.pop("database_bytes") > 100_000
        assert found == {
            "well": True,
            "problem": None,
            "running": True,
            "running_since": "2026-01-05T00:00:00Z",
            "connected": True,
            "connected_since": "2026-01-05T00:00:05Z",
            "open_tables": 2,
            "rounds_today": 1,
            "last_backup": None,
            "backup_failed_audit": False,
            "solver_failures": [],
        }
        ran = await asyncio.to_thread(niuniu, "status")
        assert (ran.code, ran.out.splitlines()[0]) == (0, "The bot is well.")
    found = await status()
    assert (found["running"], found["connected"], found["open_tables"]) == (False, False, 2)
    async with Database(room.database.address) as restore:
        await take_from_bot(restore)
        assert (await status())["problem"] == "The bot is not running."


async def test_it_names_a_plan_that_the_bot_failed_to_solve(niuniu, database, folder, monkeypatch):
    monkeypatch.setattr("bot.ai.planner.SOLVER", (sys.executable, "-c", "import nothing"))
    planner = Planner(folder)
    planner.wait_for(game_of(GOLDEN_BULL, 5, seats=2))
    assert await database.take_lead()
    beating = asyncio.create_task(heartbeat.beat(database, lambda: True, planner.failures))
    while not await database.read(heartbeat.last):
        assert not beating.done()
    beating.cancel()
    ran = await asyncio.to_thread(niuniu, "status")
    assert ran.code == 0
    assert "Can't solve the AI's plan for 5 cards, 2 seats" in ran.out
    (failure,) = (await asyncio.to_thread(status_by, niuniu))["solver_failures"]
    assert failure.endswith("No module named 'nothing'")


def test_after_a_kill_it_names_the_last_backup_and_changes_nothing(niuniu, ledger):
    asyncio.run(backups.add(ledger, 7, MONDAY))
    as_a_kill_leaves_it(ledger, lambda room: room.play(ANN))
    before = ledger.read_bytes(), log_of(ledger).read_bytes()
    assert status_by(niuniu)["last_backup"] == "2026-01-05T00:00:00Z"
    ran = niuniu("status")
    assert (ran.code, ran.out.splitlines()[0]) == (1, "The bot is not running.")
    assert (ledger.read_bytes(), log_of(ledger).read_bytes()) == before


def test_a_bad_setting_or_a_spoilt_heartbeat_is_still_json(niuniu, ledger, monkeypatch):
    for spoilt in ("[1, 2", "{}", "[1]", '["x", 2]'):
        spoil = partial(servers.remember, key="heartbeat", value=spoilt)
        in_room(ledger, lambda room, spoil=spoil: room.database.write(spoil))
        assert "not running" in status_by(niuniu)["problem"]
    monkeypatch.setenv("NIUNIU_BACKUPS", "many")
    assert "NIUNIU_BACKUPS must be" in status_by(niuniu)["problem"]


def test_with_no_ledger_or_an_old_one_it_is_still_json(niuniu, folder):
    assert "no ledger" in status_by(niuniu)["problem"]
    assert list(folder.iterdir()) == []
    ledger_of_first_release(folder / "niuniu.db")
    assert "not running" in status_by(niuniu)["problem"]


async def test_a_start_outlasts_a_look_at_its_lock(database, monkeypatch):
    async with Database(database.address) as looker:
        assert await looker.take_lead()
        with monkeypatch.context() as patch:
            patch.setattr("bot.store.engine.ledger_lock._TRY_SECONDS", 60)
            starting = asyncio.create_task(asyncio.to_thread(asyncio.run, database.take_lead()))
            await asyncio.sleep(0.05)
    assert await starting
