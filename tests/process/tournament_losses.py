"""A run's tournaments, scored again from their rounds and held against what Discord was shown."""

import re
from collections import defaultdict

from bot.rules import chain
from tests.process.tournament_crowd import HEATS, ROUNDS, is_card, tournament_of
from tests.simulation.tournaments import fold
from tests.stand_in import wording

MOST_THAT_STAY = 3
_PERSON = "JOIN people ON people.id = person_id WHERE tournament_id = :id"


async def tournament_faults(host, crowd, night, rounds_of):
    """`night` is its row, and `rounds_of` has each match's records."""
    tables = await host.query(
        "SELECT * FROM tables WHERE tournament_id = :id ORDER BY id", id=night.id
    )
    seats, competitors = [
        await host.query(f"SELECT {table}.*, discord_id FROM {table} {_PERSON}", id=night.id)
        for table in ("heat_seats", "competitors")
    ]
    left = {user for id, user in crowd.left if id == night.id}
    joined = {user for id, user in crowd.joined if id == night.id}
    posts = [each for each in crowd.posts(night.channel_id) if tournament_of(each) == night.id]
    faults = [*faults_in_ledger(night, tables, seats, competitors, rounds_of, left)]
    if joined - left - {each.discord_id for each in competitors}:
        faults.append("a confirmed Join was lost")
    champions = {each.name for each in competitors if each.rank == 1}
    if crowd.champions_named[night.id] != champions:
        faults.append(f"{crowd.champions_named[night.id]} were named champion, not {champions}")
    cards = [each for each in posts if is_card(each)]
    are_repeats_dropped = host.discord.rest.honours_nonce
    if are_repeats_dropped and (len(cards) > 1 or len(posts) > MOST_THAT_STAY):
        faults.append(f"it left {posts}")
    if not any(_shows_the_end(card, champions) for card in cards):
        faults.append(f"its card never showed the end: {cards}")
    dms = (dm for person in crowd.people for dm in host.discord.messages(person.dm_channel))
    theirs = (each for each in dms if tournament_of(each) == night.id)
    faults += [f"a DM was left at {dm}" for dm in theirs if not _shows_the_end(dm, champions)]
    return [f"tournament {night.id}: {fault}" for fault in faults]


def _shows_the_end(message, champions):
    is_open = message.offers("tournament-more")
    return not is_open and set(re.findall(wording.CHAMPION, message.text)) == champions


def faults_in_ledger(night, tables, seats, competitors, rounds_of, left):
    seed, places, counted = bytes.fromhex(night.seed), defaultdict(dict), HEATS
    if {(each.heat, each.id) for each in tables} != {(s.heat, s.table_id) for s in seats}:
        yield "its tables are not those that were drawn"
        return
    if {each.heat for each in tables} != set(range(1, night.heat + 1)):
        yield "a heat was skipped"
    for table in tables:
        records, its_seats = rounds_of[table.id], [s for s in seats if s.table_id == table.id]
        index = [each.id for each in tables if each.heat == table.heat].index(table.id)
        last_seed = fold.digest(seed, "table", table.heat, index)
        seeds = [chain.seed_of_round(last_seed, n + 1).hex() for n in range(len(records))]
        if [each["seed"] for each in records] != seeds:
            yield f"match {table.id} skipped or repeated a deal"
        earned = _places(table, records, its_seats, left)
        places[table.heat] |= earned
        if not its_seats[0].is_finished and (night.ending, night.heat) == ("organiser", table.heat):
            counted = min(table.heat - 1, HEATS)
        elif not all(each.is_finished for each in its_seats):
            yield f"match {table.id} was left uncounted"
        elif earned != {s.person_id: (s.place, s.total) for s in its_seats if s.place}:
            yield f"match {table.id} was counted wrongly"
    ranking = fold.standings(seed, [places[heat] for heat in places if heat <= counted])
    if night.ending == "final":
        finalists = [each.person_id for each in seats if each.heat > HEATS]
        ranking = fold.after_the_final(ranking, finalists, places[HEATS + 1])
    ranked = sorted((c.rank, c.person_id, c.points, c.total) for c in competitors if c.rank)
    if ranked != [(rank, *row) for rank, row in enumerate(ranking, 1)]:
        yield "its ranks do not follow from its rounds"


def _places(table, records, seats, left):
    """Of those who played its last round. Only the ledger knows if a Leave came in time."""
    is_final = table.heat > HEATS
    if len(records) != ROUNDS * (2 if is_final else 1):
        return {}
    people = {str(s.discord_id): s.person_id for s in seats if s.place or s.discord_id not in left}
    last, stayed = records[-1], {}
    for position, seat in enumerate(last["seats"]):
        has_missed = len(seat["timed_out"]) == (1 if position == last["banker"] else 2)
        if seat["user"] in people and (is_final or not has_missed):
            stayed[people[seat["user"]]] = position
    return fold.places([each["net"] for each in records], stayed)
