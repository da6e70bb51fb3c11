"""The addresses to which no follow-up may go."""

import hashlib
from collections.abc import Collection, Sequence

from sqlmodel import col

from handover.tables import OptOutRow
from memory.identity.addresses import Address, AddressKind
from memory.identity.scopes import AnyScope, CustomerScope
from memory.kit.ids import TenantId
from memory.privacy.journal import Change, Line
from memory.store import Memory

_KEYED = "opt_"


class OptOuts:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def holds(self, scope: AnyScope, address: Address) -> bool:
        return self._tx.get(OptOutRow, self._digest(scope, address)) is not None

    def set(self, scope: AnyScope, address: Address, *, out: bool = True) -> None:
        digest = self._digest(scope, address)
        self._put(scope.tenant, digest, out=out)
        self._memory.journal.append_on_commit(
            self._tx, Change(change="opted_out" if out else "opted_in", tenant=scope.tenant, ids=[digest])
        )

    def set_for(self, scope: CustomerScope, kinds: Collection[AddressKind], *, out: bool = True) -> None:
        for on_file in self._memory.customers.describe(scope).addresses:
            if on_file.address.kind in kinds:
                self.set(scope, on_file.address, out=out)

    def key_older_digests(self) -> None:
        """An earlier release kept them without a key, so that anybody with the database could test an address."""
        for row in self._tx.rows(OptOutRow, ~col(OptOutRow.id).startswith(_KEYED)):
            self._put(row.tenant, self._keyed(row.id), out=True)
            self._tx.delete(OptOutRow, col(OptOutRow.id) == row.id)

    def repeat(self, journal: Sequence[Line]) -> None:
        self.key_older_digests()
        for line in journal:
            if isinstance(line, Change) and line.change in ("opted_out", "opted_in"):
                self._put(line.tenant, self._keyed(line.ids[0]), out=line.change == "opted_out")

    def _put(self, tenant: TenantId, digest: str, *, out: bool) -> None:
        self._tx.lock(digest)
        if not out:
            self._tx.delete(OptOutRow, col(OptOutRow.id) == digest)
        elif not self._tx.count(OptOutRow, OptOutRow.id == digest):
            self._tx.add(OptOutRow(id=digest, tenant_id=tenant, at=self._tx.now))

    def _digest(self, scope: AnyScope, address: Address) -> str:
        return self._keyed(hashlib.sha256(f"{scope.tenant}/{address.value}".encode()).hexdigest())

    def _keyed(self, digest: str) -> str:
        return digest if digest.startswith(_KEYED) else _KEYED + self._tx.secret.derive("opt-out", digest)[:32]
