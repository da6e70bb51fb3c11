"""Caches a tenant's configuration between transactions, and knows when any process has changed it."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from memory.db.transaction import Transaction
from memory.identity.tables import TenantRow
from memory.kit.ids import TenantId, new_id

Value = TypeVar("Value")


def configured(tx: Transaction, tenant: TenantId, key: Hashable, read: Callable[[], Value]) -> Value:
    """`read` returns plain values, never a customer's, and whoever changes them calls `reconfigure` afterwards."""
    row = tx.get(TenantRow, tenant)
    stamp, kept = row.stamp if row else None, tx.database.configured.get((tenant, key))
    if kept is None or kept[0] != stamp:
        kept = tx.database.configured[tenant, key] = (stamp, read())
    return cast(Value, kept[1])


def reconfigure(tx: Transaction, tenant: TenantId) -> None:
    """A counter would come round again after a rollback, so the stamp is random."""
    if row := tx.get(TenantRow, tenant):
        row.stamp = new_id("edn")
        # This waits for a rival's commit, so that nothing older than it is kept under the new stamp.
        tx.session.flush()
