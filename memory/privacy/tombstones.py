"""Tombstones: keyed digests of what was erased, so that an import does not bring it back."""

from datetime import datetime
from enum import StrEnum

from memory.db.transaction import Transaction
from memory.identity.scopes import AnyScope
from memory.privacy.tables import TombstoneRow


class TombstoneKind(StrEnum):
    FORGOTTEN = "forgotten"
    """Of a customer whose whole memory was erased."""
    ERASED_ADDRESS = "erased address"
    FORMER_ADDRESS = "former address"
    """One that an erased customer had earlier. It may be somebody else's by now."""
    IMPORTED_FACT = "imported fact"
    IMPORTED_TICKET = "imported ticket"
    MOVED = "moved"
    """Of a ticket or a record, and the customer who lost it."""


class Tombstones:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def put(self, scope: AnyScope, mark: TombstoneKind, subject: str, at: datetime | None = None) -> None:
        self.put_key(scope, self.key(scope, mark, subject), at)

    def put_first(self, scope: AnyScope, mark: TombstoneKind, subject: str) -> None:
        """For a subject that this transaction has made, and that therefore has no mark yet."""
        self._tx.add(TombstoneRow(id=self.key(scope, mark, subject), tenant_id=scope.tenant, at=self._tx.now))

    def put_key(self, scope: AnyScope, key: str, at: datetime | None = None) -> None:
        at = at or self._tx.now
        row = self._tx.get(TombstoneRow, key) or self._tx.add(TombstoneRow(id=key, tenant_id=scope.tenant, at=at))
        row.at = max(row.at, at)

    def clear(self, scope: AnyScope, mark: TombstoneKind, subject: str) -> None:
        if row := self._tx.get(TombstoneRow, self.key(scope, mark, subject)):
            self._tx.session.delete(row)

    def since(self, scope: AnyScope, mark: TombstoneKind, subject: str) -> datetime | None:
        """Return when it was last marked, if ever."""
        return self.since_key(self.key(scope, mark, subject))

    def since_key(self, key: str) -> datetime | None:
        row = self._tx.get(TombstoneRow, key)
        return row.at if row else None

    def key(self, scope: AnyScope, mark: TombstoneKind, subject: str) -> str:
        return "mrk_" + self._tx.secret.derive("mark", mark, scope.tenant, subject)[:32]
