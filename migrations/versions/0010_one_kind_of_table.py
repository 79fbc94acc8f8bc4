"""Matches become tables, each open single round gets one, and tables note who is there."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

# A held seat has no result yet.
OPEN_SINGLE_ROUNDS = """
    SELECT round_id FROM seats JOIN rounds ON rounds.id = round_id
    WHERE net IS NULL AND match_id IS NULL
"""


def upgrade() -> None:
    for index in ("matches_by_channel", "open_matches", "one_match_per_server"):
        op.drop_index(index)
    op.rename_table("matches", "tables")
    op.alter_column("entrants", "match_id", new_column_name="table_id")
    op.add_column("tables", sa.Column("policy", sa.Text, nullable=False, server_default="match"))
    op.add_column("tables", sa.Column("round_id", sa.BigInteger))
    op.add_column(
        "tables",
        sa.Column("previous_players", sa.Text, nullable=False, server_default=sa.text("''")),
    )
    for name in ("lobby_seconds", "bid_seconds", "multiplier_seconds"):
        op.add_column("tables", sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
    op.execute("""
        UPDATE tables SET (round_id, sequence) = (
            SELECT id, sequence FROM rounds
            WHERE match_id = tables.id AND number_in_match = tables.rounds_dealt
        )
        WHERE EXISTS (
            SELECT 1 FROM rounds
            WHERE match_id = tables.id AND number_in_match = tables.rounds_dealt
        )
    """)
    _give_open_rounds_tables()
    _track_who_is_there()
    # Of two indexes that tie SQLite takes the newer, so the partial one comes second.
    op.create_index("tables_by_channel", "tables", ["server_id", "channel_id", "id"])
    is_open, is_seated = sa.text("last_seed IS NOT NULL"), sa.text("status = 'seated'")
    op.create_index(
        "open_tables",
        "tables",
        ["server_id", "channel_id"],
        sqlite_where=is_open,
        postgresql_where=is_open,
    )
    op.create_index(
        "one_table_per_server",
        "entrants",
        ["server_id", "person_id"],
        unique=True,
        sqlite_where=is_seated,
        postgresql_where=is_seated,
    )


def _track_who_is_there() -> None:
    for table, name in ("rounds", "was_seen"), ("tables", "is_points_forced"):
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    for table, name in ("rounds", "failed_at"), ("entrants", "last_active_round"):
        op.add_column(table, sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("ended_by", sa.BigInteger))
    op.execute("""
        UPDATE rounds SET was_seen = TRUE
        WHERE id IN (SELECT round_id FROM tables WHERE phase = 'playing')
    """)
    op.execute("""
        UPDATE entrants
        SET last_active_round = (SELECT rounds_dealt FROM tables WHERE id = table_id)
        WHERE table_id IN (SELECT id FROM tables WHERE last_seed IS NOT NULL)
    """)


def _give_open_rounds_tables() -> None:
    op.execute(f"""
        INSERT INTO tables (
            id, policy, round_id, server_id, channel_id, is_age_restricted,
            language, second_language, sequence, rounds, mode, base, stakes, has_ai,
            rules, rules_name, banker_rule, has_show, last_seed, commitment, cut,
            opened_at, deadline, version, previous_players,
            lobby_seconds, bid_seconds, multiplier_seconds, pause_seconds,
            stakes_raised_at, is_pause_asked, ends_unless_resumed,
            phase, rounds_dealt, ending
        )
        SELECT
            -id, 'round', id, server_id, channel_id, FALSE,
            language, second_language, sequence, 1, mode, base, stakes, TRUE,
            rules, rules_name, banker_rule, has_show, seed, commitment, cut,
            opened_at, deadline, version, regulars,
            lobby_seconds, bid_seconds, multiplier_seconds, 0,
            0, FALSE, FALSE,
            CASE WHEN phase = 'lobby' THEN 'lobby' ELSE 'playing' END,
            CASE WHEN phase = 'lobby' THEN 0 ELSE 1 END,
            CASE WHEN phase <> 'lobby' THEN 'last_round' END
        FROM rounds WHERE id IN ({OPEN_SINGLE_ROUNDS})
    """)
    op.execute("""
        INSERT INTO entrants (
            table_id, person_id, server_id, name, status, joined_at_version, made_cut,
            is_ready, is_leaving, has_played, position
        )
        SELECT
            tables.id, seats.person_id, seats.server_id, name, 'seated', joined_at_version,
            made_cut, TRUE, FALSE, phase <> 'lobby', CASE WHEN phase <> 'lobby' THEN position END
        FROM tables
        JOIN seats ON seats.round_id = tables.round_id
        JOIN wallets ON wallets.server_id = seats.server_id AND wallets.person_id = seats.person_id
        WHERE policy = 'round'
    """)
    # A round now has seats only from its deal.
    op.execute("""
        DELETE FROM seats WHERE round_id IN (
            SELECT round_id FROM tables WHERE policy = 'round' AND phase = 'lobby'
        )
    """)
