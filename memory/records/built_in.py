"""A system of record for a company that connects none of its own."""

from sqlmodel import col

from memory.db.transaction import Transaction
from memory.identity.scopes import CustomerScope
from memory.ids import new_id
from memory.records.records import Record
from memory.records.tables import RecordRow


class BuiltInRecords:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def put(self, scope: CustomerScope, record: Record) -> None:
        """Add a record, or change the given values of the one with its id."""
        row = self._tx.first(RecordRow, col(RecordRow.customer_id).in_(scope.linked), RecordRow.reference == record.id)
        if row is None:
            row = RecordRow(
                id=new_id("rec"),
                tenant_id=scope.tenant,
                customer_id=scope.customer,
                reference=record.id,
                body="",
                at=self._tx.now,
            )
        else:
            record = Record.model_validate_json(row.body).model_copy(update=record.model_dump(exclude_unset=True))
        row.body = record.model_dump_json(exclude_defaults=True)
        self._tx.add(row)

    def of(self, scope: CustomerScope) -> list[Record]:
        newest_first = (col(RecordRow.at).desc(), col(RecordRow.reference).desc())
        rows = self._tx.rows(RecordRow, col(RecordRow.customer_id).in_(scope.linked), order=newest_first)
        return [Record.model_validate_json(row.body) for row in rows]
