"""The rules of each round, and of each wallet's best hand. Rows with none are Golden Bull's."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("rounds", sa.Column("rules", sa.Text))
    op.add_column(
        "wallets", sa.Column("best_hand_rules", sa.Text, nullable=False, server_default="")
    )
