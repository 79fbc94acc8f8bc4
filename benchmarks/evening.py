"""An evening of eight people in one match, in real time: taps, waiting, messages and requests.

python -m benchmarks.evening
"""

import asyncio
from argparse import ArgumentParser, Namespace
from collections import Counter
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.load.friends import Friends
from benchmarks.load.host import Host
from benchmarks.load.players import Party, Way
from benchmarks.load.report import parse
from tests.stand_in.models import Json
from tests.stand_in.server import StandIn
from tests.stand_in.traffic import Traffic

PEOPLE = 8
# Longer than a round in which everybody times out.
LONGEST_ROUND_SECONDS = 120
# For the last picture, and any late deletion.
AFTERWARDS_SECONDS = 12


async def measure(options: Namespace) -> None:
    by_dm = Party(Way.DM, PEOPLE - options.in_channel).players
    in_channel = Party(Way.CHANNEL, options.in_channel).players
    accounts = [each.account for each in by_dm + in_channel]
    discord = StandIn(global_limit=True, route_limits=True)
    away = range(options.away[0], options.away[1] + 1)
    friends = Friends(discord, accounts, away, Random(options.seed))
    with TemporaryDirectory() as folder:
        host = Host(folder)
        await host.enrol(in_channel)
        async with discord, host.running(discord):
            discord.meter.take()
            async with asyncio.timeout(options.rounds * LONGEST_ROUND_SECONDS):
                await friends.play(options.rounds)
            await asyncio.sleep(AFTERWARDS_SECONDS)
            traffic = discord.meter.take()
        host.print_complaints(discord)
        rounds = host.rounds()
    if len(rounds) != options.rounds:
        raise RuntimeError(f"The match ended after {len(rounds)} rounds.")
    report(friends, traffic, rounds)


def report(friends: Friends, traffic: Traffic, rounds: list[Json]) -> None:
    seats = [seat for round in rounds for seat in round["seats"] if seat["user"]]
    timeouts = sum(len(seat["timed_out"]) for seat in seats)
    print(f"{len(rounds)} rounds in {friends.seconds:.0f} s from the first deal")
    print(f"{len(seats)} hands dealt to people, and {timeouts} choices timed out")
    print(f"{friends.taps.total()} taps: {_listed(friends.taps)}")
    idle = friends.seconds_with_nobody_choosing / friends.seconds
    print(f"nobody was choosing for {idle:.1%} of the time, with the wait for whoever was away")
    print(f"\n{'a round':<40}{'requests':>9}{'counted':>9}")
    for kind, count in traffic.requests.most_common():
        print(f"  {kind:<38}{count / len(rounds):>9.2f}{traffic.counted[kind] / len(rounds):>9.2f}")
    kilobytes = traffic.body_bytes.total() / len(rounds) / 1000
    print(f"  {traffic.requests.total() / len(rounds):.1f} in all, with {kilobytes:.0f} KB")
    if errors := {status: count for status, count in traffic.statuses.items() if status >= 400}:
        print(f"  errors in all, by status: {errors}")

    print(f"\ntaps a person a round: {friends.taps.total() / len(seats):.2f}")
    print(f"time outside choosing: {friends.seconds_with_no_choice_open / friends.seconds:.1%}")
    print(f"messages left in the channel: {len(friends.public_messages)}")
    print(f"counted requests a round: {traffic.counted.total() / len(rounds):.2f}")


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.most_common())


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument(
        "--in-channel",
        type=int,
        choices=range(PEOPLE + 1),
        default=0,
        help="how many play in the channel, and not by DM",
    )
    parser.add_argument(
        "--away",
        type=int,
        nargs=2,
        default=(8, 11),
        metavar=("FIRST", "LAST"),
        help="the rounds that one person misses; they press Join in the last",
    )
    parser.add_argument("--seed", type=int, default=1, help="for the players, not the cards")
    options = parse(parser, rounds=4, away=(2, 3))
    if not options.away[0] < options.away[1] < options.rounds:
        parser.error("--away needs two different rounds, in order, before the last")
    asyncio.run(measure(options))


if __name__ == "__main__":
    main()
