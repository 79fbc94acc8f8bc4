"""Forgetting a person, or a whole server."""

from sqlalchemy import delete, exists, func, select, update

from bot.store import ledger, people, schema
from bot.store.engines import Transaction
from bot.store.schema import admin_log, messages, rounds, wallets


def server_ids_of(tx: Transaction, person_id: int) -> list[int]:
    return list(tx.scalars(select(wallets.c.server_id).where(wallets.c.person_id == person_id)))


def erase_person(tx: Transaction, person_id: int, now: int) -> None:
    """Their coins go back to each house. Rounds and journal keep a number that leads nowhere."""
    for server_id in server_ids_of(tx, person_id):
        if wallet := ledger.find(tx, server_id, person_id):
            movement = f"deletion:{server_id}:{person_id}"
            ledger.move(tx, server_id, movement, {person_id: -wallet.balance}, now)
            ledger.label(tx, wallet, "", is_away=True)
    people.save(tx, people.Person(person_id, discord_id=None))
    # A reason is free text, and may well name them.
    involved = (admin_log.c.member_id == person_id) | (admin_log.c.admin_id == person_id)
    tx.execute(update(admin_log).where(involved).values(reason=""))
    tx.execute(delete(messages).where(messages.c.reader == person_id))


def purge_server(tx: Transaction, server_id: int, now: int) -> None:
    its_rounds = select(rounds.c.id).where(rounds.c.server_id == server_id)
    for table in reversed(schema.metadata.sorted_tables):
        if "round_id" in table.c:
            tx.execute(delete(table).where(table.c.round_id.in_(its_rounds)))
        elif "server_id" in table.c:
            tx.execute(delete(table).where(table.c.server_id == server_id))
    tx.execute(delete(schema.servers).where(schema.servers.c.id == server_id))

    person = schema.people.c
    tx.execute(
        delete(schema.people).where(
            ~exists().where(wallets.c.person_id == person.id),
            person.id.not_in(select(admin_log.c.admin_id)),
            # A break holds in every server, so it must outlast this one.
            func.coalesce(person.break_until, 0) <= now,
        )
    )
