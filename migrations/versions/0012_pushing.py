"""Pushing: whether a table and its rounds have it, and what each seat was offered."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for table in "tables", "rounds":
        op.add_column(
            table, sa.Column("has_push", sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.add_column("seats", sa.Column("push", sa.Integer))
