"""The bot's memory with 1,000 tables in play. Each further part asked for gets a new process.

python -m benchmarks.memory
python -m benchmarks.memory --seconds 0 --rounds 20000

Memory is that of the bot's process and its children together.
"""

import asyncio
from argparse import ArgumentParser, Namespace
from itertools import cycle, islice
from math import inf
from statistics import linear_regression
from tempfile import TemporaryDirectory
from time import monotonic, process_time

import psutil

from benchmarks.load.crowd import Crowd
from benchmarks.load.host import Host, cpu_seconds, megabytes_with_children, resident_megabytes
from benchmarks.load.players import CLICKS_PER_PERSON_SECOND, Party, Way
from benchmarks.load.report import parse

LONGEST_PHASE_SECONDS = 120
SAMPLES = 20
# Five DMs for each of 1,000 tables would take most of the longest phase to send.
WAYS_AT_OPEN_TABLES = (Way.DM, Way.CHANNEL, Way.CHANNEL, Way.CHANNEL)
# Mostly one-click rounds, for speed, with every mode and way of playing among them.
MIX = (
    *[(Way.CHANNEL, 1, "all_vs_all")] * 12,
    (Way.CHANNEL, 3, "all_vs_all"),
    (Way.CHANNEL, 2, "three_face"),
    (Way.CHANNEL, 5, "banker"),
    (Way.DM, 1, "three_face"),
    (Way.DM, 5, "banker"),
    (Way.DM_AGAIN, 1, "banker"),
)
MATCHES = (
    *[(Way.CHANNEL, 1, "all_vs_all")] * 4,
    (Way.DM, 2, "all_vs_all"),
    (Way.DM, 10, "banker"),
)
COPIES_OF_THE_MIX = 3


async def in_play(options: Namespace, folder: str) -> None:
    """Everybody asks for DMs and pictures, which the bot may leave out."""
    crowd, host = Crowd([Party(Way.DM) for _ in range(options.tables)]), Host(folder)
    await host.enrol(crowd.players.values())
    async with crowd.discord, host.running(crowd.discord) as bot, asyncio.TaskGroup() as tasks:
        servers = len(crowd.discord.state.guilds)
        print(f"idle, in {servers} servers: {megabytes_with_children(bot):.0f} MB")
        clicking = tasks.create_task(crowd.click_at(len(crowd.players) * CLICKS_PER_PERSON_SECOND))
        crowd.allow_rounds(inf)
        bot_before, own_before = cpu_seconds(bot), process_time()
        peak, most_open, ends_at = 0.0, 0, monotonic() + options.seconds
        while monotonic() < ends_at:
            await asyncio.sleep(0.25)
            peak = max(peak, megabytes_with_children(bot))
            most_open = max(most_open, sum(party.is_playing for party in crowd.parties))
        clicking.cancel()
        bot_cpu = (cpu_seconds(bot) - bot_before) / options.seconds
        own_cpu = (process_time() - own_before) / options.seconds
    host.print_complaints(crowd.discord)
    print(
        f"{crowd.rounds:,} rounds in {options.seconds:g} s, at up to {most_open:,} tables at once"
    )
    late, refused = crowd.late_answers, crowd.refusals.total()
    print(f"{late:,} clicks were answered too late or never, and {refused:,} were refused")
    print(f"of a core, the bot used {bot_cpu:.0%} and the stand-in {own_cpu:.0%}")
    if late > options.tables:
        print("The bot could not keep up, so this is its memory while it drops clicks.")
    print(f"memory at its peak: {peak:.0f} MB")


async def waiting_tables(options: Namespace, folder: str) -> None:
    """Everybody bids and then waits, so the bot holds a message and a token for each of them."""
    crowd = Crowd([Party(way) for way in islice(cycle(WAYS_AT_OPEN_TABLES), options.tables)])
    crowd.withheld = "multiplier"
    phases = ("LOBBY", "BID", "MULTIPLIER")
    host = Host(folder, **{f"NIUNIU_{each}_SECONDS": str(LONGEST_PHASE_SECONDS) for each in phases})
    await host.enrol(crowd.players.values())

    def tables_offering(verb: str) -> int:
        return sum(bool(party.table and party.table.offers(verb)) for party in crowd.parties)

    async with crowd.discord, host.running(crowd.discord) as bot, asyncio.TaskGroup() as tasks:
        clicking = tasks.create_task(crowd.click_at(options.open_rate))
        crowd.allow_rounds(1)
        peak = 0.0
        while tables_offering("multiplier") < options.tables and not crowd.rounds:
            await asyncio.sleep(0.5)
            peak = max(peak, megabytes_with_children(bot))
        now = megabytes_with_children(bot)
        print(
            f"{tables_offering('cards'):,} five-person tables open and dealt: {now:.0f} MB, "
            f"at most {max(peak, now):.0f} MB on the way"
        )
        clicking.cancel()
    host.print_complaints(crowd.discord)


async def many_rounds(options: Namespace, folder: str) -> None:
    # At a base of 1 nobody goes broke.
    parties = [Party(*kind, base=1) for kind in MIX * COPIES_OF_THE_MIX]
    parties += [Party(*kind, base=1, match_rounds=10) for kind in MATCHES * COPIES_OF_THE_MIX]
    crowd = Crowd(parties)
    host = Host(folder)
    await host.enrol(crowd.players.values())
    samples: list[tuple[int, float]] = []
    async with crowd.discord, host.running(crowd.discord) as bot, asyncio.TaskGroup() as tasks:
        print(f"\n{'rounds':>7}{'seconds':>9}{'bot MB':>8}{'stand-in MB':>13}{'KB up a round':>15}")
        clicking = tasks.create_task(crowd.click_at(options.rate))
        crowd.allow_rounds(inf)
        start = monotonic()
        for step in range(1, SAMPLES + 1):
            before = crowd.rounds
            await play_until(crowd, max(options.rounds * step // SAMPLES, before + 1))
            samples.append((crowd.rounds, megabytes_with_children(bot)))
            uploaded = crowd.discord.meter.take().body_bytes.total() / (crowd.rounds - before)
            print(
                f"{crowd.rounds:>7}{monotonic() - start:>9.0f}{samples[-1][1]:>8.1f}"
                f"{resident_megabytes(psutil.Process()):>13.1f}{uploaded / 1000:>15.0f}",
                flush=True,
            )
        clicking.cancel()
    host.print_complaints(crowd.discord)
    # The first half fills the caches.
    rounds, megabytes = zip(*samples[SAMPLES // 2 :], strict=True)
    growth = linear_regression(rounds, megabytes).slope * 1000
    print(f"growth in the second half: {growth:+.2f} MB per 1,000 rounds")


async def play_until(crowd: Crowd, rounds: int) -> None:
    if not await crowd.until(lambda: crowd.rounds >= rounds, 600):
        raise RuntimeError(f"Play stalled at {crowd.rounds} rounds. Refusals: {crowd.refusals}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=90, help="of play; 0 skips this part")
    parser.add_argument("--waiting", action="store_true", help="also, tables dealt and waiting")
    parser.add_argument("--rounds", type=int, default=0, help="also, growth over so many rounds")
    parser.add_argument("--open-rate", type=float, default=150, help="clicks a second, to open")
    parser.add_argument("--rate", type=float, default=90, help="clicks a second, for the rounds")
    options = parse(parser, seconds=40)
    for is_wanted, part in (
        (options.seconds, in_play),
        (options.waiting, waiting_tables),
        (options.rounds, many_rounds),
    ):
        if is_wanted:
            with TemporaryDirectory() as folder:
                asyncio.run(part(options, folder))


if __name__ == "__main__":
    main()
