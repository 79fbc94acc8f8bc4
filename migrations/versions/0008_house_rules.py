"""A table's banker rule, the name of its ruleset, and the phase in which hands are shown."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for table in ("rounds", "matches"):
        op.add_column(table, sa.Column("rules_name", sa.Text, nullable=False, server_default=""))
        op.add_column(
            table, sa.Column("banker_rule", sa.Text, nullable=False, server_default="bid")
        )
        op.add_column(
            table, sa.Column("has_show", sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.add_column("matches", sa.Column("rules", sa.Text))
    op.add_column(
        "seats", sa.Column("has_shown", sa.Boolean, nullable=False, server_default=sa.false())
    )
