"""A person's past rounds in one server, newest first."""

from typing import NamedTuple

from sqlalchemy import select

from bot.store.engines import Transaction
from bot.store.schema import rounds, seats


class PastRound(NamedTuple):
    id: int
    mode: str
    ended_at: int
    banker: int | None
    rules: str | None
    cards: str
    net: int
    balance_after: int
    position: int


def latest(
    tx: Transaction, server_id: int, person_id: int, *, count: int, skip: int = 0
) -> list[PastRound]:
    query = (
        select(*rounds.c["id", "mode", "deadline", "banker", "rules"])
        .add_columns(*seats.c["cards", "net", "balance_after", "position"])
        .join_from(seats, rounds)
        .where(seats.c.person_id == person_id, seats.c.server_id == server_id)
        .where(seats.c.net.is_not(None))
        .order_by(seats.c.round_id.desc())
    )
    found = map(PastRound._make, tx.execute(query.offset(skip).limit(count)))
    # Somebody can finish one round and then join an older lobby.
    return sorted(found, key=lambda round: round.ended_at, reverse=True)
