"""Wallets and the journal. No other code changes a balance.

A movement's key starts with its kind: `round:7`, `daily:SERVER:PERSON:DAY`. Its lines sum to
zero, the house taking up the difference, and the database refuses the same key twice.
"""

from collections.abc import Mapping

from sqlalchemy import bindparam, func, insert, select, update

from bot.store import cache
from bot.store.community import servers
from bot.store.engine.engines import Transaction
from bot.store.engine.prepared import Prepared
from bot.store.schema import HOUSE, journal, people, wallets
from bot.structs import Struct


class Wallet(Struct, frozen=True):
    server_id: int
    person_id: int
    name: str
    balance: int
    is_away: bool = False


_IN_SERVER = wallets.c.server_id == bindparam("server")
_ONE_WALLET = _IN_SERVER & (wallets.c.person_id == bindparam("person"))
_WALLETS = select(*wallets.c["server_id", "person_id", "name", "balance", "is_away"])
_FIND = Prepared(_WALLETS.where(_ONE_WALLET))
_UPDATE = Prepared(update(wallets).where(_ONE_WALLET))
_APPEND = Prepared(insert(journal))


def find(tx: Transaction, server_id: int, person_id: int) -> Wallet | None:
    return next((Wallet(*row) for row in _FIND.rows(tx, server=server_id, person=person_id)), None)


def wallets_of(tx: Transaction, person_id: int) -> list[Wallet]:
    return [Wallet(*row) for row in tx.execute(_WALLETS.where(wallets.c.person_id == person_id))]


def wallets_after(tx: Transaction, server_id: int, person_id: int, count: int) -> list[Wallet]:
    """In the order of their owners' ids, leaving out those who deleted their data."""
    query = _WALLETS.join(people).where(_IN_SERVER, people.c.discord_id.is_not(None))
    query = query.where(wallets.c.person_id > person_id).order_by(wallets.c.person_id).limit(count)
    return [Wallet(*row) for row in tx.execute(query, {"server": server_id})]


def open_wallet(tx: Transaction, wallet: Wallet, now: int) -> None:
    server_id, person_id = wallet.server_id, wallet.person_id
    servers.ensure(tx, server_id)
    empty = {"server_id": server_id, "person_id": person_id, "name": wallet.name, "balance": 0}
    tx.execute(insert(wallets), empty)
    move(tx, server_id, f"first:{server_id}:{person_id}", {person_id: wallet.balance}, now)


def label(tx: Transaction, wallet: Wallet, name: str, *, is_away: bool) -> None:
    whose = {"server": wallet.server_id, "person": wallet.person_id}
    _UPDATE.run(tx, [whose | {"name": name, "is_away": is_away}])


def last_moved_at(tx: Transaction, movements: list[str]) -> int | None:
    latest = select(func.max(journal.c.at)).where(journal.c.movement.in_(movements))
    return tx.execute(latest).scalar()


def move(
    tx: Transaction, server_id: int, movement: str, amounts: Mapping[int, int], now: int
) -> dict[int, int]:
    """Add each person's amount to their wallet, and return the new balances."""
    before = filter(None, (find(tx, server_id, person) for person in amounts))
    after = {wallet.person_id: wallet.balance + amounts[wallet.person_id] for wallet in before}
    _UPDATE.run(tx, [{"server": server_id, "person": p, "balance": after[p]} for p in amounts])
    cache.drop_tables_of(tx, amounts)
    lines = dict(amounts)
    if difference := sum(amounts.values()):
        lines[HOUSE] = -difference
    shared = {"server_id": server_id, "movement": movement, "at": now}
    rows = [{"account": a, "amount": n, "balance_after": after.get(a)} for a, n in lines.items()]
    _APPEND.run(tx, [shared | row for row in rows])
    return after
