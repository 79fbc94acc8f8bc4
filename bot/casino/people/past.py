"""What the stored rounds of one server say: stats, history and proofs."""

from typing import NamedTuple

from bot.casino.people import admission
from bot.casino.refusals import CasinoReason
from bot.casino.tables import play
from bot.casino.tables.updates import PublicRound, PublicTable
from bot.casino.unit_of_work import UnitOfWork
from bot.errors import Refused
from bot.review.grades import Played
from bot.review.summaries import LATEST_CHOICES
from bot.round.phases import Phase
from bot.round.views import public_view
from bot.rules import chain
from bot.rules.proof import Proof, prove
from bot.rules.record import BadRecord
from bot.store import tallies
from bot.store.coins import ledger
from bot.store.community import people
from bot.store.reports import history, nights, plays
from bot.store.reports.history import Entry, MatchTally, PastMatch
from bot.store.reports.nights import NightTally
from bot.store.reports.records import to_record
from bot.store.tables import rounds, tables
from bot.store.tallies import Tally
from bot.structs import replace
from bot.table.policy import MATCH, TableId
from bot.table.refusals import MatchReason, SingleRoundReason

CHARTED_ROUNDS = 100


class Stats(NamedTuple):
    """All but the first two are of rounds for coins."""

    matches: MatchTally
    nights: NightTally
    tally: Tally
    balances: tuple[int, ...]
    """Before and after each of the latest rounds, and then today's."""
    latest_net: int
    """What those rounds won. Gifts, admins and seasons account for the rest of the change."""


def stats(unit: UnitOfWork, server_id: int, discord_id: int) -> Stats | None:
    admission.check_no_job(unit, server_id)
    person = people.find(unit.tx, discord_id)
    if person is None:
        return None
    in_matches = history.match_tally(unit.tx, server_id, person.id)
    in_nights = nights.tally(unit.tx, server_id, person.id)
    wallet = ledger.find(unit.tx, server_id, person.id)
    tally = tallies.read(unit.tx, server_id, [person.id]).get(person.id, Tally())
    # Asking for no more than there are spares a search through their rounds for points.
    count = min(tally.rounds, CHARTED_ROUNDS)
    latest = history.latest_for_coins(unit.tx, server_id, person.id, count)
    if not wallet or not latest:
        has_played = in_matches.played or in_nights.played
        return Stats(in_matches, in_nights, Tally(), (), 0) if has_played else None
    ends = ((round.balance_after - round.net, round.balance_after) for round in reversed(latest))
    balances = *(balance for pair in ends for balance in pair), wallet.balance
    return Stats(in_matches, in_nights, tally, balances, sum(round.net for round in latest))


def latest_choices(unit: UnitOfWork, server_id: int, discord_id: int) -> list[Played]:
    """The rounds, for coins or for points, that their accuracy is measured over."""
    person = people.find(unit.tx, discord_id)
    return plays.latest_choices(unit.tx, server_id, person.id, LATEST_CHOICES) if person else []


def page(unit: UnitOfWork, server_id: int, discord_id: int, number: int, rows: int) -> list[Entry]:
    """The page's entries, and one more if another page follows."""
    admission.check_no_job(unit, server_id)
    person = people.find(unit.tx, discord_id)
    if person is None:
        return []
    found = history.latest(unit.tx, server_id, person.id, count=rows + 1, skip=number * rows)
    # Somebody can finish one round and then join an older lobby.
    return sorted(found[:rows], key=lambda entry: entry.ended_at, reverse=True) + found[rows:]


def part_in_match(unit: UnitOfWork, server_id: int, discord_id: int, match_id: int) -> PastMatch:
    admission.check_no_job(unit, server_id)
    person = people.find(unit.tx, discord_id)
    part = history.part_in_match(unit.tx, server_id, person.id, match_id) if person else None
    if part is None:
        raise Refused(MatchReason.NOT_FOUND)
    return part


def finished_match(unit: UnitOfWork, server_id: int, match_id: int) -> PublicTable:
    admission.check_no_job(unit, server_id)
    match = play.look(unit, TableId(MATCH, match_id), server_id)
    if not match.needs_score_card:
        raise Refused(MatchReason.NOT_FOUND)
    return match


def finished(unit: UnitOfWork, server_id: int | None, round_id: int) -> PublicRound:
    round = rounds.load(unit.tx, round_id)
    if round is None or server_id not in (None, round.venue.server_id):
        raise Refused(SingleRoundReason.NOT_FOUND)
    admission.check_no_job(unit, round.venue.server_id)
    if round.state.phase is Phase.CLOSED:
        raise Refused(CasinoReason.NEVER_DEALT)
    if round.state.phase is not Phase.SETTLED:
        raise Refused(CasinoReason.NOT_REVEALED)
    return PublicRound(public_view(round.state), round.venue, round.players)


def proof(unit: UnitOfWork, server_id: int, round_id: int) -> tuple[PublicRound, Proof, str | None]:
    """The last is the commitment that the lobby of the round's match showed, if it has a match."""
    update = finished(unit, server_id, round_id)
    rows, policy = rounds.rows_of(unit.tx, round_id), update.table_id.policy
    table = tables.load(unit.tx, update.table_id) if policy.has_chain else None
    record, commitment = to_record(rows), table.state.commitment if table else None
    try:
        found = prove(record)
    except BadRecord:
        # It was altered until it is no round at all, so nothing about it can be vouched for.
        found = Proof(
            seed=False, cards=False, banker=False, payouts=False, chain=not policy.has_chain
        )
        return update, found, commitment
    if policy.has_chain:
        round = rounds.from_rows(rows).state
        first = chain.hashed(round.seed, min(rows[0].number_in_match, policy.most_rounds)).hex()
        is_chained = table is not None and (table.state.cut, commitment) == (round.cut, first)
        banker = found.banker and rounds.has_rightful_banker(unit.tx, round)
        found = replace(found, banker=banker, chain=is_chained)
    return update, found, commitment
