"""Writes an erasure's tombstones. The journal holds them too, as a backup may be older than the data."""

from collections.abc import Collection, Iterator
from datetime import datetime
from functools import cached_property

from sqlmodel import col, select

from memory.access.tables import RequestKeyRow
from memory.db.transaction import Transaction
from memory.facts.facts import Writer
from memory.facts.tables import FactRow
from memory.identity.customers import LOST, Customers, Origin
from memory.identity.scopes import CustomerScope, Scope
from memory.identity.tables import AddressRow, CustomerRow, FormerAddressRow, TenantRow
from memory.identity.tenants import Tenants
from memory.issues.tables import TicketRow
from memory.kit.ids import CustomerId
from memory.privacy.journal import Change, Entry
from memory.privacy.tombstones import TombstoneKind, Tombstones


class ErasureTombstones:
    def __init__(self, tx: Transaction, customers: Customers) -> None:
        self._tx = tx
        self._customers = customers
        self._tombstones = Tombstones(tx)
        self._tenants = Tenants(tx)

    def note_cards(self, entry: Entry, customers: Collection[str]) -> None:
        """Put into the entry by what an import knows these customers. Call it before their cards are erased."""
        tenant, rows = (
            self._tenants.with_id(entry.tenant),
            self._tx.rows(CustomerRow, col(CustomerRow.id).in_(customers)),
        )
        digests = self._customers.digests(customers)
        if entry.extent != "memory_and_card":
            entry.cards = digests
            return
        addresses = self._tx.rows(AddressRow, col(AddressRow.customer_id).in_(customers))
        former = self._tx.rows(FormerAddressRow, col(FormerAddressRow.customer_id).in_(customers))
        entry.tombstones = digests
        entry.marks = [self._tombstones.key(tenant, TombstoneKind.ERASED_ADDRESS, row.value) for row in addresses]
        entry.marks += [row.digest for row in former]
        entry.tokens_until = max(filter(None, map(self._customers.tokens_until, rows)), default=None)

    def of_imported(self, scope: Scope) -> dict[str, str]:
        """Return, by its id, the tombstone of each fact and ticket that an import brought."""
        shared = (
            self._tx.rows(FactRow, FactRow.tenant_id == scope.tenant, FactRow.account == scope.shared_with)
            if scope.shared_with
            else ()
        )
        facts = [row for row in (*self._tx.owned(scope, FactRow), *shared) if row.author == Writer.IMPORT]
        return {
            **{
                r.id: self._tombstones.key(scope, TombstoneKind.IMPORTED_FACT, f"{r.account or r.owner}/{r.field}")
                for r in facts
            },
            **{
                row.id: self._tombstones.key(scope, TombstoneKind.IMPORTED_TICKET, f"{row.owner}/{row.reference}")
                for row in self._tx.owned(scope, TicketRow)
            },
        }

    def under_other_ids(self, entry: Entry) -> Iterator[CustomerScope]:
        """A customer whom one restore lost was made anew, so another backup may hold them under their first id."""
        for customer, digest in (*entry.tombstones, *entry.cards):
            if not self._tx.get(CustomerRow, customer) and (other := self._living.get(digest)):
                yield self._customers.scope(self._tenants.with_id(entry.tenant), CustomerId(other))

    def repeat(self, entry: Entry) -> None:
        """A customer or a write that came after the backup is not there to erase, but can be sent again."""
        tenant, at = self._tenants.with_id(entry.tenant), entry.asked_at
        for customer, digest in entry.cards:
            if not self._row(entry.tenant, customer, digest) and digest not in self._living:
                self._add(entry.tenant, customer, LOST + digest, at)
        for customer, digest in entry.tombstones:
            row = self._row(entry.tenant, customer, digest) or self._add(entry.tenant, customer, digest, at)
            row.external_id, row.erased_at = digest, max(at, row.erased_at or at)
            row.token_expires_at = max(filter(None, (row.token_expires_at, entry.tokens_until)), default=None)
        for mark in entry.marks:
            self._tombstones.put_key(tenant, mark, at)
        for key, fingerprint, made, detail in entry.retries:
            self._tx.session.merge(
                RequestKeyRow(id=key, tenant_id=entry.tenant, fingerprint=fingerprint, made=made, detail=detail, at=at)
            )

    def customers_of(self, change: Change) -> list[str]:
        """Return whom a change is for in restored data. One who is missing gets a row, to hold it until they return."""
        found = list(change.ids)
        for customer, digest in change.cards if self._tx.get(TenantRow, change.tenant) else ():
            row = self._row(change.tenant, customer, digest)
            known = self._living.get(digest) or (row.id if row else None)
            found.append(known or self._add(change.tenant, customer, LOST + digest, self._tx.now).id)
        return found

    @cached_property
    def _living(self) -> dict[str, str]:
        """The restored customers' ids, by the tombstones that they would have."""
        named = select(CustomerRow.id, CustomerRow.tenant_id, CustomerRow.external_id)
        found = self._tx.session.exec(named.where(col(CustomerRow.erased_at).is_(None)))
        return {self._customers.tombstone(tenant, external_id): customer for customer, tenant, external_id in found}

    def _row(self, tenant: str, customer: str, digest: str) -> CustomerRow | None:
        named = self._tx.rows_cached(CustomerRow, "external_id", tenant_id=tenant, external_id=(digest, LOST + digest))
        return next(iter(named), None) or self._tx.get(CustomerRow, customer)

    def _add(self, tenant: str, customer: str, external_id: str, at: datetime) -> CustomerRow:
        return self._tx.add(
            CustomerRow(
                id=customer,
                tenant_id=tenant,
                external_id=external_id,
                name="",
                origin=Origin.COMPANY,
                at=at,
                erased_at=at,
            )
        )
