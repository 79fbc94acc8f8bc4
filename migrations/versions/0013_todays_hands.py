"""Today's hands, the tally of a set of practice, and where a round was closed early."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
IS_FINISHED = sa.text("wrong IS NOT NULL")


def upgrade() -> None:
    op.add_column("rounds", sa.Column("closed_in", sa.Text))
    op.add_column(
        "drills", sa.Column("marks", sa.Text, nullable=False, server_default=sa.text("''"))
    )
    op.create_table(
        "daily_sets",
        *_set_key(),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("rules_name", sa.Text, nullable=False),
        sa.Column("questions", sa.Text, nullable=False),
        sa.Column("finishers", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("messages", sa.Text, nullable=False, server_default="{}"),
    )
    op.create_table(
        "daily_attempts",
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id"), primary_key=True),
        sa.Column("person_id", ID, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("dealt_at", sa.BigInteger, primary_key=True),
        sa.Column("answers", sa.Text, nullable=False),
        sa.Column("wrong", sa.Integer),
        sa.Column("given_up", sa.BigInteger),
    )
    op.create_index("daily_attempts_by_person", "daily_attempts", ["person_id"])
    op.create_index(
        "daily_attempts_by_score",
        "daily_attempts",
        ["server_id", "dealt_at", "wrong", "given_up"],
        sqlite_where=IS_FINISHED,
        postgresql_where=IS_FINISHED,
    )
    op.create_table(
        "daily_shares",
        *_set_key(),
        sa.Column("channel_id", sa.BigInteger, primary_key=True),
        sa.Column("person_id", ID, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_index("daily_shares_by_person", "daily_shares", ["person_id"])


def _set_key() -> list[sa.Column[int]]:
    return [
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id"), primary_key=True),
        sa.Column("dealt_at", sa.BigInteger, primary_key=True),
    ]
