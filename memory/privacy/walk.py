"""Deletes rows together with all that depends on them, by what each table declares."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, or_
from sqlmodel import col

from memory.db.tables import Table, all_tables
from memory.db.transaction import Transaction

BATCH = 500


class Walk:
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

    def delete_dependants(self, parents: Collection[str]) -> None:
        ids = list(parents)
        for start in range(0, len(ids), BATCH):
            for table in all_tables():
                if columns := table.handling.parents:
                    self.delete(table, or_(*(getattr(table, name).in_(ids[start : start + BATCH]) for name in columns)))
