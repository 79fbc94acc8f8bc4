"""A table's pace, and who has yet to pick a multiplier."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column(
        "tables", sa.Column("is_fast", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column(
        "people", sa.Column("is_newcomer", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.execute("""
        UPDATE people SET is_newcomer = false WHERE discord_id IS NOT NULL AND EXISTS (
            SELECT 1 FROM seats
            WHERE person_id = people.id AND multiplier IS NOT NULL AND NOT multiplier_timed_out
        )
    """)
