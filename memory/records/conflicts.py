"""Places where a customer and the system of record disagree. The record stands, and staff are told."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from memory.conversations.events import Event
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
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def flag(self, scope: CustomerScope, record: Record, claim: str, said: Event) -> Dispute:
        """A later claim about the same record takes the place of an unsettled one."""
        same = self._tx.owned(
            scope, ConflictRow, ConflictRow.record_id == record.id, col(ConflictRow.settled_by).is_(None)
        )
        for earlier in same:
            self._tx.session.delete(earlier)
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
        rows = self._tx.owned(scope, ConflictRow, col(ConflictRow.settled_by).is_(None), order=col(ConflictRow.at))
        return [_dispute(row) for row in rows]

    def unsettled(self, by: Operator) -> list[Dispute]:
        waiting = (ConflictRow.tenant_id == by.tenant, col(ConflictRow.settled_by).is_(None))
        return [_dispute(row) for row in self._tx.rows(ConflictRow, *waiting, order=col(ConflictRow.at))]

    def settle(self, by: Operator, conflict: str, *, settled_by: str) -> None:
        if (row := self._tx.of_tenant(by, ConflictRow, conflict)) is None:
            raise NotFound("There is no such conflict.")
        row.settled_by = settled_by


def _dispute(row: ConflictRow) -> Dispute:
    return Dispute(row.id, row.owner, row.record_id, row.claim, row.on_record, row.source, row.at)
