"""The commands of an unconfirmed mail, which wait until the thread joins the customer's memory.

What a mail adds belongs to its thread. What it would change in a row of the customer's is a command: `update` or
`delete`. In any other scope these take effect at once. In a `SenderScope` they are stored in order, that scope alone
reads the rows as if they had been carried out, and `apply` carries them out.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from sqlalchemy import event
from sqlmodel import col

from memory.conversations.events import Event
from memory.conversations.mail.tables import PendingChangeRow
from memory.db.tables import Derived, all_tables
from memory.db.transaction import Transaction
from memory.identity.scopes import AnyScope, CustomerScope, Scope
from memory.identity.senders import SenderScope
from memory.kit.ids import new_id
from memory.privacy.cascade import Cascade

Row = TypeVar("Row", bound=Derived)


class PendingChanges:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._mail: str | None = None

    @contextmanager
    def answering(self, scope: SenderScope, mail: Event) -> Iterator[None]:
        """Commands given within it are this mail's. A write that bypasses them fails the turn instead of landing."""
        session = self._tx.session

        def refuse_direct_writes(*_: object) -> None:
            for row in (*session.new, *session.deleted, *filter(session.is_modified, session.dirty)):
                if isinstance(row, Derived) and self.waits(scope, row):
                    raise RuntimeError(f"An unconfirmed mail must change {row.handling.label} through PendingChanges.")

        session.flush()
        self._mail = mail.id
        event.listen(session, "before_flush", refuse_direct_writes)
        try:
            yield
            session.flush()
        finally:
            event.remove(session, "before_flush", refuse_direct_writes)
            self._mail = None

    def waits(self, scope: AnyScope, row: Derived) -> bool:
        """Say whether a change to this row must wait for a confirmation."""
        return isinstance(scope, SenderScope) and row.owner != scope.thread

    def update(self, scope: Scope, row: Row, **values: object) -> Row:
        """Take the row as the scope sees it, and return it as the scope sees it afterwards."""
        if not self.waits(scope, row):
            return row.sqlmodel_update(values)
        self._store(scope, row, {name: value for name, value in values.items() if getattr(row, name) != value})
        return _copy(row).sqlmodel_update(values)

    def delete(self, scope: AnyScope, row: Derived, *, unless_changed: str, cascade: bool = False) -> None:
        """`unless_changed` names the column that shows whether the row was dealt with while the command waited."""
        if isinstance(scope, SenderScope) and self.waits(scope, row):
            self._store(scope, row, {unless_changed: None}, deletes=True)
        elif cascade:
            Cascade(self._tx).delete(type(row), col(type(row).id) == row.id)
        else:
            self._tx.session.delete(row)

    def view(self, scope: AnyScope, row: Row | None) -> Row | None:
        """Return a stored row as the scope sees it, or None if one of its commands deletes it."""
        if row is None or not isinstance(scope, SenderScope):
            return row
        changes = _changes_to(row, self._of(scope.thread))
        return self._carry_out(changes, _copy(row)) if changes else row

    def find(self, scope: Scope, table: type[Row], row_id: str) -> Row | None:
        """`Transaction.find`, as the scope sees it."""
        return self.view(scope, self._tx.find(scope, table, row_id))

    def rows(self, scope: Scope, table: type[Row], order: str, **equal: object) -> Sequence[Row]:
        """`Transaction.owned_cached`, as the scope sees it."""
        if not (isinstance(scope, SenderScope) and self._of(scope.thread)):
            return self._tx.owned_cached(scope, table, order, **equal)
        # A command may change the very columns that choose and order the rows.
        seen = (self.view(scope, row) for row in self._tx.owned_cached(scope, table, order))
        rows = [row for row in seen if row and all(getattr(row, name) == value for name, value in equal.items())]
        for name in reversed(order.split()):
            rows.sort(key=attrgetter(name.lstrip("-")), reverse=name.startswith("-"))
        return rows

    def apply(self, scope: CustomerScope) -> None:
        """Carry out, once, the commands that became the customer's own when their thread joined their memory."""
        if not (changes := self._of(*scope.linked)):
            return
        self._tx.delete(PendingChangeRow, col(PendingChangeRow.owner).in_(scope.linked))
        subjects = {change.subject for change in changes}
        for table in (table for table in all_tables() if issubclass(table, Derived)):
            for row in self._tx.rows(table, col(table.owner).in_(scope.linked), col(table.id).in_(subjects)):
                if self._carry_out(_changes_to(row, changes), row) is None:
                    Cascade(self._tx).delete(table, col(table.id) == row.id)

    def _carry_out(self, changes: Sequence[PendingChangeRow], row: Row) -> Row | None:
        for _, group in groupby(changes, attrgetter("position")):
            command = list(group)
            # What was changed since, on a channel that had proof, stands.
            if any(change.key != self._digest(getattr(row, change.field)) for change in command):
                continue
            if command[0].deletes:
                return None
            for change in command:
                kind: Any = type(row).model_fields[change.field].annotation
                setattr(row, change.field, TypeAdapter(kind).validate_python(change.text))
        return row

    def _store(self, scope: Scope, row: Derived, values: dict[str, object], *, deletes: bool = False) -> None:
        position = 1 + max((change.position for change in self._of(scope.owner)), default=0)
        for name, value in values.items():
            self._tx.add(
                PendingChangeRow(
                    id=new_id("hld"),
                    tenant_id=scope.tenant,
                    owner=scope.owner,
                    position=position,
                    subject=row.id,
                    deletes=deletes,
                    field=name,
                    text=None if value is None else str(to_jsonable_python(value)),
                    key=self._digest(getattr(row, name)),
                    source=self._mail,
                    at=self._tx.now,
                )
            )

    def _of(self, *owners: str) -> Sequence[PendingChangeRow]:
        return self._tx.rows_cached(PendingChangeRow, "position", owner=owners)

    def _digest(self, value: object) -> str:
        return self._tx.secret.derive("held", str(to_jsonable_python(value)))


def _changes_to(row: Derived, changes: Sequence[PendingChangeRow]) -> list[PendingChangeRow]:
    """A callback has the id of its commitment, so the column tells which of the two a command is for."""
    return [change for change in changes if change.subject == row.id and change.field in type(row).model_fields]


def _copy(row: Row) -> Row:
    """A copy belongs to no session, so nothing that is done to it is written."""
    return type(row)(**row.model_dump())
