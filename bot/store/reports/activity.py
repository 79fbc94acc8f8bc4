"""How much is being played, in queries that are quick at any size."""

from sqlalchemy import distinct, func, select

from bot.round.phases import Phase
from bot.store.engine.engines import Transaction
from bot.store.schema import people, rounds, servers

# Rounds end in nearly the order of their numbers, and only those have an index.
_MOST_OPENED_DURING_A_ROUND = 5_000


def rounds_since(tx: Transaction, at: int) -> tuple[int, int]:
    """How many have finished, and in how many servers."""
    earlier = select(rounds.c.id).where(rounds.c.deadline < at)
    last_earlier = tx.scalar(earlier.order_by(rounds.c.id.desc()).limit(1)) or 0
    query = select(func.count(), func.count(distinct(rounds.c.server_id))).where(
        rounds.c.id > last_earlier - _MOST_OPENED_DURING_A_ROUND,
        rounds.c.phase == Phase.SETTLED.value,
        rounds.c.deadline >= at,
    )
    count, in_servers = tx.execute(query).one()
    return count, in_servers


def is_unused(tx: Transaction) -> bool:
    return not any(tx.scalar(select(table.c.id).limit(1)) for table in (people, servers))


def size_on_postgres(tx: Transaction) -> int:
    return int(tx.execute(select(func.pg_database_size(func.current_database()))).scalar_one())
