"""How far a company has come with what its set-up cannot show."""

from memory.conversations.tables import ConversationRow
from memory.identity.scopes import Operator
from memory.identity.tables import CustomerRow
from memory.store import Memory

UNNAMED = "our company"


def has_customers(memory: Memory, by: Operator) -> bool:
    return memory.tx.first(CustomerRow, CustomerRow.tenant_id == by.tenant) is not None


def has_conversations(memory: Memory, by: Operator) -> bool:
    return memory.tx.first(ConversationRow, ConversationRow.tenant_id == by.tenant) is not None
