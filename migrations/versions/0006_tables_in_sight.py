"""Tables that move, last calls, a table's second language, and its number in its channel."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column(
        "rounds", sa.Column("opened_at", sa.BigInteger, nullable=False, server_default="0")
    )
    op.add_column(
        "rounds", sa.Column("sequence", sa.BigInteger, nullable=False, server_default="0")
    )
    op.add_column("rounds", sa.Column("second_language", sa.Text))
    op.add_column(
        "people",
        sa.Column("wants_last_calls", sa.Boolean, nullable=False, server_default=sa.true()),
    )
    op.create_table(
        "channels",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id"), nullable=False),
        sa.Column("tables_opened", sa.BigInteger, nullable=False),
        sa.Index("channels_by_server", "server_id"),
    )
    rows = [
        dict(row) for row in op.get_bind().execute(sa.text("SELECT * FROM messages")).mappings()
    ]
    op.drop_table("messages")
    messages = op.create_table(
        "messages",
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("reader", sa.BigInteger, primary_key=True),
        sa.Column("last_call", sa.Text, primary_key=True, server_default=""),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("former_id", sa.BigInteger),
    )
    op.bulk_insert(messages, [row | {"last_call": ""} for row in rows])
