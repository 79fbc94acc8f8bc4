"""A message follows a subject, and a round says which outage gave its phase more time."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("rounds", sa.Column("outage", sa.Text))
    owed = op.get_bind().execute(
        sa.text(
            "SELECT 'round:' || round_id AS subject, reader, server_id, message_id"
            " FROM messages JOIN rounds ON rounds.id = round_id"
        )
    )
    rows = [dict(row) for row in owed.mappings()]
    op.drop_table("messages")
    messages = op.create_table(
        "messages",
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("reader", sa.BigInteger, primary_key=True),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger),
    )
    op.bulk_insert(messages, rows)
