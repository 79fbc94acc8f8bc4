"""Checking the tables against each other and against the rules, in flat memory.

It finds mistakes and careless edits. Somebody who rewrites a movement's lines, every later line and
the wallet to agree with each other has made a sound ledger, and only a backup shows the difference.
"""

from collections.abc import Iterator
from functools import lru_cache, partial, reduce
from itertools import chain, groupby

from sqlalchemy import Text, cast, exists, func, literal, or_, select

from bot.round.phases import Phase
from bot.rules.modes import MOST_SEATS, SEATS, Stakes
from bot.rules.proof import prove
from bot.rules.ruleset import from_text
from bot.store import tallies
from bot.store.community import servers
from bot.store.engine.engines import Transaction
from bot.store.reports import match_audit, tournament_audit
from bot.store.reports.exports import WALLET_OF_LINE, stream
from bot.store.reports.records import to_record
from bot.store.schema import HOUSE, journal, people, rounds, seats, tables, tournaments, wallets
from bot.store.tables import rounds as stored_rounds
from bot.store.tables.tables import HAS_OWN_NUMBER

# SQLite keeps whatever is typed into a column, of any type.
UNREADABLE = (ValueError, TypeError, LookupError, ArithmeticError, OSError)
_KINDS = ("round", "first", "daily", "rescue", "grant", "take", "season", "deletion")
_MOVEMENT_OF_ROUND = literal("round:") + cast(rounds.c.id, Text)
_IS_SETTLED = rounds.c.phase == Phase.SETTLED.value
_IS_FOR_COINS = rounds.c.stakes == Stakes.COINS.value


def faults(tx: Transaction) -> Iterator[str]:
    checks = (
        _movements,
        _balances,
        _rounds,
        _payouts,
        _stray_rows,
        _tallies,
        _matches,
        _tournaments,
    )
    return chain.from_iterable(check(tx) for check in checks)


def extent(tx: Transaction) -> tuple[int, int, int]:
    """How many wallets, journal lines and finished rounds there are."""
    count = select(func.count())
    return (
        tx.execute(count.select_from(wallets)).scalar_one(),
        tx.execute(count.select_from(journal)).scalar_one(),
        tx.execute(count.where(_IS_SETTLED)).scalar_one(),
    )


def _movements(tx: Transaction) -> Iterator[str]:
    total = func.sum(journal.c.amount)
    spans = [func.min(column) != func.max(column) for column in journal.c["server_id", "at"]]
    query = select(journal.c.movement).group_by(journal.c.movement)
    for (movement,) in stream(tx, query.having(or_(total != 0, *spans))):
        yield f"movement {movement}: its lines do not sum to zero in one server at one time"
    is_known = or_(*(journal.c.movement.like(f"{kind}:%") for kind in _KINDS))
    for (line,) in stream(tx, select(journal.c.id).where(~is_known)):
        yield f"journal line {line}: it is of no known kind"


def _balances(tx: Transaction) -> Iterator[str]:
    query = (
        select(*wallets.c["server_id", "person_id", "balance"])
        .add_columns(*journal.c["id", "amount", "balance_after"])
        .outerjoin_from(wallets, journal, WALLET_OF_LINE)
        .order_by(wallets.c.server_id, wallets.c.person_id, journal.c.id)
    )
    for (server, person, balance), lines in groupby(stream(tx, query), key=lambda row: row[:3]):
        total, first_wrong = 0, None
        for *_, line, amount, balance_after in lines:
            total += amount if isinstance(amount, int) else 0
            if total != balance_after:
                first_wrong = first_wrong or line
        if first_wrong:
            yield f"journal line {first_wrong}: its balance does not follow from the lines before"
        if total != balance:
            yield f"wallet {person} in server {server}: holds {balance}, the journal says {total}"


def _rounds(tx: Transaction) -> Iterator[str]:
    for rows in stored_rounds.settled_rows(tx):
        try:
            found = prove(to_record(rows)).faults
            round = stored_rounds.from_rows(rows)
            if rows[0].seal != stored_rounds.seal(
                round.state, round.venue.server_id, round.venue.channel_id
            ):
                found.append("it was changed after it was settled")
            if not stored_rounds.has_rightful_banker(tx, round.state):
                found.append("the banker does not follow from the round before")
            if not stored_rounds.has_rightful_pushes(tx, round.state):
                found.append("the offers to push do not follow from the round before")
            if [row.position for row in rows] != list(range(len(rows))):
                found.append("its seats are not numbered in order")
        except UNREADABLE as error:
            found = [f"it can't be read: {error}"]
        yield from (f"round {rows[0].id}: {fault}" for fault in found)


def _payouts(tx: Transaction) -> Iterator[str]:
    is_paid = exists().where(
        journal.c.movement == _MOVEMENT_OF_ROUND,
        journal.c.account == seats.c.person_id,
        journal.c.server_id == rounds.c.server_id,
        journal.c.at == rounds.c.deadline,
        journal.c.amount == seats.c.net,
        journal.c.balance_after == seats.c.balance_after,
    )
    query = select(rounds.c.id, seats.c.position).join_from(rounds, seats)
    unpaid = query.where(_IS_SETTLED, _IS_FOR_COINS, seats.c.person_id.is_not(None), ~is_paid)
    for round_id, position in stream(tx, unpaid):
        yield f"round {round_id}: the journal does not pay seat {position + 1} its result"
    has_lines = exists().where(journal.c.movement == _MOVEMENT_OF_ROUND)
    for (round_id,) in stream(tx, select(rounds.c.id).where(~_IS_FOR_COINS, has_lines)):
        yield f"round {round_id}: it is for points, but the journal pays it"


def _stray_rows(tx: Transaction) -> Iterator[str]:
    # Only SQLite lets an edit break a foreign key.
    if tx.dialect.name == "sqlite":
        broken = 'SELECT DISTINCT "table", parent FROM pragma_foreign_key_check'
        for table, parent in tx.exec_driver_sql(broken).all():
            yield f"table {table}: it refers to a row that {parent} lacks"

    personal = journal.c.account != HOUSE
    claims_a_wallet = personal | journal.c.balance_after.is_not(None)
    orphaned = select(journal.c.id).where(claims_a_wallet, ~exists().where(WALLET_OF_LINE))
    for (line,) in stream(tx, orphaned):
        yield f"journal line {line}: it belongs to no wallet"

    ownerless = ~exists().where(people.c.id == wallets.c.person_id)
    for server, person in stream(tx, select(*wallets.primary_key).where(ownerless)):
        yield f"wallet {person} in server {server}: it belongs to nobody"

    misplaced = or_(
        seats.c.server_id != rounds.c.server_id,
        seats.c.position.not_in(range(MOST_SEATS)),
        rounds.c.match_id.is_(None) & (seats.c.position >= SEATS),
        ~_IS_FOR_COINS & ((seats.c.stack != 0) | seats.c.balance_after.is_not(None)),
        seats.c.person_id.is_(None) & seats.c.balance_after.is_not(None),
    )
    for (round_id,) in stream(tx, select(rounds.c.id).join(seats).where(misplaced)):
        yield f"round {round_id}: a seat does not fit its table"

    lines = tx.scalar(select(func.count()).where(personal, journal.c.movement.like("round:%")))
    played = select(func.count()).select_from(rounds.join(seats))
    results = tx.scalar(played.where(_IS_SETTLED, _IS_FOR_COINS, seats.c.person_id.is_not(None)))
    if lines != results:
        yield f"the journal pays {lines} results, but the finished rounds have {results}"


def _tallies(tx: Transaction) -> Iterator[str]:
    played = (
        (seats.c.person_id == wallets.c.person_id)
        & (seats.c.server_id == wallets.c.server_id)
        # A round for points leaves no balance.
        & seats.c.balance_after.is_not(None)
    )
    query = (
        select(wallets.c.server_id, wallets.c.person_id, *tallies.COLUMNS)
        .add_columns(*seats.c["cards", "net", "position"])
        .add_columns(*rounds.c["base", "banker", "deadline", "rules"])
        .select_from(wallets.outerjoin(seats, played).outerjoin(rounds))
        .order_by(wallets.c.server_id, wallets.c.person_id, seats.c.round_id)
    )
    calendar_of = lru_cache(maxsize=1)(partial(servers.calendar, tx))
    for (server, person, *stored), rows in groupby(stream(tx, query), key=lambda row: row[:-7]):
        results = (
            tallies.Result(cards, net, base, position == banker, at, from_text(rules))
            for *_, cards, net, position, base, banker, at, rules in rows
            if cards is not None
        )
        try:
            plus = partial(tallies.Tally.plus, calendar=calendar_of(server))
            adds_up = reduce(plus, results, tallies.Tally()) == tuple(stored)
        except UNREADABLE:
            adds_up = False
        if not adds_up:
            yield f"wallet {person} in server {server}: its stats do not follow from its rounds"


def _matches(tx: Transaction) -> Iterator[str]:
    for match in stream(tx, select(tables).where(HAS_OWN_NUMBER).order_by(tables.c.id)):
        yield from _reported(f"match {match.id}", match_audit.faults_of_match(tx, match))
    yield from match_audit.stray_rows(tx)


def _tournaments(tx: Transaction) -> Iterator[str]:
    for (id,) in stream(tx, select(tournaments.c.id).order_by(tournaments.c.id)):
        yield from _reported(f"tournament {id}", tournament_audit.faults_of_tournament(tx, id))
    yield from tournament_audit.stray_tables(tx)


def _reported(subject: str, checks: Iterator[str]) -> list[str]:
    """The checks run here, so that a row that they can't read is one more fault."""
    try:
        found = list(checks)
    except UNREADABLE as error:
        found = [f"it can't be read: {error}"]
    return [f"{subject}: {fault}" for fault in found]
