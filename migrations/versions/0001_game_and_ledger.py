"""Rounds, wallets and the journal."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "meta",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "servers", sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False)
    )
    op.create_table(
        "people",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("discord_id", sa.BigInteger, unique=True),
        sa.Column("discord_language", sa.Text),
        sa.Column("dm_channel_id", sa.BigInteger),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "wallets",
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id"), primary_key=True),
        sa.Column("person_id", SERIAL, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("balance", sa.BigInteger, nullable=False),
        sa.CheckConstraint("balance >= 0", name="no_negative_wallet"),
        sa.Index("wallets_by_person", "person_id"),
    )
    op.create_table(
        "rounds",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id"), nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("base", sa.BigInteger, nullable=False),
        sa.Column("lobby_seconds", sa.Integer, nullable=False),
        sa.Column("bid_seconds", sa.Integer, nullable=False),
        sa.Column("multiplier_seconds", sa.Integer, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("commitment", sa.Text, nullable=False),
        sa.Column("regulars", sa.Text, nullable=False),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("deadline", sa.BigInteger, nullable=False),
        sa.Column("cut", sa.BigInteger),
        sa.Column("banker", sa.Integer),
        sa.Column("seal", sa.Text),
        sa.Index("rounds_by_server", "server_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "seats",
        sa.Column("round_id", SERIAL, sa.ForeignKey("rounds.id"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("person_id", SERIAL, sa.ForeignKey("people.id")),
        sa.Column("stack", sa.BigInteger, nullable=False),
        sa.Column("joined_at_version", sa.Integer, nullable=False),
        sa.Column("made_cut", sa.Boolean, nullable=False),
        sa.Column("cards", sa.Text, nullable=False),
        sa.Column("bid", sa.Integer),
        sa.Column("multiplier", sa.Integer),
        sa.Column("bid_timed_out", sa.Boolean, nullable=False),
        sa.Column("multiplier_timed_out", sa.Boolean, nullable=False),
        sa.Column("hand", sa.Text),
        sa.Column("net", sa.BigInteger),
        sa.Column("balance_after", sa.BigInteger),
        sa.Index("seats_by_person", "person_id", "server_id", "round_id"),
        sa.Index(
            "one_seat_per_server",
            "server_id",
            "person_id",
            unique=True,
            sqlite_where=sa.text("net IS NULL"),
            postgresql_where=sa.text("net IS NULL"),
        ),
    )
    op.create_table(
        "journal",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id"), nullable=False),
        sa.Column("movement", sa.Text, nullable=False),
        sa.Column("account", sa.BigInteger, nullable=False),
        sa.Column("amount", sa.BigInteger, nullable=False),
        sa.Column("balance_after", sa.BigInteger),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("movement", "account", name="one_line_per_movement"),
        sa.Index("journal_by_account", "server_id", "account", "id"),
        sa.Index("journal_by_server", "server_id", "id"),
    )
    op.create_table(
        "messages",
        sa.Column("round_id", SERIAL, sa.ForeignKey("rounds.id"), primary_key=True),
        sa.Column("reader", sa.BigInteger, primary_key=True),
        sa.Column("message_id", sa.BigInteger),
    )
