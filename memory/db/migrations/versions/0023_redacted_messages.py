"""Whether something was taken out of a message. Of those stored so far, only a marker in the text tells."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("message", sa.Column("redacted", sa.Boolean(), nullable=False, server_default=sa.false()))
    message = sa.table("message", sa.column("author"), sa.column("text"), sa.column("redacted", sa.Boolean()))
    marked = (message.c.author.in_(["customer", "rep"]), message.c.text.like("%[% removed]%"))
    op.execute(message.update().where(*marked).values(redacted=True))
