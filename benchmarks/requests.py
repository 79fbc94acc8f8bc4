"""The requests that a five-person round takes of Discord's 50 a second.

python -m benchmarks.requests
"""

import asyncio
from argparse import ArgumentParser, Namespace
from tempfile import TemporaryDirectory

from benchmarks.load.crowd import Crowd
from benchmarks.load.host import Host
from benchmarks.load.players import Party, Way

CLICKS_PER_ROUND = 14
# Longer than a round in which everybody times out.
LONGEST_ROUND_SECONDS = 120
FIRST_ROUND = "by DM, first ever round"
TITLES = {
    Way.DM: "by DM, channels known",
    Way.CHANNEL: "in the channel",
    Way.DM_AGAIN: "by Play again in the DMs",
}
TARGETS = {TITLES[Way.DM]: "7", TITLES[Way.CHANNEL]: "2"}


async def choose_the_channel(crowd: Crowd) -> None:
    players = crowd.players.values()
    for player in players:
        crowd.command(player, "me")
    if not await crowd.until(lambda: all(player.own for player in players), 30):
        raise RuntimeError("/niuniu me was not answered")
    for player in players:
        assert player.own
        _, in_the_channel = player.own.offers("dm")
        crowd.press(player, player.own, in_the_channel)
    await crowd.until_quiet(30)


async def play(crowd: Crowd, title: str, rounds_each: int) -> str:
    """Returns a line of the report."""
    crowd.discord.meter.take()
    crowd.rounds = 0
    crowd.allow_rounds(rounds_each)
    if not await crowd.until_quiet(rounds_each * LONGEST_ROUND_SECONDS):
        raise RuntimeError(f"The rounds {title} never ended. Refusals: {crowd.refusals}")
    traffic, rounds = crowd.discord.meter.take(), crowd.rounds
    kinds = ", ".join(f"{n / rounds:.2f} {kind}" for kind, n in traffic.counted.most_common())
    return (
        f"{title:<26}{rounds:>7}{traffic.counted.total() / rounds:>9.2f}"
        f"{TARGETS.get(title, '-'):>8}{traffic.exempt / rounds:>8.1f}"
        f"{traffic.uploaded_bytes / rounds / 1000:>8.0f}  {kinds}"
    )


async def measure(way: Way, options: Namespace) -> list[str]:
    crowd = Crowd([Party(way) for _ in range(options.tables)])
    rate = options.tables * CLICKS_PER_ROUND / options.round_seconds
    with TemporaryDirectory() as folder:
        host = Host(folder)
        async with host.running(crowd.discord), asyncio.TaskGroup() as tasks:
            if way is Way.CHANNEL:
                await choose_the_channel(crowd)
            clicking = tasks.create_task(crowd.click_at(rate))
            first = await play(crowd, FIRST_ROUND, 1)
            later = await play(crowd, TITLES[way], options.rounds)
            clicking.cancel()
        host.print_complaints()
    return [first, later] if way is Way.DM else [later]


async def measure_all(options: Namespace) -> None:
    # The bots are mostly idle, so each way gets its own and they run together.
    reports = await asyncio.gather(*(measure(way, options) for way in Way))
    print(f"{'per round':<26}{'rounds':>7}{'counted':>9}{'target':>8}{'exempt':>8}{'KB up':>8}")
    for report in reports:
        print(*report, sep="\n")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=3, help="at each table, after its first")
    parser.add_argument(
        "--round-seconds", type=float, default=28, help="quick players cause fewer edits"
    )
    asyncio.run(measure_all(parser.parse_args()))


if __name__ == "__main__":
    main()
