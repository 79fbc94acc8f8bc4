"""Kill the real process again and again while people play, and count what was lost.

python -m tests.process.kills --kills 200 --seed 1

The seed fixes how many requests each process lives for, and the players' dice. The cards and the
machine's timing differ from run to run.
"""

import argparse
import asyncio
import sys
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.process.crowd import RoundCrowd
from tests.process.host import Host
from tests.process.losses import count_losses
from tests.process.match_crowd import MatchCrowd
from tests.process.people import Server
from tests.process.tournament_crowd import TournamentCrowd
from tests.process.waiting import until
from tests.stand_in.reading import shows_bets_down
from tests.stand_in.server import StandIn

# Short, so that some kills meet a deadline.
PHASE_SECONDS = 2
# As at the fast pace.
HOLD_SECONDS = 1.5
LONGEST_LIFE_REQUESTS, MORE_FOR_A_TOURNAMENT = 150, 80
_OPEN_MATCHES = "tables WHERE policy = 'match' AND phase NOT IN ('finished', 'closed')"
_SCORE_CARD, _BETS_DOWN = "score card", "bets down"
_DRAWN, _CHAMPION = "tables drawn", "champion"
# The fast pace halves them, and whoever misses a round is out of that heat.
_TOURNAMENT_TIMERS = {"bid_seconds": 12, "multiplier_seconds": 12}
_NEWEST_MESSAGES = 50
# These stages are brief, so about every other kill waits a little for one of them.
_AIMS = (None, "reveal", _BETS_DOWN, None, _SCORE_CARD, None, "paused", _DRAWN, _SCORE_CARD)


async def play_through_kills(
    folder, kills, seed, *, tournaments_at_once=1, honours_nonce=True, report=lambda line: None
):
    async with (
        StandIn() as discord,
        Host(discord, folder, phase_seconds=PHASE_SECONDS, hold_seconds=HOLD_SECONDS) as host,
    ):
        discord.rest.honours_nonce = honours_nonce
        random, stages = Random(seed), Counter()
        life = LONGEST_LIFE_REQUESTS + MORE_FOR_A_TOURNAMENT * tournaments_at_once
        servers = [Server(discord, shard) for shard in range(discord.gateway.shard_count)]
        clubs = [Server(discord) for _ in range(tournaments_at_once)]
        crowds = (
            RoundCrowd(discord, Random(seed), servers),
            MatchCrowd(host, Random(seed), servers),
            TournamentCrowd(host, Random(seed), clubs),
        )
        bot = await host.start()
        for club in clubs:
            await club.set_timers(**_TOURNAMENT_TIMERS)
        playing = asyncio.gather(*(crowd.play() for crowd in crowds))
        try:
            await until(lambda: all(c.confirmed for c in crowds if c.people) or playing.done(), bot)
            for number, aim in zip(range(1, kills + 1), cycle(_AIMS)):
                stages.update(await _kill_some_time(bot, host, random, aim, life))
                confirmed = sum(len(crowd.confirmed) for crowd in crowds)
                report(f"kill {number}: {confirmed:,} choices confirmed so far")
                bot = host.launch()
            await bot.says("Connected")
            await _finish_every_table(bot, host, crowds, servers + clubs)
            assert not playing.done(), playing.exception()
        finally:
            playing.cancel()
            await asyncio.gather(playing, return_exceptions=True)
        return await count_losses(host, *crowds, kills, stages)


async def _kill_some_time(bot, host, random, aim, life):
    """Returns the stages that tables were at.

    Counting requests, not seconds, gives a slow machine as much play between kills.
    """
    requests = host.discord.requests
    latest = len(requests) + life
    earliest = len(requests) + random.randint(1, life // (2 if aim else 1))
    owed_before = _champions_owed(host)

    def is_time():
        # It comes only once in a tournament, so it is never passed over.
        if _champions_owed(host) - owed_before:
            return True
        if len(requests) < earliest:
            return False
        return not aim or len(requests) >= latest or aim in _stages(host)

    await until(lambda: not bot.is_running or is_time(), bot)
    await asyncio.sleep(random.uniform(0, 0.05))
    assert bot.is_running, bot
    stages = _stages(host)
    bot.kill()
    return stages


def _stages(host):
    """A finished match is at its score card while any of its messages is owed."""
    owed = {subject for (subject,) in host.peek("SELECT subject FROM messages")}
    finished = host.peek("SELECT id FROM tables WHERE phase = 'finished' AND heat IS NULL")
    stages = {phase for (phase,) in host.peek(f"SELECT phase FROM {_OPEN_MATCHES}")}
    # A private message stays as a kill left it, so it says nothing of the present.
    newest = islice(reversed(host.discord.state.messages.values()), _NEWEST_MESSAGES)
    if any(shows_bets_down(each) for each in newest if not (each.is_private or each.is_deleted)):
        stages.add(_BETS_DOWN)
    if host.peek("SELECT 1 FROM tables WHERE heat AND phase = 'lobby'"):
        stages.add(_DRAWN)
    if host.peek("SELECT 1 FROM tables WHERE heat AND phase IN ('playing', 'reveal')"):
        stages.add("heat or final")
    if _champions_owed(host):
        stages.add(_CHAMPION)
    is_any_owed = any(f"match:{id}" in owed for (id,) in finished)
    return stages | {_SCORE_CARD} if is_any_owed else stages


def _champions_owed(host):
    ended = "SELECT 'tournament:' || id FROM tournaments WHERE ending IS NOT NULL"
    return set(host.peek(f"SELECT subject FROM messages WHERE subject IN ({ended})"))


async def _finish_every_table(bot, host, crowds, servers):
    for crowd in crowds:
        crowd.opens_tables = False
    await until(lambda: not any(crowd.tables_asked_for for crowd in crowds), bot)

    async def are_matches_over():
        matches = host.peek(f"SELECT id, server_id, phase FROM {_OPEN_MATCHES}")
        for id, server_id, phase in matches:
            # A pause lasts ten minutes if its players have left or timed out.
            if phase == "paused":
                server = next(each for each in servers if each.id == server_id)
                await server.owner.slash("niuniu-admin close", match=id)
        return not matches

    async def are_tournaments_over():
        nights = host.peek(
            "SELECT id, server_id, heat, stage FROM tournaments WHERE ending IS NULL"
        )
        for id, server_id, heat, stage in nights:
            # With one heat finished, it has a champion.
            if heat > (stage == "playing"):
                await crowds[-1].end(id, next(each for each in servers if each.id == server_id))
        return not nights

    await until(are_tournaments_over, bot)
    await until(are_matches_over, bot)
    for rows in ("seats WHERE net IS NULL", "messages"):
        await host.runs_out_of(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tournaments", type=int, default=3, help="how many are held at once")
    parser.add_argument("--ignore-nonce", action="store_true", help="as after a long outage")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="niuniu-kills-") as folder:
        run = play_through_kills(
            Path(folder),
            options.kills,
            options.seed,
            tournaments_at_once=options.tournaments,
            honours_nonce=not options.ignore_nonce,
            report=lambda line: print(line, file=sys.stderr),
        )
        totals = asyncio.run(run)
    print(totals)
    sys.exit(0 if totals.is_clean else 1)


if __name__ == "__main__":
    main()
