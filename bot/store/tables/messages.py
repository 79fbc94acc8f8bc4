"""The messages that are still pending. Each follows a subject, such as `round:7` or `match:3`."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update

from bot.store import cache
from bot.store.engine.engines import Transaction, upsert
from bot.store.schema import messages, people
from bot.table.policy import TableId


class MessageKey(NamedTuple):
    subject: str
    reader: int
    server_id: int
    last_call: str = ""
    """The phase that it calls the reader to. Empty for the table and for a hand."""


class MessageLocation(NamedTuple):
    channel_id: int | None = None
    message_id: int | None = None
    """None if it is not known to have been sent."""
    former_id: int | None = None
    """The copy that it has moved from, which is yet to be deleted."""


PendingMessages = Mapping[MessageKey, MessageLocation]

_OF_SUBJECT = messages.c.subject == bindparam("subject")
_PENDING = (
    select(*messages.c[MessageKey._fields], *messages.c[MessageLocation._fields])
    .where(_OF_SUBJECT)
    .order_by(*messages.primary_key)
)
_FORGET = delete(messages).where(
    *(column == bindparam(column.name) for column in messages.primary_key)
)
_NOTE_CHANNEL = update(people).where(
    people.c.id == bindparam("person"), people.c.discord_id.is_not(None)
)


def add_pending(tx: Transaction, table: TableId, server_id: int, readers: Collection[int]) -> None:
    if readers:
        rows = [MessageKey(str(table), reader, server_id)._asdict() for reader in readers]
        tx.execute(upsert(tx, messages).on_conflict_do_nothing(), rows)


def pending(tx: Transaction, table: TableId) -> PendingMessages:
    rows, split = tx.execute(_PENDING, {"subject": str(table)}), len(MessageKey._fields)
    return {MessageKey(*row[:split]): MessageLocation(*row[split:]) for row in rows}


def tables_with_pending(tx: Transaction) -> list[TableId]:
    subjects = select(messages.c.subject).distinct().order_by(messages.c.subject)
    return list(map(TableId.parse, tx.scalars(subjects)))


def record(
    tx: Transaction,
    news: Mapping[MessageKey, MessageLocation | None],
    dm_channels: Mapping[int, int],
) -> None:
    """Note where messages are. None is one that is no longer pending."""
    if sent := [key._asdict() | where._asdict() for key, where in news.items() if where]:
        statement = upsert(tx, messages)
        newer = {name: statement.excluded[name] for name in MessageLocation._fields}
        key = list(messages.primary_key)
        tx.execute(statement.on_conflict_do_update(index_elements=key, set_=newer), sent)
    if done := [key._asdict() for key, where in news.items() if not where]:
        tx.execute(_FORGET, done)
    if dm_channels:
        rows = [{"person": person, "dm_channel_id": id} for person, id in dm_channels.items()]
        tx.execute(_NOTE_CHANNEL, rows)
        cache.drop_tables_of(tx, dm_channels)
