"""Loading and saving a table. The writer finds an open one in `store/cache.py`."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from sqlalchemy import bindparam, delete, func, insert, select, update

from bot.round.phases import Outage, Timers
from bot.round.state import RoundState
from bot.rules.modes import MODES, Stakes
from bot.rules.shuffle import commit_to
from bot.store import cache
from bot.store.community.people import Person
from bot.store.engine.engines import Transaction
from bot.store.engine.prepared import Prepared
from bot.store.schema import entrants, people, seats, tables, wallets
from bot.store.schema import rounds as round_rows
from bot.store.tables import rounds
from bot.store.tables.channels import Place, Venue
from bot.store.tables.rounds import Player, StaleTable, StoredRound, house_in, house_values
from bot.structs import Struct, field, replace
from bot.table.options import Ending, Options, Status, TablePhase
from bot.table.policy import MATCH, POLICIES, SINGLE_ROUND, Heat, TableId
from bot.table.scores import Contestant, counted_wins
from bot.table.state import Entrant, TableState


class StoredTable(Struct, frozen=True, gc=False):
    state: TableState
    last_seed: bytes
    """Every round's seed follows from it. Once the table is over, it is gone."""
    place: Place
    venue: Venue
    players: Mapping[int, Player] = field(default_factory=dict)
    round: RoundState | None = None
    """The latest, which in a lobby may be undealt."""
    totals: Mapping[Contestant, int] = field(default_factory=dict)

    def __repr__(self) -> str:
        """Without its seed, which would reach a log."""
        return f"StoredTable({self.state}, {self.round})"


# The fields that are stored as they are, each in a column of its own name.
_STATE = (
    *("commitment", "opened_at", "deadline", "version", "rounds_dealt", "cut"),
    *("stakes_raised_at", "is_pause_asked", "ends_unless_resumed", "ended_by"),
)
_ENTRANT = [name for name in Entrant.__struct_fields__ if name not in ("person", "status")]
_PLACE, _TIMERS = Place.__struct_fields__, [each.name for each in fields(Timers)]

HAS_OWN_NUMBER = tables.c.id > 0
"""Only such a table is kept when it is over, so reports read no others."""
IS_A_MATCH = HAS_OWN_NUMBER & tables.c.tournament_id.is_(None)
_THE_TABLE = tables.c.id == bindparam("row")
_ITS_ENTRANTS = entrants.c.table_id == bindparam("row")
_ONE_ENTRANT = _ITS_ENTRANTS & (entrants.c.person_id == bindparam("person"))
_WALLET_OF_ENTRANT = (wallets.c.server_id == entrants.c.server_id) & (
    wallets.c.person_id == entrants.c.person_id
)
_LOAD = select(tables).where(_THE_TABLE)
_LOAD_ENTRANTS = (
    select(people, entrants.c.name, wallets.c.balance, *entrants.c["status", *_ENTRANT])
    .select_from(entrants.join(people).outerjoin(wallets, _WALLET_OF_ENTRANT))
    .where(_ITS_ENTRANTS)
    .order_by(entrants.c.joined_at_version)
)
_ADD, _ADD_ENTRANT = Prepared(insert(tables).returning(tables.c.id)), Prepared(insert(entrants))
_IS_AS_LOADED = _THE_TABLE & (tables.c.version == bindparam("old_version"))
_ADVANCE = Prepared(update(tables).where(_IS_AS_LOADED))
_DELETE = Prepared(delete(tables).where(_IS_AS_LOADED))
_CHANGE_ENTRANT = Prepared(update(entrants).where(_ONE_ENTRANT))
_DELETE_ENTRANT = Prepared(delete(entrants).where(_ONE_ENTRANT))
_TOTALS = (
    select(seats.c.person_id, seats.c.position, func.sum(seats.c.net))
    .join_from(round_rows, seats)
    .where(round_rows.c.match_id == bindparam("row"), seats.c.net.is_not(None))
    .group_by(seats.c.person_id, seats.c.position)
)


def add(tx: Transaction, table: StoredTable) -> StoredTable:
    """Store a table that has no entrants yet. It takes its round's number, or else the next."""
    policy = table.state.policy
    values = {name: getattr(table.place, name) for name in _PLACE} | table.venue._asdict()
    values |= _progress(table) | {"policy": policy.id}
    if heat := table.state.heat:
        values |= {"tournament_id": heat.tournament, "heat": heat.number}
    if table.round:
        values["id"] = _row_id(TableId(policy, table.round.id))
    id = id_of(_ADD.rows(tx, **values)[0][0])
    return replace(table, state=replace(table.state, id=id))


def load(tx: Transaction, id: TableId) -> StoredTable | None:
    cached: dict[TableId, StoredTable] = cache.tables(tx)
    if id in cached:
        return cached[id]
    if id.policy.is_named_by_round:
        for table in cached.values():
            if table.round and table.round.id == id.number:
                return table
    if row := tx.execute(_LOAD, {"row": _row_id(id)}).mappings().first():
        return _remember(tx, _from_row(tx, row))
    if id.policy.is_named_by_round and (round := rounds.load(tx, id.number)):
        dealt_by = TableId.of_round(id.number, round.state.in_match)
        return _from_its_round(id, round) if dealt_by == id else load(tx, dealt_by)
    return None


def save(tx: Transaction, before: TableState, table: StoredTable) -> StoredTable:
    """Its round must have been saved already."""
    state, key = table.state, {"row": _row_id(before.id), "old_version": before.version}
    if state is before:
        return _remember(tx, table)
    players = {each.person: table.players[each.person] for each in state.entrants}
    last_seed = b"" if state.phase.is_over else table.last_seed
    table = replace(table, players=players, last_seed=last_seed)
    if state.phase.is_over and state.policy.is_named_by_round:
        _save_entrants(tx, before, replace(table, state=replace(state, entrants=())))
        written = _DELETE.run(tx, [key])
    else:
        _save_entrants(tx, before, table)
        written = _ADVANCE.run(tx, [_progress(table) | key])
    if written != 1:
        raise StaleTable(state.id)
    is_scored = state.phase is TablePhase.FINISHED and state.policy.has_score_card
    if is_scored and (wins := counted_wins(table.totals, state.ending, state.ended_by)):
        rows = [{"row": key["row"], "person": id, "has_won": won} for id, won in wins.items()]
        _CHANGE_ENTRANT.run(tx, rows)
    return _remember(tx, table)


def rename(tx: Transaction, id: TableId, person: int, name: str) -> None:
    _CHANGE_ENTRANT.run(tx, [{"row": _row_id(id), "person": person, "name": name}])
    cache.drop_tables_of(tx, [person])


def id_of(row_id: int) -> TableId:
    return TableId(MATCH if row_id > 0 else SINGLE_ROUND, abs(row_id))


def options_in(row: Mapping[Any, Any]) -> Options:
    mode, stakes = MODES[row["mode"]], Stakes(row["stakes"])
    terms = row["rounds"], mode, row["base"], stakes, row["has_ai"], house_in(row)
    return Options(*terms, row["is_points_forced"], row["is_fast"])


def totals(tx: Transaction, row_id: int) -> dict[Contestant, int]:
    found: dict[Contestant, int] = {}
    for person, position, total in tx.execute(_TOTALS, {"row": row_id}):
        who = Contestant.in_seat(person, position)
        found[who] = found.get(who, 0) + int(total)
    return found


def _row_id(id: TableId) -> int:
    return -id.number if id.policy.is_named_by_round else id.number


def _remember(tx: Transaction, table: StoredTable) -> StoredTable:
    if table.state.phase.is_over:
        cache.tables(tx).pop(table.state.id, None)
    else:
        cache.tables(tx)[table.state.id] = table
    return table


def _from_row(tx: Transaction, row: Mapping[Any, Any]) -> StoredTable:
    entered, players, split = [], {}, len(people.c)
    for each in tx.execute(_LOAD_ENTRANTS, {"row": row["id"]}):
        person, (name, balance, status, *rest) = Person(*each[:split]), each[split:]
        entered.append(Entrant(person.id, Status(status), *rest))
        players[person.id] = Player(person, name, balance)
    state = TableState(
        **{name: row[name] for name in _STATE},
        id=id_of(row["id"]),
        options=options_in(row),
        timers=Timers(*(row[name] for name in _TIMERS)),
        entrants=tuple(entered),
        previous_players=frozenset(map(int, row["previous_players"].split())),
        phase=TablePhase(row["phase"]),
        ending=row["ending"] and Ending(row["ending"]),
        outage=row["outage"] and Outage(row["outage"]),
        heat=row["heat"] and Heat(row["tournament_id"], row["heat"], POLICIES[row["policy"]]),
    )
    round = rounds.load(tx, row["round_id"]) if row["round_id"] else None
    return StoredTable(
        state,
        bytes.fromhex(row["last_seed"] or ""),
        Place(*(row[name] for name in _PLACE)),
        Venue(*(row[name] for name in Venue._fields)),
        players,
        round.state if round else None,
        totals(tx, row["id"]),
    )


def _from_its_round(id: TableId, stored: StoredRound) -> StoredTable:
    """A table that is over, of which only the round is kept."""
    round, venue = stored.state, stored.venue
    options = Options(1, round.mode, round.base, round.stakes, True, round.house)
    state = TableState(
        id,
        options,
        commit_to(round.seed),
        round.opened_at,
        round.deadline,
        round.timers,
        TablePhase.FINISHED if round.seats else TablePhase.CLOSED,
        entrants=tuple(Entrant(person, Status.LEFT, 0, has_played=True) for person in round.people),
        rounds_dealt=1 if round.seats else 0,
        cut=round.cut,
        ending=Ending.LAST_ROUND,
    )
    place = Place(venue.server_id, venue.channel_id)
    return StoredTable(state, b"", place, venue, stored.players, round)


def _save_entrants(tx: Transaction, before: TableState, table: StoredTable) -> None:
    row_id = _row_id(before.id)
    was = {each.person: each for each in before.entrants}
    kept, added = [], []
    for each in table.state.entrants:
        former = was.pop(each.person, None)
        if each is not former:
            values = {name: getattr(each, name) for name in _ENTRANT}
            values |= {"status": each.status.value, "name": table.players[each.person].name}
            if former:
                kept.append(values | {"row": row_id, "person": each.person})
            else:
                key = {"table_id": row_id, "server_id": table.place.server_id}
                added.append(values | key | {"person_id": each.person})
    gone = [{"row": row_id, "person": person} for person in was]
    _DELETE_ENTRANT.run(tx, gone)
    _CHANGE_ENTRANT.run(tx, kept)
    _ADD_ENTRANT.run(tx, added)


def _progress(table: StoredTable) -> dict[str, object]:
    state, options = table.state, table.state.options
    return {
        **{name: getattr(state, name) for name in _STATE},
        **{name: getattr(state.timers, name) for name in _TIMERS},
        **house_values(options.house),
        "rounds": options.rounds,
        "mode": options.mode.id,
        "base": options.base,
        "stakes": options.stakes.value,
        "has_ai": options.has_ai,
        "is_points_forced": options.is_points_forced,
        "is_fast": options.is_fast,
        "previous_players": " ".join(map(str, sorted(state.previous_players))),
        "phase": state.phase.value,
        "ending": state.ending and state.ending.value,
        "outage": state.outage and state.outage.value,
        "last_seed": table.last_seed.hex() or None,
        "round_id": table.round and table.round.id,
        "sequence": table.venue.sequence,
    }
