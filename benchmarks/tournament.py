"""A tournament night in real time, on one core and a home uplink, under Discord's limits.

python -m benchmarks.tournament
"""

import asyncio
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic

import psutil

from benchmarks.load.guests import Guests
from benchmarks.load.host import Host, children_cpu_seconds, cpu_seconds, megabytes_with_children
from benchmarks.load.players import Party, Player, Way
from benchmarks.load.report import parse, quantile
from benchmarks.load.stopwatch import Stopwatch
from tests.stand_in.models import Json
from tests.stand_in.network import Network
from tests.stand_in.server import StandIn
from tests.stand_in.traffic import Traffic

# Half of the usual time, at the fast pace.
BIDDING_SECONDS = 13
ROUND_SECONDS = 20
# For the last picture, and any late deletion.
AFTERWARDS_SECONDS = 12


async def measure(options: Namespace) -> None:
    network = Network(tuple(each / 1000 for each in options.delay), options.megabits * 1e6)
    discord = StandIn(network=network, global_limit=True, route_limits=True, for_load=True)
    guests = Guests(discord, options.people, BIDDING_SECONDS, Random(options.seed))
    stopwatch = Stopwatch(None)
    discord.listeners.append(stopwatch)
    with TemporaryDirectory() as folder:
        host = Host(folder)
        if options.regulars:
            party = Party(Way.DM, size=0)
            await host.enrol(Player(each.account, party) for each in guests.by_id.values())
        async with discord, host.running(discord) as bot:
            _keep_to_one_core(bot)
            stopwatch.is_running = True
            late = await guests.gather(heats=options.heats, rounds=options.rounds)
            began_at, cpu = monotonic(), cpu_seconds(bot) + children_cpu_seconds(bot)
            heat_seconds = options.rounds * ROUND_SECONDS
            async with asyncio.timeout(3 * (options.heats + 2) * heat_seconds):
                await guests.play(late, (options.heats - 1) * heat_seconds)
            seconds, megabytes = guests.ended_at - began_at, megabytes_with_children(bot)
            cpu = cpu_seconds(bot) + children_cpu_seconds(bot) - cpu
            await asyncio.sleep(AFTERWARDS_SECONDS)
        host.print_complaints(discord)
        rounds, audit = host.rounds(), host.niuniu("audit")
    print(f"{len(rounds):,} rounds in {seconds / 60:.1f} minutes from Start to the champion")
    print(f"{cpu / seconds:.0%} of the core, and {megabytes:.0f} MB; {audit.stdout.strip()}")
    _spread("ms to answer a click", [1000 * each for each in stopwatch.seconds.values()])
    _report_people(guests, rounds)
    _report_traffic(guests, discord.meter.take(), seconds)


def _keep_to_one_core(bot: psutil.Process) -> None:
    """Its threads and its children too. This process takes the other cores."""
    first, *others = sorted(os.sched_getaffinity(0))
    for process in bot, *bot.children(recursive=True):
        for thread in process.threads():
            os.sched_setaffinity(thread.id, [first])
    os.sched_setaffinity(0, others or [first])


def _report_people(guests: Guests, rounds: list[Json]) -> None:
    seats = [(each["id"], seat) for each in rounds for seat in each["seats"] if seat["user"]]
    theirs = [(id, guests.by_id[int(seat["user"])], seat) for id, seat in seats]
    unseen = sum(id not in guest.hands for id, guest, _ in theirs)
    timeouts = sum(len(seat["timed_out"]) for _, guest, seat in theirs if not guest.is_gone)
    print(f"{len(seats):,} hands: {unseen} never shown, {timeouts} timeouts of those who stayed")
    everybody = guests.by_id.values()
    _spread("s from the deal to the cards", [s for g in everybody for s in g.hands.values()])
    _spread("s of waiting between heats", guests.waits)
    reveals = [guest.reveals.get(id, False) for id, guest, _ in theirs]
    hands = len(guests.hands_with_pictures) / len(seats)
    print(f"with a picture: {sum(reveals) / len(reveals):.1%} of reveals, {hands:.1%} of hands")
    print(f"{guests.mentions} mentions; messages that stay: {len(guests.public_messages)}")


def _report_traffic(guests: Guests, traffic: Traffic, seconds: float) -> None:
    print(f"429s: {traffic.statuses[429]}; DMs opened too fast: {guests.dms_opened_too_fast}")
    print(f"answers by status: {dict(sorted(traffic.statuses.items()))}")
    print(f"{traffic.wire_bytes * 8 / seconds / 1e6:.2f} Mbit/s on average")
    for kind, count in traffic.requests.most_common():
        print(f"  {kind:<36}{count:>8,}{traffic.body_bytes[kind] / 1e6:>8.1f} MB")


def _spread(what: str, values: Collection[float]) -> None:
    median, high, most = (quantile(values, share) for share in (0.5, 0.99, 1))
    print(f"{what}: median {median:.1f}, 99th percentile {high:.1f}, most {most:.1f}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--heats", type=int, default=5)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--megabits", type=float, default=5)
    parser.add_argument(
        "--delay", type=int, nargs=2, default=(0, 0), help="least and most ms for a request"
    )
    parser.add_argument("--regulars", action="store_true", help="nobody's DM has to be opened")
    parser.add_argument("--seed", type=int, default=1, help="for the players, not the cards")
    asyncio.run(measure(parse(parser, heats=2, rounds=2)))


if __name__ == "__main__":
    main()
