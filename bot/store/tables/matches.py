"""Loading and saving a match. Its rounds are stored as any others."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from sqlalchemy import bindparam, delete, func, insert, select, update

from bot.round.phases import Outage
from bot.rules.cards import from_codes
from bot.rules.hands import rank_hand
from bot.rules.modes import MODES, Stakes
from bot.rules.ruleset import from_text
from bot.store.community.people import Person
from bot.store.engine.engines import Transaction
from bot.store.schema import entrants, matches, people, rounds, seats, wallets
from bot.store.tables.channels import Place
from bot.store.tables.rounds import Player, StaleTable, house_in, house_values
from bot.table.options import Ending, Options, Status, TablePhase
from bot.table.scores import Contestant, Result
from bot.table.state import Entrant, TableState


@dataclass(frozen=True, slots=True)
class StoredMatch:
    state: TableState
    last_seed: bytes = field(repr=False)
    """Every round's seed follows from it. Once the match is over, it is gone."""
    place: Place
    language: str
    second_language: str | None
    sequence: int
    players: Mapping[int, Player]


# The fields that are stored as they are, each in a column of its own name.
_NOT_PLAIN = ("id", "options", "entrants", "phase", "ending", "outage", "person", "status")
_STATE = [each.name for each in fields(TableState) if each.name not in _NOT_PLAIN]
_ENTRANT = [each.name for each in fields(Entrant) if each.name not in _NOT_PLAIN]
_PLACE = [each.name for each in fields(Place)]
_LANGUAGES_AND_SEQUENCE = ("language", "second_language", "sequence")

_ITS_ENTRANTS = entrants.c.match_id == bindparam("match")
_ONE_ENTRANT = _ITS_ENTRANTS & (entrants.c.person_id == bindparam("person"))
_WALLET_OF_ENTRANT = (wallets.c.server_id == entrants.c.server_id) & (
    wallets.c.person_id == entrants.c.person_id
)
_LOAD = select(matches).where(matches.c.id == bindparam("match"))
_LOAD_ENTRANTS = (
    select(people, entrants.c.name, wallets.c.balance, *entrants.c["status", *_ENTRANT])
    .select_from(entrants.join(people).outerjoin(wallets, _WALLET_OF_ENTRANT))
    .where(_ITS_ENTRANTS)
    .order_by(entrants.c.joined_at_version)
)
_ADVANCE = update(matches).where(
    matches.c.id == bindparam("match"), matches.c.version == bindparam("old_version")
)
_CHANGE_ENTRANT = update(entrants).where(_ONE_ENTRANT)
_SETTLED_SEATS = (
    select()
    .select_from(rounds.join(seats))
    .where(rounds.c.match_id == bindparam("match"), seats.c.net.is_not(None))
)
_WHO = seats.c["person_id", "position"]
_TOTALS = _SETTLED_SEATS.add_columns(*_WHO, func.sum(seats.c.net)).group_by(*_WHO)
_RESULTS = _SETTLED_SEATS.add_columns(
    *_WHO, *rounds.c["number_in_match", "rules"], *seats.c["cards", "net"]
).order_by(rounds.c.number_in_match, seats.c.position)


def open_match(tx: Transaction, match: StoredMatch) -> StoredMatch:
    """Store a match that has no entrants yet, and give it its id."""
    fixed = {name: getattr(match.place, name) for name in _PLACE}
    fixed |= {name: getattr(match, name) for name in _LANGUAGES_AND_SEQUENCE}
    values = fixed | _progress(match.state) | {"last_seed": match.last_seed.hex()}
    match_id = tx.execute(insert(matches).returning(matches.c.id), values).scalar_one()
    return replace(match, state=replace(match.state, id=match_id))


def load(tx: Transaction, match_id: int) -> StoredMatch | None:
    row = tx.execute(_LOAD, {"match": match_id}).mappings().first()
    if row is None:
        return None
    entered, players, split = [], {}, len(people.c)
    for each in tx.execute(_LOAD_ENTRANTS, {"match": match_id}):
        person, (name, balance, status, *rest) = Person(*each[:split]), each[split:]
        entered.append(Entrant(person.id, Status(status), *rest))
        players[person.id] = Player(person, name, balance)
    state = TableState(
        **{name: row[name] for name in ("id", *_STATE)},
        options=options_in(row),
        entrants=tuple(entered),
        phase=TablePhase(row["phase"]),
        ending=row["ending"] and Ending(row["ending"]),
        outage=row["outage"] and Outage(row["outage"]),
    )
    return StoredMatch(
        state,
        bytes.fromhex(row["last_seed"] or ""),
        Place(*(row[name] for name in _PLACE)),
        players=players,
        **{name: row[name] for name in _LANGUAGES_AND_SEQUENCE},
    )


def options_in(row: Mapping[Any, Any]) -> Options:
    mode, stakes = MODES[row["mode"]], Stakes(row["stakes"])
    return Options(row["rounds"], mode, row["base"], stakes, row["has_ai"], house_in(row))


def save(tx: Transaction, match: StoredMatch, state: TableState) -> StoredMatch:
    progress = _progress(state) | {"match": state.id, "old_version": match.state.version}
    if state.phase.is_over:
        progress["last_seed"], match = None, replace(match, last_seed=b"")
    if tx.execute(_ADVANCE, progress).rowcount != 1:
        raise StaleTable(state.id)

    was = {each.person: each for each in match.state.entrants}
    players = {each.person: match.players[each.person] for each in state.entrants}
    changed = {
        each.person: _entrant_values(each, players[each.person])
        for each in state.entrants
        if each != was.get(each.person)
    }
    if gone := [{"match": state.id, "person": id} for id in was.keys() - players.keys()]:
        tx.execute(delete(entrants).where(_ONE_ENTRANT), gone)
    if kept := [v | {"match": state.id, "person": id} for id, v in changed.items() if id in was]:
        tx.execute(_CHANGE_ENTRANT, kept)
    key = {"match_id": state.id, "server_id": match.place.server_id}
    if added := [v | key | {"person_id": id} for id, v in changed.items() if id not in was]:
        tx.execute(insert(entrants), added)
    return replace(match, state=state, players=players)


def save_winners(tx: Transaction, state: TableState, winners: list[Contestant]) -> None:
    rows = [
        {"match": state.id, "person": each.person, "has_won": Contestant(each.person) in winners}
        for each in state.entrants
    ]
    tx.execute(_CHANGE_ENTRANT, rows)


def totals(tx: Transaction, match_id: int) -> dict[Contestant, int]:
    found: dict[Contestant, int] = {}
    for person, position, total in tx.execute(_TOTALS, {"match": match_id}):
        who = Contestant.in_seat(person, position)
        found[who] = found.get(who, 0) + int(total)
    return found


def results(tx: Transaction, match_id: int) -> list[Result]:
    return [
        Result(
            number,
            Contestant.in_seat(person, position),
            rank_hand(from_codes(cards), from_text(rules)),
            net,
        )
        for person, position, number, rules, cards, net in tx.execute(_RESULTS, {"match": match_id})
    ]


def _progress(state: TableState) -> dict[str, object]:
    options = state.options
    return {name: getattr(state, name) for name in _STATE} | {
        "rounds": options.rounds,
        "mode": options.mode.id,
        "base": options.base,
        "stakes": options.stakes.value,
        "has_ai": options.has_ai,
        **house_values(options.house),
        "phase": state.phase.value,
        "ending": state.ending and state.ending.value,
        "outage": state.outage and state.outage.value,
    }


def _entrant_values(entrant: Entrant, player: Player) -> dict[str, object]:
    values = {name: getattr(entrant, name) for name in _ENTRANT}
    return values | {"status": entrant.status.value, "name": player.name}
