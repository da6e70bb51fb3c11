"""A copy of all that is kept about one customer."""

import json
from base64 import b64encode

from pydantic import JsonValue
from sqlmodel import col, or_

from memory.conversations.attachments.tables import AttachmentRow, ContentRow
from memory.db.tables import Owned, Table, all_tables
from memory.db.transaction import Transaction
from memory.facts.policies import Policies
from memory.identity.scopes import CustomerScope
from memory.identity.tables import LinkRow
from memory.identity.visits import Visits
from memory.privacy.cascade import conversations_of
from memory.records.tables import RecordRow

# Machinery, and in `candidates` the ids of other people who share a phone number.
LEFT_OUT = {"tenant_id", "owner", "state", "key", "candidates", "pending", "expecting", "ordinal", "counted_as"}


class Export:
    def __init__(self, tx: Transaction, visits: Visits, policies: Policies) -> None:
        self._tx = tx
        self._visits = visits
        self._policies = policies

    def of(self, scope: CustomerScope) -> dict[str, JsonValue]:
        """Return each exported table's rows under the table's name, and why and for how long they are kept."""
        owners, policy = (
            [*scope.linked, *conversations_of(self._tx, self._visits, scope)],
            self._policies.current(scope),
        )
        copy: dict[str, JsonValue] = {
            "exported_at": self._tx.now.isoformat(),
            "fields": {
                name: rule.model_dump(mode="json", include={"label", "purpose", "belongs_to", "keep_days"})
                for name, rule in policy.fields.items()
            },
            "retention": policy.retention.model_dump(mode="json"),
        }
        for table in all_tables():
            if table.handling.exported:
                named = ("owner",) if issubclass(table, Owned) else ("customer_id", "other_id", "conversation_id", "id")
                theirs = or_(*(getattr(table, name).in_(owners) for name in named if hasattr(table, name)))
                order = tuple(getattr(table, name) for name in ("at", "seq", "position", "id") if hasattr(table, name))
                rows = self._tx.rows(table, col(table.tenant_id) == scope.tenant, theirs, order=order)
                copy[str(table.__tablename__)] = [self._plain(row) for row in rows]
        return copy

    def _plain(self, row: Table) -> JsonValue:
        values = row.model_dump(mode="json", exclude=LEFT_OUT)
        if isinstance(row, LinkRow) and row.undone_at:
            # They were two people after all, and the reason tells of both.
            del values["reason"]
        if isinstance(row, AttachmentRow) and (kept := self._tx.first(ContentRow, ContentRow.attachment_id == row.id)):
            return values | {"content_base64": b64encode(kept.content).decode()}
        return values | {"body": json.loads(row.body)} if isinstance(row, RecordRow) else values
