"""Lets an unconfirmed mail be answered from a customer's memory without changing that memory.

The flows change rows as on any channel. Before the turn commits, each change to a row of the customer's is noted and
undone. The thread's next turn sees the noted changes again, nobody else does, and a pressed link makes them for good.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from sqlmodel import col

from memory.conversations.events import Event
from memory.conversations.mail.tables import HeldChangeRow
from memory.db.tables import Derived, all_tables
from memory.db.transaction import Transaction
from memory.identity.scopes import CustomerScope
from memory.identity.senders import SenderScope
from memory.kit.ids import new_id

_GONE = ""


class PendingChanges:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    @contextmanager
    def trying(self, scope: SenderScope, said: Event) -> Iterator[None]:
        self.keep_confirmed(scope)
        before = {row.id: (type(row), row.model_dump()) for row in self._rows(scope.linked)}
        self._make([scope.thread], scope.owners)
        yield
        after = {row.id: row for row in self._rows(scope.linked)}
        for row_id, (table, values) in before.items():
            if (row := after.pop(row_id, None)) is None:
                self._tx.add(table(**values))
                self._note(scope, said, row_id, _GONE, values["at"], None)
                continue
            for column, value in values.items():
                if getattr(row, column) != value:
                    self._note(scope, said, row_id, column, value, getattr(row, column))
                    setattr(row, column, value)
        # Some rows, such as a proposed action, are made in the customer's name whatever the scope.
        for row in after.values():
            self._note(scope, said, row.id, "owner", scope.thread, row.owner)
            row.owner = scope.thread

    def keep_confirmed(self, scope: CustomerScope) -> None:
        """Make the changes that became the customer's own when their thread joined their memory."""
        self._make(scope.linked, scope.linked)

    def _make(self, holders: Sequence[str], owners: Sequence[str]) -> None:
        changes = self._tx.rows(HeldChangeRow, col(HeldChangeRow.owner).in_(holders))
        rows = {row.id: row for row in self._rows(owners)} if changes else {}
        for change in changes:
            self._tx.session.delete(change)
            row = rows.get(change.subject)
            # What was changed since, on a channel that had proof, stands.
            if row is None or change.key != self._digest(getattr(row, change.field or "at")):
                continue
            if change.field == _GONE:
                self._tx.session.delete(row)
            else:
                kind: Any = type(row).model_fields[change.field].annotation
                setattr(row, change.field, TypeAdapter(kind).validate_python(change.text))

    def _note(self, scope: SenderScope, said: Event, row: str, column: str, old: object, new: object) -> None:
        self._tx.add(
            HeldChangeRow(
                id=new_id("hld"),
                tenant_id=scope.tenant,
                owner=scope.thread,
                subject=row,
                field=column,
                text=None if new is None else str(to_jsonable_python(new)),
                key=self._digest(old),
                source=said.id,
                at=self._tx.now,
            )
        )

    def _digest(self, value: object) -> str:
        return self._tx.secret.derive("held", str(to_jsonable_python(value)))

    def _rows(self, owners: Sequence[str]) -> list[Derived]:
        tables = [table for table in all_tables() if issubclass(table, Derived) and table is not HeldChangeRow]
        return [row for table in tables for row in self._tx.rows(table, col(table.owner).in_(owners))]
