"""A copy of all that is kept about one customer."""

from pydantic import JsonValue
from sqlmodel import col, or_

from memory.db.tables import Owned, all_tables
from memory.db.transaction import Transaction
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visits

# Machinery, and in `candidates` the ids of other people who share a phone number.
LEFT_OUT = {"tenant_id", "owner", "state", "key", "candidates", "pending", "expecting", "ordinal", "counted_as"}


class Export:
    def __init__(self, tx: Transaction, visits: Visits) -> None:
        self._tx = tx
        self._visits = visits

    def of(self, scope: CustomerScope) -> dict[str, JsonValue]:
        """Return each exported table's rows under the table's name, ready to be written as JSON."""
        owners = [*scope.linked, *self._visits.of_customer(scope)]
        copy: dict[str, JsonValue] = {"exported_at": self._tx.now.isoformat()}
        for table in all_tables():
            if table.handling.exported:
                named = ("owner",) if issubclass(table, Owned) else ("customer_id", "other_id", "id")
                theirs = or_(*(getattr(table, name).in_(owners) for name in named if hasattr(table, name)))
                rows = self._tx.rows(
                    table, col(table.tenant_id) == scope.tenant, theirs, order=getattr(table, "at", None)
                )
                copy[str(table.__tablename__)] = [row.model_dump(mode="json", exclude=LEFT_OUT) for row in rows]
        return copy
