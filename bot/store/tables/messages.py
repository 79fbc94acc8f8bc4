"""The messages that are still pending. Each follows a subject, such as `round:7` or `match:3`."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, text, update

from bot.store import cache
from bot.store.engine.engines import Transaction
from bot.store.engine.prepared import Prepared
from bot.store.schema import messages, people
from bot.table.policy import TableId
from bot.tournament.state import TournamentId

SubjectId = TableId | TournamentId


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
_PENDING = Prepared(
    select(*messages.c[MessageKey._fields], *messages.c[MessageLocation._fields])
    .where(_OF_SUBJECT)
    .order_by(*messages.primary_key)
)
_FORGET = Prepared(
    delete(messages).where(*(column == bindparam(column.name) for column in messages.primary_key))
)
_NOTE_CHANNEL = update(people).where(
    people.c.id == bindparam("person"), people.c.discord_id.is_not(None)
)
_ADD = """
    INSERT INTO messages (subject, reader, server_id, last_call, channel_id, message_id, former_id)
    VALUES (:subject, :reader, :server_id, :last_call, :channel_id, :message_id, :former_id)
    ON CONFLICT (subject, reader, last_call)
"""
_AS_GIVEN = ", ".join(f"{name} = excluded.{name}" for name in MessageLocation._fields)
_ADD_IF_NEW = Prepared(text(f"{_ADD} DO NOTHING"))
_ADD_OR_MOVE = Prepared(text(f"{_ADD} DO UPDATE SET {_AS_GIVEN}"))


def add_pending(
    tx: Transaction, subject: SubjectId, server_id: int, readers: Collection[int]
) -> None:
    keys = (MessageKey(str(subject), reader, server_id) for reader in readers)
    _ADD_IF_NEW.run(tx, [key._asdict() | MessageLocation()._asdict() for key in keys])


def pending(tx: Transaction, subject: SubjectId) -> PendingMessages:
    rows, split = _PENDING.rows(tx, subject=str(subject)), len(MessageKey._fields)
    return {MessageKey(*row[:split]): MessageLocation(*row[split:]) for row in rows}


def subjects_with_pending(tx: Transaction) -> list[SubjectId]:
    subjects = tx.scalars(select(messages.c.subject).distinct().order_by(messages.c.subject))
    return [TournamentId.parse(each) or TableId.parse(each) for each in subjects]


def record(
    tx: Transaction,
    news: Mapping[MessageKey, MessageLocation | None],
    dm_channels: Mapping[int, int],
) -> None:
    """Note where messages are. None is one that is no longer pending."""
    _ADD_OR_MOVE.run(tx, [key._asdict() | where._asdict() for key, where in news.items() if where])
    _FORGET.run(tx, [key._asdict() for key, where in news.items() if not where])
    if dm_channels:
        rows = [{"person": person, "dm_channel_id": id} for person, id in dm_channels.items()]
        tx.execute(_NOTE_CHANNEL, rows)
        cache.drop_tables_of(tx, dm_channels)
