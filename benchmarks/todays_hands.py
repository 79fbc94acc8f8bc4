"""Whether opening Today's hands costs more than `/balance`, in a very large server.

python -m benchmarks.todays_hands [--wallets 100000] [--url EMPTY_POSTGRES_DATABASE]

Each is the handler's work through the real dealer, with its screen, without Discord. They are timed
in turn, so that a busy machine slows all alike. Everybody with a wallet has finished today's set,
and the regular has finished every one for a year. The rank in `/balance` is in the middle.
"""

import asyncio
import json
from argparse import ArgumentParser
from collections import Counter, defaultdict
from itertools import cycle, product
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from sqlalchemy import insert, select

from benchmarks.large_server import add_wallets
from bot.casino.coins import rankings
from bot.casino.learning import todays_hands
from bot.casino.people.admission import Visitor
from bot.discord_ui.screens.leaderboard import leaderboard_screen
from bot.discord_ui.screens.todays_hands import attempt_screen
from bot.locales.words import Words
from bot.pictures.draw import draw
from bot.store import schema
from bot.store.community import daily_sets
from bot.store.community.days import DAY_SECONDS
from tests.store.room import OTHER_SERVER, SERVER, member, open_room

REPEATS, STREAK = 101, 365
REGULAR, NEWCOMER = member(1), member(2)


def finish_for_everybody(tx) -> None:
    """Between them they give every possible set of answers."""
    daily, ids = daily_sets.latest(tx, SERVER), tx.scalars(select(schema.wallets.c.person_id)).all()
    answers = product(*(decision.values for _, decision in daily.questions))
    results = list(zip(ids, cycle([(each, daily.score(each)) for each in answers])))
    key = {"server_id": SERVER, "dealt_at": daily.dealt_at}
    rows = [
        key | score._asdict() | {"person_id": id, "answers": json.dumps(each)}
        for id, (each, score) in results
    ]
    tx.execute(insert(schema.daily_attempts), rows)
    daily_sets.save_scores(tx, daily, Counter(score for _, (_, score) in results))


async def measure(url: str, wallets: int) -> None:
    async with open_room(url) as room:
        await room.database.write(lambda tx: add_wallets(tx, wallets))
        for _ in range(STREAK):
            room.clock.advance(DAY_SECONDS)
            await room.play_hands(REGULAR)
        await room.database.write(finish_for_everybody)
        await room.database.scrub()
        if not room.database.address.file:
            # As PostgreSQL soon would by itself. Until then, it plans for tiny tables.
            await room.database.write(lambda tx: tx.exec_driver_sql("ANALYZE"))
        by_balance = "SELECT discord_id FROM wallets JOIN people ON id = person_id ORDER BY balance"
        [(middling,)] = await room.sql(f"{by_balance} LIMIT 1 OFFSET {wallets // 2}")

        async def balance():
            ranking = await room.read(rankings.ranking, SERVER, middling, rankings.BALANCES, 0)
            return leaderboard_screen(ranking, "Somebody", middling, middling, Words())

        async def hands(who, server=SERVER):
            attempt = await room.open_hands(who, server)
            score = attempt.score
            standing = score and await room.read(todays_hands.standing, attempt, score)
            return attempt_screen(attempt, standing, None, Words())

        async def with_picture():
            draw((await hands(NEWCOMER)).picture.subject)

        servers = iter(range(OTHER_SERVER, OTHER_SERVER + REPEATS))
        clicks = {
            "/balance": balance,
            "a question": lambda: hands(NEWCOMER),
            "a question, and drawing its cards": with_picture,
            "a result, on its first day": lambda: hands(Visitor(middling, "Somebody")),
            "a result, after a year's streak": lambda: hands(REGULAR),
            "the day's first, which deals": lambda: hands(NEWCOMER, next(servers)),
        }
        times = defaultdict(list)
        for _ in range(REPEATS):
            for name, click in clicks.items():
                start = perf_counter()
                await click()
                times[name].append((perf_counter() - start) * 1000)
    usual = median(next(iter(times.values())))
    for name, each in times.items():
        print(f"{name:36}{median(each):7.2f} ms{median(each) / usual:7.2f} ×")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--wallets", type=int, default=100_000)
    parser.add_argument("--url", help="instead of a temporary SQLite file")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="niuniu-hands-") as folder:
        asyncio.run(measure(options.url or f"{folder}/niuniu.db", options.wallets))


if __name__ == "__main__":
    main()
