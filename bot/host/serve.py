"""Running the bot: take the lock, migrate, log in, and stop cleanly."""

import asyncio
import gc
import logging
import os
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from bot.discord_ui.client import NiuNiuBot
from bot.discord_ui.login import connect, log_in
from bot.store.address import Address
from bot.store.database import Database, Unavailable
from bot.store.migrate import migrate
from bot.table.terms import Timers

log = logging.getLogger(__name__)

STANDBY_SECONDS = 0.5
LEAD_CHECK_SECONDS = 2
STOP_SECONDS = 4
# Set by Heroku and Dokku, Railway, Render and Fly, whose disks don't outlast a deploy.
_SIGNS_OF_A_FLEETING_DISK = ("DYNO", "RAILWAY_ENVIRONMENT", "RENDER", "FLY_APP_NAME")


async def serve(address: Address, token: str, timers: Timers) -> None:
    if address.file and any(name in os.environ for name in _SIGNS_OF_A_FLEETING_DISK):
        log.warning(
            "This host wipes its disk, so SQLite and every coin in it won't last. "
            "Set DATABASE_URL to a PostgreSQL database."
        )
    leading = asyncio.create_task(_keep_leading(address, token, timers))
    loop = asyncio.get_running_loop()

    def stop() -> None:
        if not leading.cancelling():
            log.info("Stopping")
            leading.cancel()
            # Every confirmed change is committed already, so a hung connection can be left.
            loop.call_later(STOP_SECONDS, os._exit, 0)

    # Unlike `loop.add_signal_handler`, this works on Windows too.
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, lambda *_: loop.call_soon_threadsafe(stop))
    with suppress(asyncio.CancelledError):
        await leading


async def _keep_leading(address: Address, token: str, timers: Timers) -> None:
    while True:
        async with Database(address) as database:
            await _wait_for_lead(database)
            is_new = await migrate(database)
            print(f"Database: {address} ({'new' if is_new else 'existing'})", flush=True)
            await _run_bot(database, token, timers)
            if not database.is_displaced:
                return
        log.warning("Another process took over while the database was out of reach")


async def _wait_for_lead(database: Database) -> None:
    if await database.take_lead():
        return
    log.info(
        "Another niuniu is running on %s. Waiting to take over when it stops", database.address
    )
    while True:
        await asyncio.sleep(STANDBY_SECONDS)
        with suppress(Unavailable):
            if await database.take_lead():
                log.info("Taking over")
                return


async def _run_bot(database: Database, token: str, timers: Timers) -> None:
    async with NiuNiuBot(database, timers) as bot:
        await log_in(bot, token)
        print(f"Invite the bot to a server: {bot.invite_link}", flush=True)
        # What is loaded by now lives for good, and need not be searched for garbage again.
        gc.freeze()
        await _first_of(connect(bot), _watch_lead(database))


async def _watch_lead(database: Database) -> None:
    while not database.is_displaced:
        await asyncio.sleep(LEAD_CHECK_SECONDS)
        await database.check_lead()


async def _first_of(*jobs: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
