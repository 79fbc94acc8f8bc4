"""The messages that are still owed. Each follows a subject, such as `round:7`."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update

from bot.store.engines import Transaction, upsert
from bot.store.schema import messages, people

Owed = Mapping[int, int | None]
"""For each reader, the id of their message, or None if it is not known to have been sent."""


class MessageKey(NamedTuple):
    subject: str
    reader: int
    server_id: int


_OWED = select(messages.c.reader, messages.c.message_id).where(
    messages.c.subject == bindparam("of")
)
_FORGET = delete(messages).where(
    messages.c.subject == bindparam("of"), messages.c.reader == bindparam("person")
)
_NOTE_CHANNEL = update(people).where(
    people.c.id == bindparam("person"), people.c.discord_id.is_not(None)
)


def subject_of_round(round_id: int) -> str:
    return f"round:{round_id}"


def owe(tx: Transaction, subject: str, server_id: int, readers: Collection[int]) -> None:
    if readers:
        rows = [MessageKey(subject, reader, server_id)._asdict() for reader in readers]
        tx.execute(upsert(tx, messages).on_conflict_do_nothing(), rows)


def owed(tx: Transaction, subject: str) -> Owed:
    return dict(tx.execute(_OWED, {"of": subject}).all())


def owing_round_ids(tx: Transaction) -> set[int]:
    return {
        int(subject.removeprefix("round:")) for subject in tx.scalars(select(messages.c.subject))
    }


def record(
    tx: Transaction, news: Mapping[MessageKey, int | None], dm_channels: Mapping[int, int]
) -> None:
    """Note the ids of messages that were sent. An id of None is one that is owed no longer."""
    sent = [key._asdict() | {"message_id": id} for key, id in news.items() if id]
    done = [{"of": key.subject, "person": key.reader} for key, id in news.items() if not id]
    if sent:
        statement = upsert(tx, messages)
        newer = {"message_id": statement.excluded.message_id}
        tx.execute(
            statement.on_conflict_do_update(index_elements=["subject", "reader"], set_=newer), sent
        )
    if done:
        tx.execute(_FORGET, done)
    if dm_channels:
        tx.execute(
            _NOTE_CHANNEL, [{"person": p, "dm_channel_id": c} for p, c in dm_channels.items()]
        )
