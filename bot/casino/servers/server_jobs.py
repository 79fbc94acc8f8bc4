"""Taking a season's end or a purge to its last step. `jobs.py` in the store defines a job."""

import logging

from bot.casino.dealer import Dealer
from bot.casino.servers.server_settings import settings_of
from bot.casino.tables import play
from bot.casino.unit_of_work import UnitOfWork
from bot.store.coins import boards, ledger
from bot.store.community import erasure, jobs
from bot.store.tables import open_tables
from bot.table.options import Ending

log = logging.getLogger(__name__)

TABLES_PER_STEP = 10


async def finish_all(dealer: Dealer) -> None:
    """Carry on with whatever a kill or a long outage interrupted."""
    try:
        for server_id in await dealer.read(lambda unit: jobs.unfinished(unit.tx)):
            await finish(dealer, server_id)
    except Exception:
        log.exception("A season's end or a purge is unfinished; trying again within the hour")


async def finish(dealer: Dealer, server_id: int) -> None:
    if await dealer.read(lambda unit: jobs.current(unit.tx, server_id)):
        await jobs.repeat(lambda: dealer.write(step, server_id))


def step(unit: UnitOfWork, server_id: int) -> bool:
    """Returns whether nothing is left to do."""
    job, last_person_id = jobs.lock(unit.tx, server_id)
    if job == jobs.SEASON:
        return _season_step(unit, server_id, last_person_id)
    return erasure.purge_step(unit.tx, server_id, unit.now)


def _season_step(unit: UnitOfWork, server_id: int, last_person_id: int) -> bool:
    tx = unit.tx
    # A table for points has nothing to do with the season, and goes on.
    tables = (play.load(unit, id).state for id in open_tables.in_server(tx, server_id))
    for_coins = [table.id for table in tables if table.options.coins_at_stake]
    for id in for_coins[:TABLES_PER_STEP]:
        play.stop(unit, id, Ending.SEASON)
    if len(for_coins) > TABLES_PER_STEP:
        return False
    number = len(boards.seasons_ended(tx, server_id)) + 1
    wallets = ledger.wallets_after(tx, server_id, last_person_id, jobs.ROWS_PER_STEP)
    boards.add_standings(tx, server_id, number, wallets)
    first = settings_of(unit, server_id).first_balance
    if amounts := {w.person_id: first - w.balance for w in wallets if w.balance != first}:
        # A movement for each step, so that the journal balances between them.
        movement = f"season:{server_id}:{number}:{last_person_id}"
        ledger.move(tx, server_id, movement, amounts, unit.now)
    if len(wallets) == jobs.ROWS_PER_STEP:
        jobs.save(tx, server_id, jobs.SEASON, wallets[-1].person_id)
        return False
    boards.add_season(tx, server_id, number, unit.now)
    jobs.save(tx, server_id, None)
    return True
