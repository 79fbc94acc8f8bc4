"""Rows for the files that admins and players can download. They stream, in flat memory."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Select, and_, case, select

from bot.rules.modes import Stakes
from bot.store.engine.engines import Transaction
from bot.store.schema import (
    admin_log,
    competitors,
    daily_attempts,
    daily_shares,
    drills,
    entrants,
    heat_seats,
    journal,
    people,
    rounds,
    seats,
    skills,
    standings,
    tables,
    tournaments,
    wallets,
)
from bot.store.tables.rounds import AnyRow
from bot.store.tables.tables import HAS_OWN_NUMBER, IS_A_MATCH
from bot.table.options import TablePhase

WALLET_OF_LINE = and_(
    wallets.c.server_id == journal.c.server_id, wallets.c.person_id == journal.c.account
)


def stream(tx: Transaction, query: Select[*tuple[Any, ...]]) -> Generator[AnyRow, None, None]:
    with tx.execute(query.execution_options(yield_per=500)) as rows:
        yield from rows


def balances(tx: Transaction, server_id: int) -> Iterator[AnyRow]:
    query = (
        select(wallets.c.person_id, people.c.discord_id, wallets.c.name, wallets.c.balance)
        .join_from(wallets, people)
        .where(wallets.c.server_id == server_id)
        .order_by(wallets.c.person_id)
    )
    return stream(tx, query)


def newest_lines(tx: Transaction, server_id: int) -> Generator[AnyRow, None, None]:
    query = (
        select(journal, people.c.discord_id, wallets.c.name)
        .outerjoin_from(journal, wallets, WALLET_OF_LINE)
        .outerjoin(people, people.c.id == journal.c.account)
        .where(journal.c.server_id == server_id)
        .order_by(journal.c.id.desc())
    )
    return stream(tx, query)


def newest_matches(tx: Transaction, server_id: int) -> Generator[AnyRow, None, None]:
    """Finished matches in which cards were dealt."""
    query = (
        select(*tables.c["id", "deadline", "mode", "stakes", "base", "rounds_dealt"])
        .where(tables.c.server_id == server_id, tables.c.phase == TablePhase.FINISHED.value)
        .where(IS_A_MATCH)
        .order_by(tables.c.id.desc())
    )
    return stream(tx, query)


def people_in_match(tx: Transaction, match_id: int) -> Sequence[AnyRow]:
    query = select(people.c.id, people.c.discord_id, entrants.c.name).join_from(entrants, people)
    return tx.execute(query.where(entrants.c.table_id == match_id)).all()


def rows_of_person(tx: Transaction, person_id: int) -> Mapping[str, Iterator[AnyRow]]:
    """Every row that concerns a person, and nothing secret or about anybody else."""
    their_servers = select(wallets.c.server_id).where(wallets.c.person_id == person_id)
    entered = select(competitors.c.tournament_id).where(competitors.c.person_id == person_id)
    log = select(*admin_log.c["server_id", "at", "action", "facts", "reason"])
    stack = case((rounds.c.stakes == Stakes.COINS.value, seats.c.stack)).label("stack")
    seat = (stack if column is seats.c.stack else column for column in seats.c)
    queries: dict[str, Select[*tuple[Any, ...]]] = {
        "preferences": select(people).where(people.c.id == person_id),
        "wallets": select(wallets).where(wallets.c.person_id == person_id),
        "seasons": select(standings).where(standings.c.person_id == person_id),
        "done_as_admin": log.where(admin_log.c.admin_id == person_id),
        "done_by_admins": log.where(admin_log.c.member_id == person_id),
        "journal": select(journal)
        .where(journal.c.server_id.in_(their_servers), journal.c.account == person_id)
        .order_by(journal.c.server_id, journal.c.id),
        "rounds": select(*seat, *rounds.c["channel_id", "mode", "base", "banker", "stakes"])
        .add_columns(rounds.c.match_id.label("match"), rounds.c.number_in_match)
        .add_columns(
            rounds.c.deadline.label("at"), case((seats.c.made_cut, rounds.c.cut)).label("cut")
        )
        .join_from(seats, rounds)
        .where(seats.c.person_id == person_id, seats.c.net.is_not(None))
        .order_by(seats.c.server_id, seats.c.round_id),
        # The match's columns are named one by one, as an open match's row holds its seed.
        "matches": select(entrants.c.table_id.label("match"))
        .add_columns(*entrants.c["server_id", "name", "status", "has_played", "has_won"])
        .add_columns(*tables.c["channel_id", "opened_at", "mode", "base", "stakes", "has_ai"])
        .add_columns(*tables.c["rounds", "rounds_dealt", "phase", "ending", "tournament_id"])
        .add_columns(case((entrants.c.made_cut, tables.c.cut)).label("cut"))
        .join_from(entrants, tables)
        .where(entrants.c.person_id == person_id, HAS_OWN_NUMBER)
        .order_by(entrants.c.server_id, entrants.c.table_id),
        "tournaments": select(competitors).where(competitors.c.person_id == person_id),
        "heats": select(heat_seats).where(
            heat_seats.c.tournament_id.in_(entered), heat_seats.c.person_id == person_id
        ),
        "organised": select(*tournaments.c["id", "server_id", "channel_id", "starts_at"]).where(
            tournaments.c.organiser_id == person_id
        ),
        "skill": select(skills).where(skills.c.person_id == person_id),
        "practice": select(drills).where(drills.c.person_id == person_id),
        "todays_hands": select(daily_attempts).where(daily_attempts.c.person_id == person_id),
        "shared_hands": select(daily_shares).where(daily_shares.c.person_id == person_id),
    }
    return {name: stream(tx, query) for name, query in queries.items()}
