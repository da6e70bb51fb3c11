"""Caches what one transaction has read, until it writes to a table that the reading rested on."""

from collections.abc import Callable, Hashable, Iterable
from itertools import chain
from typing import Any, TypeVar, cast

from sqlalchemy import event
from sqlalchemy.orm import ORMExecuteState
from sqlmodel import Session

from memory.db.read_ahead import ReadAhead

Value = TypeVar("Value")

# An import reads very many rows in one transaction, and none of them twice.
MAX_KEPT = 256
ANY_TABLE = object


class CachingSession(Session):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.held: dict[tuple[type, str], Any] = {}
        """Rows by their id. They are the very objects that the transaction changes, so a flush leaves them true."""
        self.has_deleted = False
        self.ahead = ReadAhead()
        self._known: dict[Hashable, tuple[Any, set[type]]] = {}
        self._reading: list[set[type]] = []

    def once(self, key: Hashable, read: Callable[[], Value]) -> Value:
        if key in self._known:
            self.flush_if_changed(self._known[key][1])
        if key not in self._known:
            self._reading.append(set())
            try:
                value = read()
            finally:
                tables = self._reading.pop()
            self.know(key, value, tables or {ANY_TABLE})
        value, tables = self._known[key]
        self.rests_on(tables)
        return cast(Value, value)

    def know(self, key: Hashable, value: object, tables: set[type]) -> None:
        if len(self._known) > MAX_KEPT:
            self._known.clear()
        self._known[key] = (value, tables)

    def hold(self, row: Any) -> None:
        if len(self.held) > MAX_KEPT:
            self.held.clear()
        self.held[type(row), row.id] = row

    def rests_on(self, tables: Iterable[type]) -> None:
        if self._reading:
            self._reading[-1].update(tables)

    def flush_if_changed(self, tables: set[type]) -> None:
        if (changed := self._changed()) and (ANY_TABLE in tables or changed & tables):
            self.flush()

    def forget(self, changed: set[type] | None = None) -> None:
        """Forget what rests on these tables, or everything."""
        self._known = {
            key: known
            for key, known in self._known.items()
            if changed is not None and ANY_TABLE not in known[1] and not changed & known[1]
        }

    def add(self, instance: object, *, _warn: bool = True) -> None:
        super().add(instance, _warn=_warn)
        self.ahead.note([instance])

    def delete(self, instance: object) -> None:
        self.has_deleted = True
        self.ahead.clear()
        self.held.clear()
        super().delete(instance)

    def _changed(self) -> set[type]:
        return {type(row) for row in chain(self.new, self.dirty, self.deleted)}


@event.listens_for(CachingSession, "after_flush")
def _flushed(session: CachingSession, _: object) -> None:
    session.forget(session._changed())
    if session.ahead:
        session.ahead.note([*session.new, *session.dirty])


@event.listens_for(CachingSession, "after_soft_rollback")
def _rolled_back(session: CachingSession, _: object) -> None:
    session.forget()
    session.held.clear()
    session.ahead.clear()


@event.listens_for(CachingSession, "do_orm_execute")
def _executing(running: ORMExecuteState) -> None:
    session = cast(CachingSession, running.session)
    if running.is_select:
        session.rests_on(running.execution_options.get("tables", (ANY_TABLE,)))
    else:
        session.has_deleted |= running.is_delete
        session.held.clear()
        session.ahead.clear()
        session.forget()
