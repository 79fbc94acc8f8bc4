"""Things that happen in a server, each in one call."""

import csv
import re
from contextlib import contextmanager
from io import StringIO

from bot.casino.people.admission import Visitor
from bot.casino.servers import admin
from bot.casino.servers.admin import Adjustment, Admin
from bot.round.phases import Timers
from tests.driver import Player

DAY = 24 * 60 * 60
# The simulated clock creeps on a little with each action.
MOMENT = 5


def now(club):
    return int(club.env.now().timestamp())


async def skip(club, seconds):
    """Jump ahead, without living through every hour's housekeeping on the way."""
    club.env.backend.advance_clock(seconds - 1)
    await club.wait(1)


def names_time(text, at):
    return any(abs(int(shown) - at) < MOMENT for shown in re.findall(r"<t:(\d+):", text))


def everything(club):
    tables = club.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: club.query(f"SELECT * FROM {name}") for (name,) in tables}


@contextmanager
def nothing_changes(club):
    before = everything(club)
    yield
    assert everything(club) == before


def is_refusal(message, words):
    return message.is_private and words in message.text


async def configure(boss, **options):
    return await boss.slash("niuniu-admin settings", **options)


async def grant(boss, member, amount, reason="a prize"):
    return await boss.slash("niuniu-admin grant", member=member, amount=amount, reason=reason)


async def take(boss, member, amount, reason="a fine"):
    return await boss.slash("niuniu-admin take", member=member, amount=amount, reason=reason)


async def end_season(boss):
    """Returns the announcement."""
    return await boss.press(await boss.slash("niuniu-admin season"), "End the season")


async def delete_data(player):
    """Returns the refusal, or else the panel."""
    panel = await player.slash("niuniu me")
    await player.press(panel, "Delete my data")
    return await player.press(panel, "Delete for good") or panel


async def quick_round(player, **options):
    """All-vs-all has no choices, so no time passes."""
    return await player.club.deal(player, mode="all_vs_all", **options)


async def quick_match(*players, rounds=2, played=None, **options):
    """All-vs-all, to its score card, or else to the reveal of round `played`."""
    table = await players[0].match(rounds=rounds, mode="all_vs_all", **options)
    for player in players[1:]:
        await player.press(table, "Join")
    await players[0].press(table, "Deal")
    club = players[0].club
    if reveals := rounds if played is None else played - 1:
        # Deadlines are whole seconds, and this lands well clear of one.
        await club.wait(-club.env.now().timestamp() % 1 + 0.5)
    for _ in range(reveals):
        await club.wait(Timers().pause_seconds)
    return table


async def play_for_nothing(boss, *players):
    """A round each, so that they have played this season, and an admin undoes its result."""
    for player in players:
        before = player.balance or 100_000
        await quick_round(player)
        change = before - player.balance
        await (grant if change > 0 else take)(boss, player, abs(change))


async def crowd(club, boss, names):
    """Members with wallets, the richest first. One commit is far quicker than a command each."""
    players = [club.player(name) for name in names]

    def grant_all(unit):
        for place, (player, name) in enumerate(zip(players, names, strict=True)):
            gift = Adjustment(Visitor(player.id, name), len(names) - place, "welcome", player.id)
            admin.grant(unit, Admin(boss.id, club.server.id), gift)

    await club.env.bot.services.dealer.write(grant_all)
    return players


def also_in(club, player, nick=None):
    return Player(club, club.server.add_member(player.member.user, nick=nick))


def leave(player):
    player.club.server.remove_member(player.member)


def sheet(file):
    return list(csv.DictReader(StringIO(file.decode("utf-8-sig"), newline="")))
