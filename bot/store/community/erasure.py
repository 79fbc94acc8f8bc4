"""Forgetting a person, or a whole server."""

import re
from typing import NamedTuple

from sqlalchemy import Delete, bindparam, delete, exists, func, select, tuple_, update

from bot.store import cache, schema
from bot.store.coins import ledger
from bot.store.community import announcements, jobs, people
from bot.store.community.people import Person
from bot.store.engine.engines import Transaction
from bot.store.reports.exports import stream
from bot.store.schema import (
    admin_log,
    competitors,
    daily_attempts,
    daily_shares,
    departed,
    drills,
    entrants,
    messages,
    rounds,
    seats,
    skills,
    tables,
    tournaments,
    wallets,
)

_PERSON, _ENTRY = schema.people.c, admin_log.c


class Mentions(NamedTuple):
    """The admin log's reasons that name a person, each as it reads without the name."""

    reasons: dict[int, str]
    names: dict[int, set[str]]
    """By server."""
    last_entry_id: int


def find_mentions(tx: Transaction, person: Person, earlier: Mentions | None = None) -> Mentions:
    """This reads every server's log, unless an earlier search says where to look."""
    names = _names(tx, person.id, earlier.names if earlier else {})
    query = select(_ENTRY.id, _ENTRY.server_id, _ENTRY.reason)
    if earlier and earlier.names == names:
        # Written into the SQL, as there may be more than a statement's parameters allow.
        found = _ENTRY.id.in_(bindparam("found", list(earlier.reasons), literal_execute=True))
        query = query.where(found | (_ENTRY.id > earlier.last_entry_id))
    # The longest first, or "Ann" would leave the rest of "Ann Lee".
    patterns = {
        server_id: "|".join(map(re.escape, sorted(theirs, key=len, reverse=True)))
        for server_id, theirs in names.items()
    }
    reasons = {}
    for id, server_id, reason in stream(tx, query):
        words = f"{person.discord_id}|{patterns.get(server_id, person.discord_id)}"
        # Whole words only, or Ann would match "annual". Chinese has no spaces to go by.
        if (text := re.sub(rf"(?i)(?<![a-z0-9])({words})(?![a-z0-9])", "…", reason)) != reason:
            reasons[id] = text
    return Mentions(reasons, names, tx.scalar(select(func.max(_ENTRY.id))) or 0)


def _names(tx: Transaction, person_id: int, known: dict[int, set[str]]) -> dict[int, set[str]]:
    """Those already known are kept, as leaving a match's lobby takes the name with it."""
    names = {server_id: set(theirs) for server_id, theirs in known.items()}
    for table in wallets, entrants, competitors:
        query = select(table.c.server_id, table.c.name).distinct()
        for server_id, name in tx.execute(query.where(table.c.person_id == person_id)):
            if name:
                names.setdefault(server_id, set()).add(name)
    return names


def erase_person(tx: Transaction, person: Person, earlier: Mentions | None, now: int) -> None:
    """Their coins go back to each house. Rounds and journal keep a number that leads nowhere."""
    if reasons := find_mentions(tx, person, earlier).reasons:
        rows = [{"entry": id, "reason": reason} for id, reason in reasons.items()]
        tx.execute(update(admin_log).where(_ENTRY.id == bindparam("entry")), rows)
    about_them = (_ENTRY.member_id == person.id) | (_ENTRY.admin_id == person.id)
    tx.execute(update(admin_log).where(about_them).values(reason=""))
    for wallet in ledger.wallets_of(tx, person.id):
        movement = f"deletion:{wallet.server_id}:{person.id}"
        ledger.move(tx, wallet.server_id, movement, {person.id: -wallet.balance}, now)
        ledger.label(tx, wallet, "", is_away=True)
    for table in entrants, competitors:
        tx.execute(update(table).where(table.c.person_id == person.id).values(name=""))
    cache.tournaments(tx).clear()
    for table in skills, drills, daily_attempts, daily_shares:
        tx.execute(delete(table).where(table.c.person_id == person.id))
    people.save(tx, Person(person.id, discord_id=None))
    tx.execute(delete(messages).where(messages.c.reader == person.id))


def finish_purge(tx: Transaction, server_id: int, now: int) -> None:
    """Every step in one transaction, for a ledger on which nobody is playing."""
    while not purge_step(tx, server_id, now):
        pass


def purge_step(tx: Transaction, server_id: int, now: int) -> bool:
    """Delete some of a server that is marked for it. Returns whether nothing is left to do."""
    if jobs.lock(tx, server_id)[0] != jobs.PURGE:
        return True
    cache.clear(tx)
    its_rounds = select(rounds.c.id).where(rounds.c.server_id == server_id)
    if round_ids := tx.scalars(its_rounds.limit(jobs.ROWS_PER_STEP // 4)).all():
        tx.execute(delete(seats).where(seats.c.round_id.in_(round_ids)))
        tx.execute(delete(rounds).where(rounds.c.id.in_(round_ids)))
        return False
    # A person is deleted with the last row that refers to them, so these tables come last.
    owners = {admin_log: _ENTRY.admin_id, competitors: competitors.c.person_id}
    owners |= {tournaments: tournaments.c.organiser_id}
    owners |= {t: t.c.person_id for t in (daily_attempts, entrants, wallets)}
    last = *owners, tables
    of_a_server = (t for t in schema.metadata.sorted_tables[::-1] if "server_id" in t.c)
    others = [t for t in of_a_server if t not in (seats, *last)]
    for table in (*others, *last):
        some = select(*table.primary_key).where(table.c.server_id == server_id)
        chosen = delete(table).where(tuple_(*table.primary_key).in_(some.limit(jobs.ROWS_PER_STEP)))
        if ids := tx.scalars(chosen.returning(owners.get(table, table.c.server_id))).all():
            if table in owners:
                tx.execute(_delete_unknown(now).where(_PERSON.id.in_(ids)))
            return False
    announcements.remove(tx, server_id)
    tx.execute(delete(schema.servers).where(schema.servers.c.id == server_id))
    return True


def forget_expired(tx: Transaction, now: int) -> None:
    """The ids that were kept only for a deletion's 31 days, or for a break that has now ended."""
    tx.execute(delete(departed).where(departed.c.until <= now))
    tx.execute(_delete_unknown(now).where(_PERSON.break_until <= now))


def _delete_unknown(now: int) -> Delete:
    """Those whom no server knows. A break and practice belong to no server, so they outlast any."""
    return delete(schema.people).where(
        ~exists().where(wallets.c.person_id == _PERSON.id),
        ~exists().where(entrants.c.person_id == _PERSON.id),
        ~exists().where(competitors.c.person_id == _PERSON.id),
        ~exists().where(tournaments.c.organiser_id == _PERSON.id),
        ~exists().where(_ENTRY.member_id == _PERSON.id),
        ~exists().where(drills.c.person_id == _PERSON.id),
        ~exists().where(daily_attempts.c.person_id == _PERSON.id),
        ~exists().where(_ENTRY.admin_id == _PERSON.id),
        func.coalesce(_PERSON.break_until, 0) <= now,
    )
