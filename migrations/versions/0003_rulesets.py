"""The rules of each round, and of each wallet's best hand. Rows with none are Golden Bull's."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        # In the same transaction, 0002 leaves a cursor on `rounds`, which forbids altering it.
        op.execute("CLOSE ALL")
    op.add_column("rounds", sa.Column("rules", sa.Text))
    op.add_column(
        "wallets", sa.Column("best_hand_rules", sa.Text, nullable=False, server_default="")
    )
