"""Forgetting a person, or a whole server."""

from sqlalchemy import bindparam, delete, exists, func, select, update

from bot.store import ledger, people, schema
from bot.store.engines import Transaction
from bot.store.schema import admin_log, messages, rounds, wallets

_PERSON = schema.people.c


def server_ids_of(tx: Transaction, person_id: int) -> list[int]:
    return list(tx.scalars(select(wallets.c.server_id).where(wallets.c.person_id == person_id)))


def erase_person(tx: Transaction, person_id: int, now: int) -> None:
    """Their coins go back to each house. Rounds and journal keep a number that leads nowhere."""
    # A reason is free text, and may well name them, whoever the coins went to.
    about_them = (admin_log.c.member_id == person_id) | (admin_log.c.admin_id == person_id)
    if discord_id := tx.scalar(select(_PERSON.discord_id).where(_PERSON.id == person_id)):
        about_them |= admin_log.c.reason.contains(str(discord_id))
    for server_id in server_ids_of(tx, person_id):
        if wallet := ledger.find(tx, server_id, person_id):
            if wallet.name:
                is_named = admin_log.c.reason.icontains(wallet.name, autoescape=True)
                about_them |= (admin_log.c.server_id == server_id) & is_named
            movement = f"deletion:{server_id}:{person_id}"
            ledger.move(tx, server_id, movement, {person_id: -wallet.balance}, now)
            ledger.label(tx, wallet, "", is_away=True)
    people.save(tx, people.Person(person_id, discord_id=None))
    tx.execute(update(admin_log).where(about_them).values(reason=""))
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

    forget = delete(schema.people).where(
        _PERSON.id == bindparam("person"),
        ~exists().where(wallets.c.person_id == _PERSON.id),
        ~exists().where(admin_log.c.admin_id == _PERSON.id),
        # A break holds in every server, so it must outlast this one.
        func.coalesce(_PERSON.break_until, 0) <= now,
    )
    if its_people:
        tx.execute(forget, its_people)
