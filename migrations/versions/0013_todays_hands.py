"""Today's hands, the tally of a set of practice, and where a round was closed early."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("rounds", sa.Column("closed_in", sa.Text))
