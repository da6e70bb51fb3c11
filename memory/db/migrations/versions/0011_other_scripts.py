"""Makes messages in other scripts searchable, and works out again the terms of those that were."""

import sqlalchemy as sa
from alembic import op

from memory.kit.ids import new_id
from memory.recall.scripts import has_other_script
from memory.recall.terms import terms

revision = "0011"
down_revision = "0010"

_UNSEARCHABLE = """
    SELECT id, text FROM message
    WHERE kind = 'message' AND author = 'customer' AND NOT pending
    AND NOT EXISTS (SELECT 1 FROM recall_entry WHERE subject = message.id)
"""
_ENTER = """
    INSERT INTO recall_entry (id, tenant_id, owner, subject, kind, text, terms, speaker, conversation_id, seq, at)
    SELECT :entry, tenant_id, owner, id, 'message', text, :terms, name, conversation_id, seq, at
    FROM message WHERE id = :id
"""


def upgrade() -> None:
    connection = op.get_bind()

    def foreign(query: str) -> list[dict[str, str]]:
        rows = connection.execute(sa.text(query).execution_options(yield_per=1000))
        return [{"id": row.id, "terms": " ".join(terms(row.text))} for row in rows if has_other_script(row.text)]

    if entries := foreign("SELECT id, text FROM recall_entry"):
        connection.execute(sa.text("UPDATE recall_entry SET terms = :terms WHERE id = :id"), entries)
    if messages := foreign(_UNSEARCHABLE):
        connection.execute(sa.text(_ENTER), [message | {"entry": new_id("ent")} for message in messages])
