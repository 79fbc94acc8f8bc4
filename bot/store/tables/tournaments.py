"""Loading and saving a tournament. The writer finds an open one in `store/cache.py`."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update

from bot.rules.modes import MODES, Stakes
from bot.store import cache
from bot.store.community.people import Person
from bot.store.engine.engines import Transaction
from bot.store.engine.prepared import Prepared
from bot.store.schema import competitors, heat_seats, people, tournaments
from bot.store.tables.channels import Place, Venue
from bot.store.tables.rounds import Player, StaleTable, house_in, house_values
from bot.structs import Struct, field, replace
from bot.table.options import Options
from bot.tournament.standings import standings
from bot.tournament.state import (
    Attendance,
    Competitor,
    Ending,
    Seat,
    Stage,
    Terms,
    Tournament,
    TournamentId,
)


class StoredTournament(Struct, frozen=True):
    state: Tournament
    seed: bytes
    place: Place
    venue: Venue
    players: Mapping[int, Player] = field(default_factory=dict)
    """Only their names and Discord ids, so that no change of preference outdates it."""

    def __repr__(self) -> str:
        """Without its seed, which would reach a log."""
        return f"StoredTournament({self.state.id})"


# The fields that are stored as they are, each in a column of its own name.
_TERMS = ("heats", "starts_at", "weekly_minute", "empty_weeks")
_PROGRESS = ("commitment", "deadline", "version", "heat", "is_pause_asked")
_RESULT = ("is_finished", "place", "total")
_PLACE = Place.__struct_fields__

_IS_OPEN = tournaments.c.ending.is_(None)
_ITS_COMPETITORS = competitors.c.tournament_id == bindparam("id")
_ONE_COMPETITOR = _ITS_COMPETITORS & (competitors.c.person_id == bindparam("person"))
_ITS_SEATS = heat_seats.c.tournament_id == bindparam("id")
_ONE_SEAT = (heat_seats.c.heat == bindparam("of")) & (heat_seats.c.person_id == bindparam("person"))
_IS_AS_LOADED = (tournaments.c.id == bindparam("row")) & (tournaments.c.version == bindparam("old"))
_ADVANCE = Prepared(update(tournaments).where(_IS_AS_LOADED))
_ADD_COMPETITOR, _ADD_SEAT = Prepared(insert(competitors)), Prepared(insert(heat_seats))
_CHANGE_COMPETITOR = Prepared(update(competitors).where(_ONE_COMPETITOR))
_DELETE_COMPETITOR = Prepared(delete(competitors).where(_ONE_COMPETITOR))
_CHANGE_SEAT = Prepared(update(heat_seats).where(_ITS_SEATS, _ONE_SEAT))
_OPEN_IN_CHANNEL = Prepared(
    select(tournaments.c.id).where(_IS_OPEN, tournaments.c.channel_id == bindparam("channel"))
)


def add(tx: Transaction, stored: StoredTournament) -> StoredTournament:
    """Store one that nobody has joined yet, and give it its number."""
    state, options = stored.state, stored.state.terms.options
    values = {
        **{name: getattr(stored.place, name) for name in _PLACE},
        **{name: getattr(state.terms, name) for name in _TERMS},
        "language": stored.venue.language,
        "second_language": stored.venue.second_language,
        "rounds": options.rounds,
        "mode": options.mode.id,
        "base": options.base,
        "organiser_id": state.organiser,
        "seed": stored.seed.hex(),
        **house_values(options.house),
        **_progress(state),
    }
    number = tx.execute(insert(tournaments).returning(tournaments.c.id), values).scalar_one()
    return _remember(tx, replace(stored, state=replace(state, id=TournamentId(number))))


def load(tx: Transaction, id: TournamentId) -> StoredTournament | None:
    cached: dict[TournamentId, StoredTournament] = cache.tournaments(tx)
    if id in cached:
        return cached[id]
    row = tx.execute(select(tournaments).filter_by(id=id.number)).mappings().first()
    return _remember(tx, _from_row(tx, row)) if row else None


def save(tx: Transaction, before: Tournament, stored: StoredTournament) -> StoredTournament:
    state, key = replace(stored.state, version=before.version + 1), {"id": before.id.number}
    if not _ADVANCE.run(tx, [_progress(state) | {"row": key["id"], "old": before.version}]):
        raise StaleTable(state.id)
    new_row = {"tournament_id": key["id"], "server_id": stored.place.server_id}
    for id in before.competitors.keys() - state.competitors.keys():
        _DELETE_COMPETITOR.run(tx, [key | {"person": id}])
    for id, each in state.competitors.items():
        if each is not before.competitors.get(id):
            values = {"attendance": each.attendance.value, "skipped_heat": each.skipped_heat}
            values |= {"name": stored.players[id].name, "lot": each.lot}
            if id in before.competitors:
                _CHANGE_COMPETITOR.run(tx, [values | key | {"person": id}])
            else:
                _ADD_COMPETITOR.run(tx, [values | new_row | {"person_id": id}])
    for seat, was in zip(state.seats, before.seats, strict=False):
        if seat is not was:
            _CHANGE_SEAT.run(tx, [_result(seat) | key | {"of": seat.heat, "person": seat.person}])
    for seat in state.seats[len(before.seats) :]:
        where = {"heat": seat.heat, "table_id": seat.table, "person_id": seat.person}
        _ADD_SEAT.run(tx, [_result(seat) | new_row | where])
    for rank, (id, points, total, _) in enumerate(standings(state) if state.ending else (), 1):
        result = {"rank": rank, "points": points, "total": total}
        _CHANGE_COMPETITOR.run(tx, [result | key | {"person": id}])
    players = {id: stored.players[id] for id in state.competitors}
    return _remember(tx, replace(stored, state=state, players=players))


def open_in_channel(tx: Transaction, channel_id: int) -> TournamentId | None:
    return next((TournamentId(*row) for row in _OPEN_IN_CHANNEL.rows(tx, channel=channel_id)), None)


def open_everywhere(tx: Transaction) -> list[TournamentId]:
    return _open(tx)


def open_with(tx: Transaction, person_id: int) -> list[TournamentId]:
    theirs = select(competitors.c.tournament_id).where(competitors.c.person_id == person_id)
    return _open(tx, tournaments.c.id.in_(theirs))


def _open(tx: Transaction, *conditions: ColumnElement[bool]) -> list[TournamentId]:
    numbers = tx.scalars(select(tournaments.c.id).where(_IS_OPEN, *conditions))
    return list(map(TournamentId, sorted(numbers)))


def _remember(tx: Transaction, stored: StoredTournament) -> StoredTournament:
    """One that is over stays until the next, as each of its tables asks for it when it stops."""
    cached = cache.tournaments(tx)
    for id in [id for id, each in cached.items() if each.state.ending]:
        del cached[id]
    cached[stored.state.id] = stored
    return stored


def _from_row(tx: Transaction, row: Mapping[Any, Any]) -> StoredTournament:
    key, entered, players = {"id": row["id"]}, {}, {}
    query = select(competitors, people.c.discord_id).join(people).where(_ITS_COMPETITORS)
    for each in tx.execute(query.order_by(competitors.c.person_id), key):
        id = each.person_id
        entered[id] = Competitor(id, Attendance(each.attendance), each.lot, each.skipped_heat)
        players[id] = Player(Person(id, each.discord_id), each.name, None)
    seat = heat_seats.c["heat", "table_id", "person_id"]
    seats = select(*seat, *heat_seats.c[_RESULT]).where(_ITS_SEATS).order_by(*seat)
    table = row["rounds"], MODES[row["mode"]], row["base"], Stakes.POINTS, True, house_in(row)
    state = Tournament(
        **{name: row[name] for name in _PROGRESS},
        id=TournamentId(row["id"]),
        terms=Terms(options=Options(*table, is_fast=True), **{name: row[name] for name in _TERMS}),
        organiser=row["organiser_id"],
        stage=Stage(row["stage"]),
        competitors=entered,
        seats=tuple(Seat(*each) for each in tx.execute(seats, key)),
        ending=row["ending"] and Ending(row["ending"]),
    )
    venue = Venue(row["server_id"], row["channel_id"], row["language"], row["second_language"])
    place = Place(*(row[name] for name in _PLACE))
    return StoredTournament(state, bytes.fromhex(row["seed"]), place, venue, players)


def _progress(state: Tournament) -> dict[str, object]:
    values = {name: getattr(state, name) for name in _PROGRESS}
    return values | {"stage": state.stage.value, "ending": state.ending and state.ending.value}


def _result(seat: Seat) -> dict[str, object]:
    return {name: getattr(seat, name) for name in _RESULT}
