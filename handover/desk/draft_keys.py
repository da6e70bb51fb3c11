"""The keys under which a browser keeps a rep's drafts.

A draft may hold what redaction would remove, so it is never sent to the server. The browser stores it encrypted, and
gets the key only for the rep who wrote it, and only while the conversation is kept.
"""

from collections.abc import Collection

from sqlmodel import col

from handover.store import Memory
from handover.tables import HandoverRow
from memory.conversations.tables import ConversationRow
from memory.identity.scopes import StaffScope

MAX_ASKED = 500


def draft_keys(memory: Memory, by: StaffScope, conversations: Collection[str]) -> dict[str, str]:
    asked = col(HandoverRow.conversation_id).in_([one for one in conversations if one.isprintable()])
    kept = {row.conversation_id for row in memory.tx.rows(HandoverRow, HandoverRow.tenant_id == by.tenant, asked)}
    # An erasure blanks a conversation that is going on, and does not delete it.
    rows = memory.tx.rows(ConversationRow, col(ConversationRow.id).in_(kept))
    return {row.id: memory.tx.secret.sign("draft", by.staff, row.id, str(row.erasures)) for row in rows}
