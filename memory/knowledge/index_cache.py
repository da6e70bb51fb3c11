"""Caches search indexes between turns, and knows when any process has changed what they were built from."""

import threading
from collections.abc import Callable, Collection, Hashable
from typing import TypeVar, cast

from memory.db.config_cache import configured, reconfigure
from memory.db.transaction import Transaction
from memory.identity.scopes import AnyScope
from memory.kit.ids import TenantId, new_id
from memory.knowledge.tables import EditionRow

Built = TypeVar("Built")

MAX_INDEXES = 256


class IndexCache:
    """One for the process. It holds what the company wrote, and nothing that a customer said."""

    def __init__(self) -> None:
        self._kept: dict[object, tuple[str | None, object]] = {}
        self._lock = threading.Lock()

    def current(
        self,
        tx: Transaction,
        scope: AnyScope,
        kind: str,
        sources: Collection[str] | None,
        build: Callable[[], Built],
        besides: Hashable = (),
    ) -> Built:
        """`besides` is whatever else it is built from."""
        key = (scope.tenant, kind, None if sources is None else frozenset(sources), besides)
        edition = f"{scope.tenant}:{kind}"
        stamp = configured(
            tx, scope.tenant, edition, lambda: row.stamp if (row := tx.get(EditionRow, edition)) else None
        )
        kept = self._kept.get(key)
        if kept is None or kept[0] != stamp:
            kept = (stamp, build())
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = kept
            if len(self._kept) > MAX_INDEXES:
                del self._kept[next(iter(self._kept))]
        return cast(Built, kept[1])


def begin_change(tx: Transaction, tenant: TenantId, kind: str) -> None:
    """Keep other writers out, and outdate the indexes. A counter would come round again after a rollback."""
    key = f"{tenant}:{kind}"
    tx.lock(key)
    row = tx.first(EditionRow, EditionRow.id == key) or EditionRow(id=key, tenant_id=tenant, stamp="")
    row.stamp = new_id("edn")
    tx.add(row)
    reconfigure(tx, tenant)
