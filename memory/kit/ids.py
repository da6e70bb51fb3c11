"""Identifiers. Each is random and starts with its kind, so an id says nothing about a person."""

import secrets
from typing import NewType

TenantId = NewType("TenantId", str)
CustomerId = NewType("CustomerId", str)
StaffId = NewType("StaffId", str)
ConversationId = NewType("ConversationId", str)
MessageId = NewType("MessageId", str)
FactId = NewType("FactId", str)
IssueId = NewType("IssueId", str)


def new_id(kind: str) -> str:
    return f"{kind}_{secrets.token_hex(12)}"
