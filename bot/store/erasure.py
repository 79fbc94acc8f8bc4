"""Forgetting a person, or a whole server."""

import re

from sqlalchemy import ColumnElement, Delete, bindparam, delete, exists, func, select, true, update

from bot.store import ledger, people, schema
from bot.store.engines import Transaction
from bot.store.schema import admin_log, departed, messages, rounds, wallets

_PERSON = schema.people.c


def server_ids_of(tx: Transaction, person_id: int) -> list[int]:
    return list(tx.scalars(select(wallets.c.server_id).where(wallets.c.person_id == person_id)))


def erase_person(tx: Transaction, person_id: int, now: int) -> None:
    """Their coins go back to each house. Rounds and journal keep a number that leads nowhere."""
    about_them = (admin_log.c.member_id == person_id) | (admin_log.c.admin_id == person_id)
    tx.execute(update(admin_log).where(about_them).values(reason=""))
    # A reason is free text, and may well name them, whoever the coins went to.
    if discord_id := tx.scalar(select(_PERSON.discord_id).where(_PERSON.id == person_id)):
        _strike_from_reasons(tx, str(discord_id), true())
    for server_id in server_ids_of(tx, person_id):
        if wallet := ledger.find(tx, server_id, person_id):
            if wallet.name:
                _strike_from_reasons(tx, wallet.name, admin_log.c.server_id == server_id)
            movement = f"deletion:{server_id}:{person_id}"
            ledger.move(tx, server_id, movement, {person_id: -wallet.balance}, now)
            ledger.label(tx, wallet, "", is_away=True)
    people.save(tx, people.Person(person_id, discord_id=None))
    tx.execute(delete(messages).where(messages.c.reader == person_id))


def purge_server(tx: Transaction, server_id: int, now: int) -> None:
    """Its members and admins go too, unless another server knows them."""
    members = select(wallets.c.person_id).where(wallets.c.server_id == server_id)
    admins = select(admin_log.c.admin_id).where(admin_log.c.server_id == server_id)
    its_people = [{"person": person_id} for person_id in tx.scalars(members.union(admins))]
    its_rounds = select(rounds.c.id).where(rounds.c.server_id == server_id)
    for table in reversed(schema.metadata.sorted_tables):
        if "round_id" in table.c:
            tx.execute(delete(table).where(table.c.round_id.in_(its_rounds)))
        elif "server_id" in table.c:
            tx.execute(delete(table).where(table.c.server_id == server_id))
    tx.execute(delete(schema.servers).where(schema.servers.c.id == server_id))

    if its_people:
        tx.execute(_forget_strangers(now).where(_PERSON.id == bindparam("person")), its_people)


def forget_expired(tx: Transaction, now: int) -> None:
    """The ids that were kept only for a deletion's 31 days, or for a break that has now ended."""
    tx.execute(delete(departed).where(departed.c.until <= now))
    tx.execute(_forget_strangers(now).where(_PERSON.break_until.is_not(None)))


def _forget_strangers(now: int) -> Delete:
    return delete(schema.people).where(
        ~exists().where(wallets.c.person_id == _PERSON.id),
        ~exists().where(admin_log.c.admin_id == _PERSON.id),
        # A break holds in every server, so it must outlast any one of them.
        func.coalesce(_PERSON.break_until, 0) <= now,
    )


def _strike_from_reasons(tx: Transaction, word: str, where: ColumnElement[bool]) -> None:
    # Whole words only, or Ann would take "annual" with her. Chinese has no spaces to go by.
    pattern = re.compile(rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])", re.IGNORECASE)
    reasons = select(admin_log.c.id, admin_log.c.reason).where(where, admin_log.c.reason != "")
    for id, reason in tx.execute(reasons).all():
        if pattern.search(reason):
            tx.execute(
                update(admin_log)
                .where(admin_log.c.id == id)
                .values(reason=pattern.sub("…", reason))
            )
