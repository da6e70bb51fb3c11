"""Reads in a few statements what an import is about to ask of many customers, one by one."""

from collections.abc import Collection

from memory.db.transaction import Transaction
from memory.facts.tables import FactRow
from memory.identity.addresses import Address
from memory.identity.customers import Customers
from memory.identity.scopes import TenantScope
from memory.identity.tables import AddressRow, CustomerRow, LinkRow
from memory.privacy.tables import TombstoneRow
from memory.privacy.tombstones import TombstoneKind, Tombstones
from memory.records.tables import RecordRow


class Prefetch:
    """It only saves time: what it leaves out is read when it is asked for."""

    def __init__(self, tx: Transaction, customers: Customers, tombstones: Tombstones) -> None:
        self._tx = tx
        self._customers = customers
        self._tombstones = tombstones

    def cards(
        self,
        tenant: TenantScope,
        external_ids: Collection[str],
        addresses: Collection[Address],
        accounts: Collection[str],
        fields: Collection[str],
    ) -> None:
        cards = self._people(tenant, external_ids, addresses)
        accounts = {*accounts, *(card.account for card in cards if card.account)}
        holders = (*accounts, *(card.id for card in cards))
        self._read_marks(tenant, addresses, cards, [f"{holder}/{field}" for holder in holders for field in fields])
        self._tx.read_ahead(FactRow, "owner", [card.id for card in cards])
        self._tx.read_ahead(FactRow, "account", accounts)

    def records(
        self,
        tenant: TenantScope,
        external_ids: Collection[str],
        addresses: Collection[Address],
        references: Collection[str],
    ) -> None:
        cards = self._people(tenant, external_ids, addresses)
        self._read_marks(tenant, addresses, cards, ())
        self._tx.read_ahead(RecordRow, "customer_id", [card.id for card in cards])
        self._tx.read_ahead(RecordRow, "reference", references, tenant_id=tenant.tenant)

    def _people(
        self, tenant: TenantScope, external_ids: Collection[str], addresses: Collection[Address]
    ) -> list[CustomerRow]:
        tx, values = self._tx, {address.value for address in addresses}
        names = [name for one in external_ids for name in self._customers.stored_ids(tenant, one)]
        found = {row.id for row in tx.read_ahead(CustomerRow, "external_id", names, tenant_id=tenant.tenant)}
        found |= {row.customer_id for row in tx.read_ahead(AddressRow, "value", values, tenant_id=tenant.tenant)}
        for table, column in ((AddressRow, "customer_id"), (LinkRow, "customer_id"), (LinkRow, "other_id")):
            tx.read_ahead(table, column, found)
        return list(tx.read_ahead(CustomerRow, "id", found))

    def _read_marks(
        self,
        tenant: TenantScope,
        addresses: Collection[Address],
        cards: Collection[CustomerRow],
        facts: Collection[str],
    ) -> None:
        subjects = {
            TombstoneKind.ERASED_ADDRESS: [address.value for address in addresses],
            TombstoneKind.FORMER_ADDRESS: [address.value for address in addresses],
            TombstoneKind.FORGOTTEN: [card.id for card in cards],
            TombstoneKind.IMPORTED_FACT: facts,
        }
        keys = [self._tombstones.key(tenant, mark, subject) for mark, listed in subjects.items() for subject in listed]
        self._tx.read_ahead(TombstoneRow, "id", keys)
