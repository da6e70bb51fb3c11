"""What unconfirmed mail held, as commands that wait in order."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.create_table(
        "pending_change",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("tenant_id", sa.String(), nullable=False),
        sa.Column("owner", sa.String(), nullable=False, index=True),
        sa.Column("source", sa.String(), nullable=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False, index=True),
        sa.Column("deletes", sa.Boolean(), nullable=False),
        sa.Column("field", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=True),
        sa.Column("key", sa.String(), nullable=False),
    )
    # Each held column stood or fell alone, so each becomes a command. A deletion had no column, and a digest of `at`.
    # A change of owner needs no command: its row is the thread's, and joins the customer's memory with it.
    op.execute(
        """
        INSERT INTO pending_change (id, tenant_id, owner, source, at, position, subject, deletes, field, text, key)
        SELECT id, tenant_id, owner, source, at, row_number() OVER (PARTITION BY owner ORDER BY at, id), subject,
            field = '', CASE field WHEN '' THEN 'at' ELSE field END, text, key
        FROM held_change WHERE field <> 'owner'
        """
    )
    op.drop_table("held_change")
