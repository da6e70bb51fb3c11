"""One transaction, and what every feature needs within it."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache
from typing import Any, TypeVar, cast

from sqlalchemy import ColumnElement, Select, and_, bindparam, delete, func, update
from sqlalchemy.orm import Mapped
from sqlmodel import col, select

from memory.db.engine import Database
from memory.db.read_cache import CachingSession
from memory.db.secret import Secret
from memory.db.tables import Owned, Table, all_tables
from memory.identity.scopes import AnyScope, Scope

Value = TypeVar("Value")
Row = TypeVar("Row", bound=Table)
OwnedRow = TypeVar("OwnedRow", bound=Owned)
Condition = ColumnElement[bool] | Mapped[bool] | bool

MAX_READ_AHEAD = 1000


@dataclass
class Transaction:
    database: Database
    session: CachingSession
    writing: bool
    now: datetime
    secret: Secret
    touched: set[str] = field(default_factory=set)
    """Topics whose watchers are woken after the commit."""
    before_commit: list[Callable[[], None]] = field(default_factory=list)

    _locked: set[str] = field(default_factory=set)
    _alone: bool = False

    def lock(self, *keys: str) -> None:
        if self.writing and not self.database.is_sqlite and not self._alone:
            for key in sorted(set(keys) - self._locked):
                self.database.lock(self.session, key)
                self._locked.add(key)
                self.read_afresh()

    def lock_found(self, finding: str, *values: str) -> bool:
        """Return whether the query found a key to lock."""
        if key := self.database.lock_found(self.session, finding, *values):
            self._locked.add(key)
            self.read_afresh()
        return bool(key)

    def lock_everything(self) -> None:
        """For work on very many customers. Call it before any other lock."""
        self.database.lock_everything(self.session)
        self._alone = True
        self.read_afresh()

    def read_afresh(self) -> None:
        """Whoever held a lock may have changed what was read before it."""
        self.session.forget()
        self.session.held.clear()
        self.session.ahead.clear()

    def seal_anew(self) -> None:
        """Encrypt every stored credential under the newest secret."""
        for table in all_tables():
            for column in (name for name in table.model_fields if name.endswith("_sealed")):
                for row in self.rows(table, getattr(table, column) != ""):
                    setattr(row, column, self.secret.seal(self.secret.unseal(getattr(row, column))))

    def once(self, key: Hashable, read: Callable[[], Value]) -> Value:
        """Return what `read` gave before, unless this transaction has changed it since. It must not be changed."""
        return self.session.once(key, read)

    def rows_cached(
        self, table: type[Row], order: str = "", limit: int | None = None, **equal: object
    ) -> Sequence[Row]:
        """Like `rows`, at half the cost and only once. A tuple matches any of its values, and "-at" is latest first."""
        equal = {name: one[0] if isinstance(one, tuple) and len(one) == 1 else one for name, one in equal.items()}
        if ahead := self.session.ahead:
            ahead.note(self.session.dirty)
            if (rows := ahead.find(table, equal, order)) is not None:
                self.session.rests_on({table})
                return rows[:limit]
        return self.once((table, order, limit, *equal.items()), lambda: self._select(table, order, limit, equal))

    def read_ahead(self, table: type[Row], column: str, keys: Collection[str], **equal: object) -> Sequence[Row]:
        """Read the rows of many keys in one statement, from which `rows_cached` then answers for each of them.

        A key is taken to have no rows but those with the `equal` values, so later questions must name those too.
        """
        self.session.flush()
        rows = self._select(table, "", MAX_READ_AHEAD + 1, {column: tuple(keys), **equal}) if keys else ()
        # Thousands may share a switchboard's number.
        if len(rows) > MAX_READ_AHEAD:
            keys, rows = (), ()
        self.session.ahead.cover(table, column, keys, rows)
        return rows

    def _select(self, table: type[Row], order: str, limit: int | None, equal: dict[str, object]) -> Sequence[Row]:
        self.session.flush_if_changed({table})
        shape = tuple((name, isinstance(value, tuple)) for name, value in equal.items())
        return self.session.scalars(_statement(table, shape, order, limit), equal).all()

    def get(self, table: type[Row], row_id: str) -> Row | None:
        self.session.rests_on({table})
        if (table, row_id) not in self.session.held:
            for row in self.rows_cached(table, id=row_id):
                self.session.hold(row)
        return self.session.held.get((table, row_id))

    def add(self, row: Row) -> Row:
        self.session.add(row)
        return row

    def rows(self, table: type[Row], *where: Condition, order: Any = None, limit: int | None = None) -> Sequence[Row]:
        order = order if isinstance(order, tuple) else (order,)
        return self.session.exec(select(table).where(*where).order_by(*order).limit(limit)).all()

    def first(self, table: type[Row], *where: Condition, order: Any = None) -> Row | None:
        return next(iter(self.rows(table, *where, order=order, limit=1)), None)

    def count(self, table: type[Row], *where: Condition) -> int:
        return self.session.exec(select(func.count()).select_from(table).where(*where)).one()

    def update(self, table: type[Row], *where: ColumnElement[bool], **values: object) -> int:
        return self.session.exec(update(table).where(*where).values(values)).rowcount

    def lease(
        self, table: type[Row], until: str, length: timedelta, *free: ColumnElement[bool], **values: object
    ) -> bool:
        """Keep other workers off the `free` rows by putting their column `until` ahead. False if there are none.

        One statement tests and sets, so of two workers one wins. A dead worker's lease just runs out.
        """
        return bool(self.update(table, *free, **{until: self.now + length}, **values))

    def delete(self, table: type[Row], *where: ColumnElement[bool]) -> int:
        return self.session.exec(delete(table).where(*where)).rowcount

    def owned(self, scope: Scope, table: type[OwnedRow], *where: Condition, order: Any = None) -> Sequence[OwnedRow]:
        return self.rows(table, within(scope, table), *where, order=order)

    def owned_cached(self, scope: Scope, table: type[OwnedRow], order: str = "", **equal: object) -> Sequence[OwnedRow]:
        """`owned`, in the manner of `rows_cached`."""
        return self.rows_cached(table, order, None, tenant_id=scope.tenant, owner=scope.owners, **equal)

    def copies(self, scope: Scope, table: type[OwnedRow], order: str = "") -> Sequence[OwnedRow]:
        """`owned_cached`, at a third of the cost for many rows. They have the columns alone, and cannot be changed."""
        self.session.flush_if_changed({table})
        statement = _statement(table, (("tenant_id", False), ("owner", True)), order, None, bare=True)
        rows = self.session.execute(statement, {"tenant_id": scope.tenant, "owner": scope.owners})
        return cast(Sequence[OwnedRow], rows.all())

    def find(self, scope: Scope, table: type[OwnedRow], row_id: str) -> OwnedRow | None:
        row = self.of_tenant(scope, table, row_id)
        return row if row and row.owner in scope.owners else None

    def of_tenant(self, scope: AnyScope, table: type[Row], row_id: str) -> Row | None:
        row = self.get(table, row_id)
        return row if row and row.tenant_id == scope.tenant else None


def within(scope: Scope, table: type[Owned]) -> ColumnElement[bool]:
    return and_(col(table.tenant_id) == scope.tenant, col(table.owner).in_(scope.owners))


@cache
def _statement(
    table: type[Table], shape: tuple[tuple[str, bool], ...], order: str, limit: int | None, *, bare: bool = False
) -> Select[Any]:
    """Built once, since building a statement takes longer than running it."""
    statement = select(*(getattr(table, name) for name in table.model_fields) if bare else (table,)).limit(limit)
    for name, several in shape:
        column = getattr(table, name)
        statement = statement.where(
            column.in_(bindparam(name, expanding=True)) if several else column == bindparam(name)
        )
    for name in order.split():
        statement = statement.order_by(getattr(table, name[1:]).desc() if name[0] == "-" else getattr(table, name))
    return statement.execution_options(autoflush=False, populate_existing=True, tables=(table,))
