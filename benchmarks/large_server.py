"""Whether a season's end and a purge in a very large server hold up another server.

python -m benchmarks.large_server [--wallets 100000] [--url EMPTY_POSTGRES_DATABASE]

The other server writes 100 times a second throughout. Both are done as the running bot does them.
Every wallet needs resetting, and has two lines of journal to begin with.
"""

import asyncio
from argparse import ArgumentParser
from tempfile import TemporaryDirectory
from time import perf_counter

from sqlalchemy import insert

from benchmarks.writes import write_during
from bot.store import schema
from bot.store.coins import ledger
from bot.store.community import servers
from tests.store.room import MONDAY, SERVER, open_room


def add_wallets(tx, count: int) -> None:
    servers.ensure(tx, SERVER)
    for start in range(0, count, 1000):
        added = insert(schema.people).returning(schema.people.c.id)
        numbers = range(start + 1, min(start + 1000, count) + 1)
        ids = tx.scalars(added, [{"discord_id": number} for number in numbers]).all()
        empty = {"server_id": SERVER, "name": "Somebody", "balance": 0}
        tx.execute(insert(schema.wallets), [empty | {"person_id": id} for id in ids])
        for kind in ("first", "daily"):
            amounts = {id: id * 7919 % 49_999 for id in ids}
            ledger.move(tx, SERVER, f"{kind}:{start}", amounts, MONDAY)


async def measure(url: str, wallets: int) -> None:
    async with open_room(url) as room:
        await room.database.write(lambda tx: add_wallets(tx, wallets))
        await room.database.scrub()
        for name, job in {
            "nothing": lambda: asyncio.sleep(3),
            "season's end": lambda: room.end_season(1),
            "purge": room.purge,
        }.items():
            start = perf_counter()
            timings = await write_during(room, job())
            print(f"{name}, {perf_counter() - start:.0f} s: {timings}")
            if faults := await room.faults():
                raise RuntimeError(f"The audit found: {faults}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--wallets", type=int, default=100_000)
    parser.add_argument("--url", help="instead of a temporary SQLite file")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="niuniu-large-") as folder:
        asyncio.run(measure(options.url or f"{folder}/niuniu.db", options.wallets))


if __name__ == "__main__":
    main()
