"""Places where a customer and the system of record disagree. The record stands, and staff are told."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from memory.conversations.events import Event
from memory.conversations.mail.pending_changes import PendingChanges
from memory.db.transaction import Transaction
from memory.identity.scopes import CustomerScope, Operator, Scope
from memory.kit.errors import NotFound
from memory.kit.ids import new_id
from memory.records.records import Record
from memory.records.tables import ConflictRow


@dataclass(frozen=True)
class Dispute:
    id: str
    owner: str
    record: str
    claim: str
    on_record: str
    source: str | None
    at: datetime


class Conflicts:
    def __init__(self, tx: Transaction, pending: PendingChanges) -> None:
        self._tx = tx
        self._pending = pending

    def flag(self, scope: CustomerScope, record: Record, claim: str, said: Event) -> Dispute:
        """A later claim about the same record takes the place of an unsettled one."""
        for earlier in self._pending.rows(scope, ConflictRow, "at", record_id=record.id):
            if earlier.settled_by is None:
                self._pending.delete(scope, earlier, unless_changed="settled_by")
        row = ConflictRow(
            id=new_id("cfl"),
            tenant_id=scope.tenant,
            owner=scope.owner,
            record_id=record.id,
            claim=claim,
            on_record=record.details,
            source=said.id,
            at=self._tx.now,
        )
        return _dispute(self._tx.add(row))

    def of(self, scope: Scope) -> list[Dispute]:
        return [_dispute(row) for row in self._pending.rows(scope, ConflictRow, "at") if row.settled_by is None]

    def unsettled(self, by: Operator) -> list[Dispute]:
        waiting = (ConflictRow.tenant_id == by.tenant, col(ConflictRow.settled_by).is_(None))
        return [_dispute(row) for row in self._tx.rows(ConflictRow, *waiting, order=col(ConflictRow.at))]

    def settle(self, by: Operator, conflict: str, *, settled_by: str) -> None:
        if (row := self._tx.of_tenant(by, ConflictRow, conflict)) is None:
            raise NotFound("There is no such conflict.")
        row.settled_by = settled_by


def _dispute(row: ConflictRow) -> Dispute:
    return Dispute(row.id, row.owner, row.record_id, row.claim, row.on_record, row.source, row.at)
