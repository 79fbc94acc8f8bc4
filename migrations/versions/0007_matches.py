"""Matches, the people in them, and rounds that belong to one or are played for points."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("rounds", sa.Column("stakes", sa.Text, nullable=False, server_default="coins"))
    op.add_column("rounds", sa.Column("match_id", sa.BigInteger))
    op.add_column("rounds", sa.Column("number_in_match", sa.Integer))
    in_match = sa.text("match_id IS NOT NULL")
    op.create_index(
        "rounds_by_match",
        "rounds",
        ["match_id", "number_in_match"],
        unique=True,
        sqlite_where=in_match,
        postgresql_where=in_match,
    )
    op.create_table(
        "matches",
        sa.Column("id", ID, primary_key=True),
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id"), nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("parent_id", sa.BigInteger),
        sa.Column("is_age_restricted", sa.Boolean, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("second_language", sa.Text),
        sa.Column("sequence", sa.BigInteger, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("base", sa.BigInteger, nullable=False),
        sa.Column("stakes", sa.Text, nullable=False),
        sa.Column("has_ai", sa.Boolean, nullable=False),
        sa.Column("last_seed", sa.Text),
        sa.Column("commitment", sa.Text, nullable=False),
        sa.Column("opened_at", sa.BigInteger, nullable=False),
        sa.Column("deadline", sa.BigInteger, nullable=False),
        sa.Column("pause_seconds", sa.Integer, nullable=False),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("rounds_dealt", sa.Integer, nullable=False),
        sa.Column("cut", sa.BigInteger),
        sa.Column("stakes_raised_at", sa.BigInteger, nullable=False),
        sa.Column("is_pause_asked", sa.Boolean, nullable=False),
        sa.Column("ends_unless_resumed", sa.Boolean, nullable=False),
        sa.Column("ending", sa.Text),
        sa.Column("outage", sa.Text),
        sa.Index("matches_by_channel", "server_id", "channel_id", "id"),
        sqlite_autoincrement=True,
    )
    # A table's own indexes are made in no fixed order, and of two that tie SQLite takes the newer.
    is_open = sa.text("last_seed IS NOT NULL")
    op.create_index(
        "open_matches",
        "matches",
        ["server_id", "channel_id"],
        sqlite_where=is_open,
        postgresql_where=is_open,
    )
    is_seated = sa.text("status = 'seated'")
    op.create_table(
        "entrants",
        sa.Column("match_id", ID, sa.ForeignKey("matches.id"), primary_key=True),
        sa.Column("person_id", ID, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("joined_at_version", sa.Integer, nullable=False),
        sa.Column("position", sa.Integer),
        sa.Column("made_cut", sa.Boolean, nullable=False),
        sa.Column("has_played", sa.Boolean, nullable=False),
        sa.Column("is_ready", sa.Boolean, nullable=False),
        sa.Column("is_leaving", sa.Boolean, nullable=False),
        sa.Column("has_won", sa.Boolean),
        sa.Index("entrants_by_person", "person_id", "server_id", "match_id"),
        sa.Index("entrants_by_server", "server_id"),
        sa.Index(
            "one_match_per_server",
            "server_id",
            "person_id",
            unique=True,
            sqlite_where=is_seated,
            postgresql_where=is_seated,
        ),
    )
