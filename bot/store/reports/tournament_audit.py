"""The audit's checks of each tournament: its draws from its seed, and its ranks from its tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sqlalchemy import exists, select

from bot.rules import chain
from bot.rules.shuffle import commit_to
from bot.store import schema
from bot.store.engine.engines import Transaction
from bot.store.reports import nights
from bot.store.reports.exports import stream
from bot.store.tables import tables, tournaments
from bot.table import scores
from bot.table.policy import MATCH, TableId
from bot.tournament import draw
from bot.tournament.standings import standings
from bot.tournament.state import Seat, Stage, Tournament, TournamentId


def faults_of_tournament(tx: Transaction, number: int) -> Iterator[str]:
    stored = tournaments.load(tx, TournamentId(number))
    assert stored
    state, seed = stored.state, stored.seed
    if commit_to(seed) != state.commitment:
        yield "its seed does not lead to its commitment"
    if any(each.lot != draw.lot_of(seed, id) for id, each in state.competitors.items()):
        yield "its lots do not follow from its seed"
    if {seat.heat for seat in state.seats} != set(range(1, state.heat + 1)):
        yield f"its heats are not numbered 1 to {state.heat}"
    if not state.ending and bool(state.open_tables) != (state.stage is Stage.PLAYING):
        yield "its stage does not follow from its tables"
    for heat in range(1, state.heat + 1):
        yield from (f"heat {heat}: {fault}" for fault in _heat(tx, state, seed, heat))
    ranking = [(row.rank, row.id, row.points, row.total) for row in nights.ranking(tx, number)]
    folded = enumerate(standings(state) if state.ending else (), 1)
    if ranking != [(rank, each.person, each.points, each.total) for rank, each in folded]:
        yield "its ranks do not follow from its heats"


def stray_tables(tx: Transaction) -> Iterator[str]:
    table, seat = schema.tables.c, schema.heat_seats.c
    is_drawn = exists().where(
        seat.tournament_id == table.tournament_id,
        seat.heat == table.heat,
        seat.table_id == table.id,
    )
    for (id,) in stream(tx, select(table.id).where(table.tournament_id.is_not(None), ~is_drawn)):
        yield f"match {id}: its tournament never drew it"


def _heat(tx: Transaction, state: Tournament, seed: bytes, heat: int) -> Iterator[str]:
    seats_at = defaultdict(list)
    for seat in state.seats:
        if seat.heat == heat:
            seats_at[seat.table].append(seat)
    groups = [[seat.person for seat in seats] for seats in seats_at.values()]
    people = [person for group in groups for person in group]
    drawn = draw.draw_tables(seed, heat, people, [s for s in state.seats if s.heat < heat])
    if heat <= state.terms.heats and groups != list(map(sorted, drawn)):
        yield "its seating does not follow from the seed"
    for index, seats in enumerate(seats_at.values()):
        commitment = chain.seed_of_round(draw.table_seed(seed, heat, index), 0).hex()
        yield from _table(tx, state, commitment, seats)


def _table(
    tx: Transaction, state: Tournament, commitment: str, seats: Sequence[Seat]
) -> Iterator[str]:
    number = seats[0].table
    stored = tables.load(tx, TableId(MATCH, number))
    if stored is None or stored.state.commitment != commitment:
        yield f"the deals of match {number} do not follow from the seed"
        return
    table, found = stored.state, scores.places(tables.totals(tx, number), stored.state.entrants)
    if sorted(each.person for each in table.entrants) != [seat.person for seat in seats]:
        yield f"match {number} has other people"
    # One that was stopped with its tournament is never counted.
    is_counted = seats[0].is_finished if state.ending else table.phase.is_over
    places = {each.contestant.person: (each.rank, each.total) for each in found if is_counted}
    for seat in seats:
        if (seat.is_finished, seat.place, seat.total) != (
            is_counted,
            *places.get(seat.person, (None, 0)),
        ):
            yield f"the place of person {seat.person} does not follow from match {number}"
