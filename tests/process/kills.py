"""Kill the real process again and again while people play, and count what was lost.

python -m tests.process.kills --kills 200 --seed 1

The seed fixes how many requests each process lives for, and the players' dice. The cards and the
machine's timing differ from run to run.
"""

import argparse
import asyncio
import sys
from collections import defaultdict
from dataclasses import dataclass, fields
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.rules.cards import from_codes, to_symbols
from tests.process.crowd import Crowd
from tests.process.host import Host
from tests.process.waiting import until
from tests.stand_in.reading import is_revealed, round_of
from tests.stand_in.server import StandIn

# Short, so that some kills meet a deadline.
PHASE_SECONDS = 2
LONGEST_LIFE_REQUESTS = 100


@dataclass
class Totals:
    kills: int
    rounds_finished: int
    choices_confirmed: int
    choices_lost: int
    hands_seen: int
    hands_changed: int
    results_undelivered: int
    repeated_messages: int
    complaints: list[str]
    audit: str

    @property
    def is_clean(self):
        harm = self.choices_lost + self.hands_changed + self.results_undelivered
        return not harm and not self.complaints and self.audit.startswith("The audit is clean")

    def __str__(self):
        names = [each.name for each in fields(self)]
        return "\n".join(f"{name.replace('_', ' ')}: {getattr(self, name)}" for name in names)


async def play_through_kills(folder, kills, seed, *, honours_nonce=True, report=lambda line: None):
    async with (
        StandIn() as discord,
        Host(discord, folder, phase_seconds=PHASE_SECONDS) as host,
    ):
        discord.rest.honours_nonce = honours_nonce
        random, crowd = Random(seed), Crowd(discord, Random(seed))
        playing = asyncio.create_task(crowd.play())
        try:
            bot = await host.start()
            await until(lambda: crowd.confirmed or playing.done(), bot)
            for number in range(1, kills + 1):
                await _kill_some_time(bot, discord, random)
                report(f"kill {number}: {len(crowd.confirmed):,} choices confirmed so far")
                bot = host.launch()
            await bot.says("Connected")
            crowd.opens_tables = False
            await until(lambda: not crowd.tables_asked_for, bot)
            await host.runs_out_of("seats WHERE net IS NULL")
            await host.runs_out_of("messages")
            assert not playing.done(), playing.exception()
        finally:
            playing.cancel()
        return _count(kills, crowd, host, *await host.books())


async def _kill_some_time(bot, discord, random):
    """Counting requests, not seconds, gives a slow machine as much play between kills."""
    last_request = len(discord.requests) + random.randint(1, LONGEST_LIFE_REQUESTS)
    await until(lambda: len(discord.requests) >= last_request or not bot.is_running, bot)
    await asyncio.sleep(random.uniform(0, 0.05))
    assert bot.is_running, bot
    bot.kill()


def _count(kills, crowd, host, audit, rounds):
    seats = {
        (id, int(seat["user"])): seat
        for id, record in rounds.items()
        for seat in record["seats"]
        if seat["user"]
    }
    copies = _copies(crowd)
    owed = [(id, None) for id in rounds]
    owed += [(id, user) for id, user in seats if rounds[id]["banker"] is not None]
    return Totals(
        kills=kills,
        rounds_finished=len(rounds),
        choices_confirmed=len(crowd.confirmed),
        choices_lost=sum(
            not _was_played(seats.get((id, user)), kind, value)
            for id, user, kind, value in crowd.confirmed
        ),
        hands_seen=len(crowd.cards_seen),
        hands_changed=sum(
            not _was_dealt(seats.get((id, user)), cards) for id, user, cards in crowd.cards_seen
        ),
        results_undelivered=sum(not any(map(is_revealed, copies[each])) for each in owed),
        repeated_messages=sum(max(len(copies[each]) - 1, 0) for each in owed),
        complaints=host.complaints(),
        audit=audit,
    )


def _copies(crowd):
    """Messages by round and reader, who is None for a table."""
    copies = defaultdict(list)
    for server in crowd.servers:
        for table in server.tables:
            copies[round_of(table), None].append(table)
    for person in crowd.people:
        for dm in person.dms:
            copies[round_of(dm), person.id].append(dm)
    return copies


def _was_played(seat, kind, value):
    return bool(seat) and seat[kind] == value and kind not in seat["timed_out"]


def _was_dealt(seat, cards_seen):
    return bool(seat) and to_symbols(from_codes(seat["cards"])[:-1]) == cards_seen


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--ignore-nonce", action="store_true", help="as after a long outage")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="niuniu-kills-") as folder:
        run = play_through_kills(
            Path(folder),
            options.kills,
            options.seed,
            honours_nonce=not options.ignore_nonce,
            report=lambda line: print(line, file=sys.stderr),
        )
        totals = asyncio.run(run)
    print(totals)
    sys.exit(0 if totals.is_clean else 1)


if __name__ == "__main__":
    main()
