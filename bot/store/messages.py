"""The messages that are still owed: each round's table, and each player's DM."""

from collections.abc import Collection, Mapping

from sqlalchemy import bindparam, delete, select, update

from bot.store.engines import Transaction, upsert
from bot.store.schema import messages, people

Owed = Mapping[int, int | None]
"""For each reader, the id of their message, or None if it is not known to have been sent."""
Key = tuple[int, int]
"""A round and a reader."""

_FORGET = delete(messages).where(
    messages.c.round_id == bindparam("round"), messages.c.reader == bindparam("person")
)
_NOTE_CHANNEL = update(people).where(
    people.c.id == bindparam("person"), people.c.discord_id.is_not(None)
)


def owe(tx: Transaction, round_id: int, readers: Collection[int]) -> None:
    if readers:
        rows = [{"round_id": round_id, "reader": reader} for reader in readers]
        tx.execute(upsert(tx, messages).on_conflict_do_nothing(), rows)


def owed(tx: Transaction, round_id: int) -> Owed:
    rows = tx.execute(select(messages).where(messages.c.round_id == round_id))
    return {row.reader: row.message_id for row in rows}


def owing_round_ids(tx: Transaction) -> set[int]:
    return set(tx.scalars(select(messages.c.round_id)))


def record(tx: Transaction, news: Mapping[Key, int | None], dm_channels: Mapping[int, int]) -> None:
    """Note the ids of messages that were sent. An id of None is one that is owed no longer."""
    sent = [{"round_id": r, "reader": p, "message_id": id} for (r, p), id in news.items() if id]
    done = [{"round": r, "person": p} for (r, p), id in news.items() if not id]
    if sent:
        statement = upsert(tx, messages)
        newer = {"message_id": statement.excluded.message_id}
        key = ["round_id", "reader"]
        tx.execute(statement.on_conflict_do_update(index_elements=key, set_=newer), sent)
    if done:
        tx.execute(_FORGET, done)
    if dm_channels:
        tx.execute(
            _NOTE_CHANNEL, [{"person": p, "dm_channel_id": c} for p, c in dm_channels.items()]
        )
