"""How far a company has come with what its set-up cannot show."""

from memory.conversations.tables import ConversationRow
from memory.db.transaction import Transaction
from memory.identity.scopes import Operator
from memory.identity.tables import CustomerRow

UNNAMED = "our company"


def has_customers(tx: Transaction, by: Operator) -> bool:
    return tx.first(CustomerRow, CustomerRow.tenant_id == by.tenant) is not None


def has_conversations(tx: Transaction, by: Operator) -> bool:
    return tx.first(ConversationRow, ConversationRow.tenant_id == by.tenant) is not None
