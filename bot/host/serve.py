"""Running the bot: take the lock, migrate, log in, and stop cleanly."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, aclosing, suppress
from typing import Any

from bot.ai import Planner
from bot.casino.dealer import Dealer
from bot.discord_ui import library_fixes
from bot.discord_ui.login import connect, log_in
from bot.errors import HostError, TokenRejected, as_invoked
from bot.host import heartbeat, upkeep
from bot.host.wiring import build_bot
from bot.pictures.process import DrawingProcess
from bot.round.phases import Outage
from bot.settings import Settings
from bot.store.engine.address import Address
from bot.store.engine.database import Database, Unavailable
from bot.store.upkeep import privacy_file

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    # Most of a click's CPU is sockets and the event loop, which this does in C.
    from uvloop import run as run_loop

__all__ = ["run_loop", "serve"]

log = logging.getLogger(__name__)

STANDBY_SECONDS = 0.5
LEAD_CHECK_SECONDS = 2
RETRY_SECONDS = 5
# Every confirmed change is committed already, so after this a hung connection can be left.
STOP_SECONDS = 4
# Discord gives up on a click after this long.
FREEZE_SECONDS = 3
# Collections stop the event loop. The young ones are kept short, and the long full one is rare.
_GARBAGE_THRESHOLDS = 500, 1, 500
# Set by Heroku and Dokku, Railway, Render and Fly, whose disks don't outlast a deploy.
_SIGNS_OF_A_FLEETING_DISK = ("DYNO", "RAILWAY_ENVIRONMENT", "RENDER", "FLY_APP_NAME")


async def serve(address: Address, token: str, settings: Settings) -> None:
    if address.file and any(name in os.environ for name in _SIGNS_OF_A_FLEETING_DISK):
        warning = (
            "This host wipes its disk, so SQLite and every coin in it won't last. "
            "Set DATABASE_URL to a PostgreSQL database, or to a file on a volume that is kept."
        )
        if "database_url" not in settings.model_fields_set and not address.file.exists():
            raise HostError(warning)
        log.warning(warning)
    leading = asyncio.create_task(_keep_leading(address, token, settings))
    loop = asyncio.get_running_loop()

    def stop() -> None:
        log.info("Stopping")
        leading.cancel()

    def on_signal(*_: object) -> None:
        _handle_signals(signal.SIG_IGN)
        # A thread keeps the time, as a hang may block the loop, or come after it has ended.
        last_resort = threading.Timer(STOP_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop)

    _handle_signals(on_signal)
    try:
        with suppress(asyncio.CancelledError):
            await leading
    except TokenRejected:
        # The prompt for another token comes next, and Ctrl+C must end that too.
        _handle_signals(signal.default_int_handler)
        raise
    log.info("Stopped")


def _handle_signals(handler: Callable[..., object] | signal.Handlers) -> None:
    # Unlike `loop.add_signal_handler`, this works on Windows too.
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, handler)


async def _keep_leading(address: Address, token: str, settings: Settings) -> None:
    has_reached_database = False
    while True:
        try:
            async with Database(address) as database:
                await database.refuse_shared_sessions()
                leads = await database.take_lead()
                has_reached_database = True
                if not leads:
                    await _stand_by(database)
                is_new = await upkeep.make_ready(database, settings.niuniu_backups)
                # After a kill it still says that the last process was connected.
                await database.write(heartbeat.forget)
                print(f"Database: {address} ({'new' if is_new else 'existing'})", flush=True)
                await _run_bot(database, token, settings)
                if not database.is_displaced:
                    return
            log.warning("Another process took over, or the ledger's -wal was deleted")
        except Unavailable as error:
            # A restart of PostgreSQL is just when a standby gets its turn, and must not end it.
            if address.file or not has_reached_database:
                raise
            log.warning("The database is unavailable, so trying again: %s", error)
            await asyncio.sleep(RETRY_SECONDS)


async def _stand_by(database: Database) -> None:
    log.info(
        "Another niuniu is running on %s. Waiting to take over when it stops", database.address
    )
    while True:
        await asyncio.sleep(STANDBY_SECONDS)
        with suppress(Unavailable):
            if await database.take_lead():
                log.info("Taking over")
                return


async def _run_bot(database: Database, token: str, settings: Settings) -> None:
    library_fixes.apply()
    planner, drawing = Planner(settings.plan_folder), DrawingProcess()
    has_pictures = settings.niuniu_pictures
    bot = build_bot(database, settings.timers, planner, drawing.draw, has_pictures=has_pictures)
    async with AsyncExitStack() as stack, aclosing(drawing), bot:
        if has_pictures:
            await drawing.start()
        library_fixes.lighten(bot)
        await log_in(bot, token)
        print(f"Invite the bot to a server: {bot.invite_link}", flush=True)
        # What is loaded by now lives for good, and need not be searched for garbage again.
        gc.freeze()
        gc.set_threshold(*_GARBAGE_THRESHOLDS)
        # Or the thread that commits would wait up to 5 ms for its turn, before the disk and after.
        sys.setswitchinterval(0.0005)
        watches = _watch_lead(database), _watch_for_freezes(bot.services.dealer)
        beating = heartbeat.beat(
            database, lambda: bot.services.gateway.is_connected, planner.failures
        )
        hourly = upkeep.every_hour(database, settings.niuniu_backups)
        stack.push_async_callback(lambda: privacy_file.update(database, int(time.time())))
        await _first_of(connect(bot), *watches, beating, hourly)


async def _watch_lead(database: Database) -> None:
    while not database.is_displaced:
        await asyncio.sleep(LEAD_CHECK_SECONDS)
        await database.check_lead()
    if database.is_replaced:
        log.critical(
            "%s was deleted or replaced while the bot ran, so it stops. Put it back, or run: %s",
            database.address,
            as_invoked("niuniu restore FILE"),
        )
        # As if killed. Closing SQLite would write the log into a file that may be another's.
        os._exit(1)


async def _watch_for_freezes(dealer: Dealer) -> None:
    """By the wall clock, which also runs while a laptop sleeps."""
    async with asyncio.TaskGroup() as resumptions:
        while True:
            before = time.time()
            await asyncio.sleep(0.5)
            if (seconds := time.time() - before) > FREEZE_SECONDS:
                log.warning("The process stood still for %d s; open phases start again", seconds)
                dealer.note_outage(Outage.FREEZE)
                resumptions.create_task(dealer.resume(Outage.FREEZE))


async def _first_of(*jobs: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
