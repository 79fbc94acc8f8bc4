"""Settings, preferences, stats, seasons and the admin log."""

from functools import reduce
from itertools import groupby

import sqlalchemy as sa
from alembic import op

# The audit compares stats with this same sum, so the two must not be written separately.
from bot.store.tallies import Result, Tally

revision = "0002"
down_revision = "0001"

SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")
COUNTERS = (
    *("rounds", "wins", "net"),
    *("banker_rounds", "banker_wins", "banker_net"),
    *("week", "week_score"),
)


def upgrade() -> None:
    _add_columns()
    _add_tables()
    _tally_past_rounds()
    op.create_index(
        "wallets_by_balance", "wallets", ["server_id", "is_away", "balance", "person_id"]
    )
    op.create_index(
        "wallets_by_week", "wallets", ["server_id", "is_away", "week", "week_score", "person_id"]
    )


def _add_columns() -> None:
    op.add_column("servers", sa.Column("settings", sa.Text, nullable=False, server_default="{}"))
    op.add_column("servers", sa.Column("removed_at", sa.BigInteger))
    op.add_column("people", sa.Column("chosen_language", sa.Text))
    op.add_column(
        "people", sa.Column("wants_dm", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.add_column("people", sa.Column("break_until", sa.BigInteger))
    op.add_column(
        "wallets", sa.Column("is_away", sa.Boolean, nullable=False, server_default=sa.false())
    )
    for name in COUNTERS:
        op.add_column("wallets", sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("wallets", sa.Column("best_hand", sa.Text, nullable=False, server_default=""))


def _add_tables() -> None:
    op.create_table(
        "departed",
        sa.Column("discord_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("until", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "seasons",
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("ended_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "standings",
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id"), primary_key=True),
        sa.Column("season", sa.Integer, primary_key=True),
        sa.Column("person_id", SERIAL, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("balance", sa.BigInteger, nullable=False),
        sa.Index("standings_by_balance", "server_id", "season", "balance", "person_id"),
        sa.Index("standings_by_person", "person_id"),
    )
    op.create_table(
        "admin_log",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("server_id", sa.BigInteger, sa.ForeignKey("servers.id"), nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("admin_id", SERIAL, sa.ForeignKey("people.id"), nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("member_id", SERIAL, sa.ForeignKey("people.id")),
        sa.Column("facts", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Index("admin_log_by_server", "server_id", "id"),
    )


def _tally_past_rounds() -> None:
    connection = op.get_bind()
    played = sa.text(
        "SELECT s.server_id, s.person_id, s.cards, s.net, s.position, r.base, r.banker, r.deadline"
        " FROM seats s JOIN rounds r ON r.id = s.round_id"
        " WHERE s.person_id IS NOT NULL AND s.net IS NOT NULL"
        " ORDER BY s.person_id, s.server_id, s.round_id"
    )
    assignments = ", ".join(f"{name} = :{name}" for name in (*COUNTERS, "best_hand"))
    save = sa.text(f"UPDATE wallets SET {assignments} WHERE server_id = :s AND person_id = :p")
    with connection.execute(played.execution_options(yield_per=1000)) as rows:
        for (server_id, person_id), seats in groupby(rows, key=lambda row: row[:2]):
            results = (
                Result(s.cards, s.net, s.base, s.position == s.banker, s.deadline) for s in seats
            )
            tally = reduce(Tally.plus, results, Tally())
            connection.execute(save, {"s": server_id, "p": person_id, **tally._asdict()})
