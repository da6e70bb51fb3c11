"""Cascading deletes: rows go together with all that depends on them, by what each table declares."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, delete, or_
from sqlmodel import col

from memory.conversations.mail.tables import ThreadRow
from memory.db.tables import Owned, Table, all_tables
from memory.db.transaction import Condition, Row, Transaction
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visits

Item = TypeVar("Item")

BATCH = 500


class Cascade:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self.removed: Counter[str] = Counter()
        self.ids: set[str] = set()
        self.sources: set[str] = set()
        """The messages from which the deleted rows came."""

    def delete(self, table: type[Table], *where: ColumnElement[bool]) -> None:
        source = getattr(table, "source", table.id)
        gone = self._tx.session.exec(delete(table).where(*where).returning(col(table.id), col(source))).all()
        if gone:
            self.removed[table.handling.label] += len(gone)
            self.ids.update(row_id for row_id, _ in gone)
            self.sources.update(source for row_id, source in gone if source and source != row_id)
            self.delete_dependants([row_id for row_id, _ in gone])

    def delete_among(
        self, table: type[Table], column: Any, values: Collection[str], *where: ColumnElement[bool]
    ) -> None:
        for batch in batches(values):
            self.delete(table, col(column).in_(batch), *where)

    def delete_dependants(self, parents: Collection[str]) -> None:
        for batch in batches(parents):
            for table in all_tables():
                if columns := table.handling.parents:
                    self.delete(table, or_(*(getattr(table, name).in_(batch) for name in columns)))

    def among(self, table: type[Row], column: Any, values: Collection[str], *where: Condition) -> list[Row]:
        return [row for batch in batches(values) for row in self._tx.rows(table, col(column).in_(batch), *where)]


def batches(ids: Collection[Item], size: int = BATCH) -> Iterator[list[Item]]:
    """A statement takes only so many parameters, and a customer of many years has more rows than that."""
    listed = list(ids)
    for start in range(0, len(listed), size):
        yield listed[start : start + size]


def owned_tables() -> list[type[Owned]]:
    return [table for table in all_tables() if issubclass(table, Owned)]


def conversations_of(tx: Transaction, visits: Visits, scope: CustomerScope) -> list[str]:
    """Mail from their address is answered from their memory, even if they never confirm that it was theirs."""
    threads = tx.rows(ThreadRow, col(ThreadRow.customer_id).in_(scope.linked))
    return list(dict.fromkeys([*visits.of_customer(scope), *(row.conversation_id for row in threads)]))
