"""The audit's checks of each match against its rounds, with one match in memory at a time."""

from collections.abc import Iterator, Sequence

from sqlalchemy import bindparam, exists, func, or_, select

from bot.round.phases import Phase
from bot.rules import chain
from bot.rules.modes import Stakes
from bot.rules.shuffle import commit_to
from bot.store.engine.engines import Transaction
from bot.store.reports.exports import stream
from bot.store.schema import entrants, people, rounds, seats, tables
from bot.store.tables.rounds import AnyRow, house_in
from bot.store.tables.tables import options_in, totals
from bot.structs import replace
from bot.table.options import Ending, TablePhase
from bot.table.scores import counted_wins

_SHARED = ("server_id", "channel_id", "mode", "base", "stakes", "cut")
_OF_MATCH = rounds.c.match_id == bindparam("match")
_ROUNDS = (
    select(*rounds.c["id", "number_in_match", "phase", "seed", "commitment", *_SHARED])
    .add_columns(*rounds.c["rules", "rules_name", "banker_rule", "has_show", "has_push"])
    .add_columns(func.count(seats.c.position).label("seats"))
    .add_columns(func.count(seats.c.person_id).label("people"))
    .outerjoin(seats)
    .where(_OF_MATCH)
    .group_by(rounds.c.id)
    .order_by(rounds.c.number_in_match)
)
_DEALT_IN = (
    select(seats.c.person_id)
    .distinct()
    .join(rounds)
    .where(_OF_MATCH, seats.c.person_id.is_not(None))
)
_ENTRANTS = select(*entrants.c["person_id", "has_played", "has_won"]).where(
    entrants.c.table_id == bindparam("match")
)


def faults_of_match(tx: Transaction, match: AnyRow) -> Iterator[str]:
    its_rounds = tx.execute(_ROUNDS, {"match": match.id}).all()
    yield from _progress(match, its_rounds)
    yield from _terms(match, its_rounds)
    yield from _seeds(match, its_rounds)
    yield from _entrants(tx, match)


def stray_rows(tx: Transaction) -> Iterator[str]:
    needs_a_match = or_(
        rounds.c.match_id.is_not(None),
        rounds.c.number_in_match.is_not(None),
        (rounds.c.stakes != Stakes.COINS.value) & (rounds.c.phase != Phase.CLOSED.value),
    )
    has_one = exists().where(tables.c.id == rounds.c.match_id)
    for (round_id,) in stream(tx, select(rounds.c.id).where(needs_a_match, ~has_one)):
        yield f"round {round_id}: its match is missing"

    is_placed = exists().where(
        tables.c.id == entrants.c.table_id, tables.c.server_id == entrants.c.server_id
    )
    is_somebody = exists().where(people.c.id == entrants.c.person_id)
    strays = select(*entrants.primary_key).where(~is_placed | ~is_somebody)
    for match_id, person in stream(tx, strays):
        yield f"match {match_id}: entrant {person} is nobody, or is not of its server"


def _progress(match: AnyRow, its_rounds: Sequence[AnyRow]) -> Iterator[str]:
    phase, dealt = TablePhase(match.phase), len(its_rounds)
    numbers = [round.number_in_match for round in its_rounds]
    if dealt != match.rounds_dealt or numbers != list(range(1, dealt + 1)):
        yield f"its rounds are not numbered 1 to {match.rounds_dealt}"
    unsettled = [round.number_in_match for round in its_rounds if round.phase != Phase.SETTLED]
    if (
        unsettled != ([dealt] if phase is TablePhase.PLAYING else [])
        or (phase in (TablePhase.LOBBY, TablePhase.CLOSED)) != (dealt == 0)
        or (match.ending == Ending.LAST_ROUND) != (dealt == match.rounds)
        or dealt > match.rounds
    ):
        yield "its phase or its ending does not follow from its rounds"


def _terms(match: AnyRow, its_rounds: Sequence[AnyRow]) -> Iterator[str]:
    options = options_in(match._mapping)
    for round in its_rounds:
        if differing := [name for name in _SHARED if getattr(round, name) != getattr(match, name)]:
            yield f"round {round.id} has another {' and '.join(differing)}"
        house, agreed = house_in(round._mapping), options.house.for_mode(options.mode)
        # Three Face is paid by the bot's default rules of the day.
        if house != (agreed if options.mode.takes_ruleset else replace(agreed, rules=house.rules)):
            yield f"round {round.id} has other house rules"
        if round.seats != options.seats_for(round.people):
            yield f"round {round.id} has the wrong number of AI players"


def _seeds(match: AnyRow, its_rounds: Sequence[AnyRow]) -> Iterator[str]:
    expected = match.commitment
    for round in its_rounds:
        if {round.commitment, commit_to(bytes.fromhex(round.seed))} != {expected}:
            yield f"round {round.id} does not follow from the seed or the commitment before it"
        expected = round.seed
    if TablePhase(match.phase).is_over:
        if match.last_seed is not None:
            yield "it is over, but keeps a seed"
    elif chain.seed_of_round(bytes.fromhex(match.last_seed or ""), 0).hex() != match.commitment:
        yield "its seed does not lead to its commitment"


def _entrants(tx: Transaction, match: AnyRow) -> Iterator[str]:
    entered = tx.execute(_ENTRANTS, {"match": match.id}).all()
    played = set(tx.scalars(_DEALT_IN, {"match": match.id}))
    if played != {each.person_id for each in entered if each.has_played}:
        yield "its entrants are not the people of its rounds"
    has_won = {}
    if match.phase == TablePhase.FINISHED and not match.tournament_id:
        has_won = counted_wins(totals(tx, match.id), match.ending, match.ended_by)
    if any(each.has_won != has_won.get(each.person_id) for each in entered):
        yield "its winners do not follow from its rounds"
