"""A server's unfinished job, and indexes that keep deletions from reading whole tables."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("servers", sa.Column("job", sa.Text))
    op.add_column(
        "servers", sa.Column("job_position", sa.BigInteger, nullable=False, server_default="0")
    )
    op.create_index("admin_log_by_admin", "admin_log", ["admin_id"])
    op.create_index("admin_log_by_member", "admin_log", ["member_id"])
    op.create_index("people_by_break", "people", ["break_until"])
