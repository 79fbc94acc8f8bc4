"""Tournaments: who joined each, who sat where, and which tables were theirs."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("tables", sa.Column("tournament_id", sa.BigInteger))
    op.add_column("tables", sa.Column("heat", sa.Integer))

    op.create_table(
        "tournaments",
        sa.Column("id", _SERIAL, primary_key=True),
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id"), nullable=False),
        sa.Column("organiser_id", _SERIAL, sa.ForeignKey("people.id"), nullable=False),
        *_required(sa.BigInteger, "channel_id", "base", "deadline"),
        *_required(sa.Integer, "heats", "rounds", "empty_weeks", "version", "heat"),
        *_required(sa.Text, "language", "mode", "seed", "commitment", "stage"),
        *_required(sa.Boolean, "is_age_restricted", "is_pause_asked"),
        sa.Column("parent_id", sa.BigInteger),
        sa.Column("second_language", sa.Text),
        sa.Column("rules", sa.Text),
        sa.Column("rules_name", sa.Text, nullable=False, server_default=sa.text("''")),
        sa.Column("banker_rule", sa.Text, nullable=False, server_default="bid"),
        sa.Column("has_push", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("has_show", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("starts_at", sa.BigInteger),
        sa.Column("weekly_minute", sa.Integer),
        sa.Column("ending", sa.Text),
        sqlite_autoincrement=True,
    )
    op.create_index("tournaments_by_server", "tournaments", ["server_id", "id"])
    op.create_index("tournaments_by_organiser", "tournaments", ["organiser_id"])
    is_open = sa.text("ending IS NULL")
    op.create_index(
        "one_tournament_per_channel",
        "tournaments",
        ["channel_id"],
        unique=True,
        sqlite_where=is_open,
        postgresql_where=is_open,
    )

    op.create_table(
        "competitors",
        sa.Column("tournament_id", _SERIAL, sa.ForeignKey("tournaments.id"), primary_key=True),
        sa.Column("person_id", _SERIAL, sa.ForeignKey("people.id"), primary_key=True),
        *_required(sa.BigInteger, "server_id", "lot"),
        *_required(sa.Text, "name", "attendance"),
        *_required(sa.Integer, "skipped_heat"),
        sa.Column("rank", sa.Integer),
        sa.Column("points", sa.Integer),
        sa.Column("total", sa.BigInteger),
        sa.UniqueConstraint("tournament_id", "rank", name="one_person_per_rank"),
    )
    op.create_index("competitors_by_person", "competitors", ["person_id", "server_id"])
    op.create_index("competitors_by_server", "competitors", ["server_id", "rank", "tournament_id"])

    op.create_table(
        "heat_seats",
        sa.Column("tournament_id", _SERIAL, sa.ForeignKey("tournaments.id"), primary_key=True),
        sa.Column("heat", sa.Integer, primary_key=True),
        sa.Column("person_id", sa.BigInteger, primary_key=True),
        *_required(sa.BigInteger, "server_id", "table_id", "total"),
        *_required(sa.Boolean, "is_finished"),
        sa.Column("place", sa.Integer),
    )
    op.create_index("heat_seats_by_server", "heat_seats", ["server_id"])


def _required(type: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, type, nullable=False) for name in names]
