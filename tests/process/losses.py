"""What people were told during a run of kills, held against the ledger at its end."""

from collections import Counter, defaultdict
from dataclasses import dataclass, fields

from bot.rules.cards import from_codes, to_symbols
from tests.process.match_crowd import JOIN
from tests.process.tournament_losses import tournament_faults
from tests.stand_in.reading import is_revealed, match_of, round_of, shows_final_scores


@dataclass
class Totals:
    kills: int
    kills_by_stage: dict[str, int]
    rounds_finished: int
    of_those_in_matches: int
    matches_finished: dict[str, int]
    tournaments_ended: dict[str, int]
    heats_and_finals: int
    their_tables: int
    champions: int
    tournament_faults: list[str]
    choices_confirmed: int
    choices_lost: int
    joins_and_leaves_confirmed: int
    joins_and_leaves_lost: int
    hands_seen: int
    hands_changed: int
    matches_with_a_round_skipped_or_repeated: int
    results_undelivered: int
    score_cards_repeated: int
    """Only counted while Discord drops repeats, when there must be none."""
    repeated_messages: int
    complaints: list[str]
    audit: str

    @property
    def is_clean(self):
        harm = (
            self.tournament_faults,
            self.choices_lost,
            self.joins_and_leaves_lost,
            self.hands_changed,
            self.matches_with_a_round_skipped_or_repeated,
            self.results_undelivered,
            self.score_cards_repeated,
            self.complaints,
        )
        return not any(harm) and self.audit.startswith("The audit is clean")

    def __str__(self):
        names = [each.name for each in fields(self)]
        return "\n".join(f"{name.replace('_', ' ')}: {getattr(self, name)}" for name in names)


async def count_losses(host, round_crowd, match_crowd, tournament_crowd, kills, stages):
    audit, rounds = await host.books()
    matches = await host.query("SELECT * FROM tables WHERE phase = 'finished' AND heat IS NULL")
    nights = await host.query("SELECT * FROM tournaments")
    rounds_of = defaultdict(list)
    for id in sorted(rounds):
        rounds_of[rounds[id]["match"]].append(rounds[id])
    seats = {(id, user): seat for id in rounds for user, seat in _people_in(rounds[id]).items()}
    confirmed = round_crowd.confirmed + match_crowd.confirmed + tournament_crowd.confirmed
    cards_seen = round_crowd.cards_seen | match_crowd.cards_seen | tournament_crowd.cards_seen
    seat_changes = [
        was_kept
        for (match_id, user), changes in match_crowd.seat_changes.items()
        for was_kept in seat_changes_kept(changes, user, rounds_of[match_id])
    ]

    of_rounds, of_matches = _round_messages(round_crowd), _match_messages(match_crowd, rounds)
    # For each message that was owed, whether each copy of it shows the end.
    ends = [
        [is_revealed(copy) for copy in of_rounds[record["id"], reader]]
        for record in rounds_of[None]
        for reader in _readers([record])
    ] + [
        [shows_final_scores(copy) for copy in of_matches[match.id, reader]]
        for match in matches
        for reader in _readers(rounds_of[match.id])
    ]
    score_cards = [sum(map(shows_final_scores, of_matches[match.id, None])) for match in matches]
    return Totals(
        kills=kills,
        kills_by_stage=dict(stages.most_common()),
        rounds_finished=len(rounds),
        of_those_in_matches=sum(len(rounds_of[match.id]) for match in matches),
        matches_finished=dict(Counter(match.stakes for match in matches)),
        tournaments_ended=dict(Counter(night.ending for night in nights)),
        heats_and_finals=sum(night.heat for night in nights),
        their_tables=len({each["match"] for each in rounds.values() if each["tournament"]}),
        champions=sum(map(len, tournament_crowd.champions_named.values())),
        tournament_faults=[
            fault
            for night in nights
            for fault in await tournament_faults(host, tournament_crowd, night, rounds_of)
        ],
        choices_confirmed=len(confirmed),
        choices_lost=sum(
            not _was_played(seats.get((id, user)), kind, value)
            for id, user, kind, value in confirmed
        ),
        joins_and_leaves_confirmed=len(seat_changes),
        joins_and_leaves_lost=seat_changes.count(False),
        hands_seen=len(cards_seen),
        hands_changed=sum(
            not _was_dealt(seats.get((id, user)), cards) for id, user, cards in cards_seen
        ),
        matches_with_a_round_skipped_or_repeated=sum(
            not is_in_order(match, rounds_of[match.id], match_crowd.rounds_seen)
            for match in matches
        ),
        results_undelivered=sum(not any(copies) for copies in ends),
        score_cards_repeated=sum(n > 1 for n in score_cards if host.discord.rest.honours_nonce),
        repeated_messages=sum(len(copies[1:]) for copies in ends),
        complaints=host.complaints(),
        audit=audit,
    )


def _people_in(record):
    return {int(seat["user"]): seat for seat in record["seats"] if seat["user"]}


def _readers(records):
    """None stands for the table. A round with no choices sends no DM."""
    with_choices = (each for each in records if each["banker"] is not None)
    return {None, *(user for each in with_choices for user in _people_in(each))}


def _round_messages(crowd):
    """By round and reader."""
    copies = defaultdict(list)
    for server in {person.server for person in crowd.people}:
        for table in server.tables:
            copies[round_of(table), None].append(table)
    for person in crowd.people:
        for dm in person.dms:
            copies[round_of(dm), person.id].append(dm)
    return copies


def _match_messages(crowd, rounds):
    """By match and reader."""
    copies = defaultdict(list)
    for channel in crowd.channels.values():
        for table in crowd.messages(channel):
            copies[match_of(table), None].append(table)
    for person in crowd.people:
        for dm in crowd.messages(person.dm_channel):
            copies[match_of(dm) or rounds[round_of(dm)]["match"], person.id].append(dm)
    return copies


def _was_played(seat, kind, value):
    return bool(seat) and seat[kind] == value and kind not in seat["timed_out"]


def _was_dealt(seat, cards_seen):
    return bool(seat) and to_symbols(from_codes(seat["cards"])[:-1]) == cards_seen


def seat_changes_kept(changes, user, records):
    """For each confirmed Join or Leave, whether the deals up to their next press bear it out."""
    seats = [_people_in(record).get(user) for record in records]
    ends = [*(change.dealt_before for change in changes[1:]), len(seats)]
    for change, end in zip(changes, ends, strict=True):
        if not change.is_confirmed:
            continue
        before, after = change.dealt_before, change.dealt_after
        if change.verb != JOIN:
            yield not any(seats[after:end])
            continue
        # A Join that takes back a Leave doesn't save somebody who then misses their choices.
        was_absent = any(seat and seat["timed_out"] for seat in seats[max(before - 1, 0) : after])
        yield end <= after or was_absent or any(seats[before : after + 1])


def is_in_order(match, records, rounds_seen):
    """Each round's commitment is the seed before it, and it kept the number that was shown."""
    links = [match.commitment, *(record["seed"] for record in records)]
    numbered = {(match.id, number, record["id"]) for number, record in enumerate(records, 1)}
    return (
        [record["commitment"] for record in records] == links[:-1]
        and len(records) == (match.rounds if match.ending == "last_round" else match.rounds_dealt)
        and all(seen in numbered for seen in rounds_seen if seen[0] == match.id)
    )
