"""The addresses on customers' cards. Each proves its customer, so one that was replaced must go, and stay gone."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from enum import Enum, StrEnum, auto

from sqlmodel import col

from memory.db.transaction import Transaction
from memory.identity.addresses import Address, AddressKind
from memory.identity.scopes import AnyScope, CustomerScope, TenantScope
from memory.identity.tables import AddressRow, CustomerRow, FormerAddressRow
from memory.kit.errors import NotFound
from memory.kit.ids import new_id
from memory.privacy.journal import AddressesGone, Journal
from memory.privacy.tombstones import TombstoneKind, Tombstones


class Origin(StrEnum):
    """Who vouched for a card or an address."""

    COMPANY = "company"
    SITE_TOKEN = "site_token"
    CODE = "code"
    """The customer, who had proved who they were."""
    STAFF = "staff"
    """A rep, who made a record for a visitor, or a supervisor."""
    IMPORT = "import"
    """Only as what removed an address. What an import adds is the company's."""


class Listing(Enum):
    """How much a list of addresses from the company says."""

    COMPLETE = auto()
    BY_KIND = auto()
    """It is complete for mail if it holds a mail address, and likewise for numbers."""
    EXPORT = auto()
    """By kind, from a file that may be older than the card."""
    ADDITION = auto()
    """From a file that only adds."""


_BY_HAND = (Origin.CODE, Origin.STAFF)
_KINDS: tuple[AddressKind, ...] = ("email", "phone")


class AddressBook:
    def __init__(
        self,
        tx: Transaction,
        tombstones: Tombstones,
        journal: Journal,
        on_removal: Callable[[CustomerScope, Address], None],
    ) -> None:
        self._tx = tx
        self._tombstones = tombstones
        self._journal = journal
        self._on_removal = on_removal
        self._gone: dict[tuple[str, Origin], AddressesGone] = {}

    def add(self, scope: CustomerScope, address: Address, origin: Origin) -> None:
        """Add an address by hand, which also takes back an earlier removal."""
        self._add(scope, address, origin, self._former(scope, address))

    def begin(self, scope: CustomerScope, given: Collection[Address], origin: Origin) -> None:
        """Give a new card its addresses."""
        for address in given:
            self._add(scope, address, origin, None)

    def remove(self, scope: CustomerScope, address: Address, by: Origin) -> None:
        """What staff or the customer remove, no token, import or API call brings back."""
        if not (rows := self._tx.rows_cached(AddressRow, customer_id=scope.linked, value=address.value)):
            raise NotFound("That address is not on this customer's profile.")
        self._remove(scope, rows, by)

    def replace(self, scope: CustomerScope, given: Collection[Address], listing: Listing, origin: Origin) -> None:
        """Take the company's list. What was added here by hand stays only while that list does not change."""
        on_file = self._on_file(scope)
        listed = {address.value for address in given}
        kinds = set(_KINDS) if listing is Listing.COMPLETE else {address.kind for address in given}
        changed = set() if given else set(kinds)
        from_file = listing in (Listing.EXPORT, Listing.ADDITION)
        current = [row for row in on_file if row.origin not in _BY_HAND]
        # A file that lacks what has taken an address's place is older than that change. If nothing has, any may be.
        up_to_date = {row.kind for row in current} - {row.kind for row in current if row.value not in listed}
        for address in set(given) - {Address(row.value) for row in on_file}:
            former = self._former(scope, address)
            removed_live = former and former.removed_by in (Origin.SITE_TOKEN, Origin.COMPANY)
            succeeded = former and any(row.kind == address.kind and row.at >= former.at for row in current)
            if from_file and removed_live and not (succeeded and address.kind in up_to_date):
                kinds.discard(address.kind)
            elif not (former and former.removed_by in _BY_HAND):
                self._add(scope, address, origin, former)
                changed.add(address.kind)
        for row in on_file:
            if row.value in listed and row.origin != origin:
                row.origin = origin
        unlisted = [row for row in on_file if row.kind in kinds and row.value not in listed]
        changed |= {Address(row.value).kind for row in unlisted if row.origin not in _BY_HAND}
        if changed and listing is not Listing.ADDITION:
            going = [row for row in unlisted if row.kind in changed or listing is Listing.COMPLETE]
            self._remove(scope, going, Origin.IMPORT if from_file else Origin.COMPANY)

    def sign(self, scope: CustomerScope, kind: AddressKind, address: Address | None) -> None:
        """Take what a site token says of one kind of address. None means that the site has none any more."""
        on_file = [row for row in self._on_file(scope) if row.kind == kind]
        same = next((row for row in on_file if address and row.value == address.value), None)
        replaced = [row for row in on_file if row.signed and row is not same]
        if same:
            same.signed = True
        elif address:
            former = self._former(scope, address)
            if former and former.removed_by != Origin.SITE_TOKEN:
                return
            self._add(scope, address, Origin.SITE_TOKEN, former)
            # They may have changed it on the site before they ever opened the chat.
            from_company = [row for row in on_file if row.origin == Origin.COMPANY]
            replaced = replaced or (from_company if len(from_company) == 1 else [])
        self._remove(scope, replaced, Origin.SITE_TOKEN)

    def had(self, scope: CustomerScope, address: Address) -> bool:
        return self._former(scope, address) is not None

    def follow_lookup(self, scope: CustomerScope, address: Address, *, found: bool) -> None:
        """An address that the system of record once knew for this customer, and now does not, has been replaced."""
        for row in self._on_file(scope):
            if row.value == address.value and found:
                row.looked_up = True
            elif row.value == address.value and row.looked_up:
                self._remove(scope, [row], Origin.COMPANY)

    def repeat(self, gone: AddressesGone) -> None:
        """Remove from restored data what was removed after the backup."""
        # The restored data cannot tell which tokens are older than the change, so none brings the address back.
        by = Origin.COMPANY if gone.removed_by == Origin.SITE_TOKEN else Origin(gone.removed_by)
        for row_id, customer_id, digest in gone.addresses:
            if row := self._tx.get(AddressRow, row_id):
                self._retire(row, by)
            elif (card := self._tx.get(CustomerRow, customer_id)) and not _erased_after(card, gone.at):
                on_file = self._tx.rows_cached(AddressRow, customer_id=customer_id)
                known = {self._digest(TenantScope(card.tenant), one.value) for one in on_file}
                if digest not in known and not self._tx.rows_cached(
                    FormerAddressRow, customer_id=customer_id, digest=digest
                ):
                    self._tx.add(
                        FormerAddressRow(
                            id=row_id,
                            tenant_id=card.tenant,
                            customer_id=card.id,
                            digest=digest,
                            removed_by=by,
                            at=gone.at,
                        )
                    )

    def erase(self, tenant: AnyScope, customer: str) -> int:
        """Leave only tombstones of the addresses that they have and had. Return the rows removed."""
        for row in self._tx.rows(AddressRow, AddressRow.customer_id == customer):
            self._tombstones.put(tenant, TombstoneKind.ERASED_ADDRESS, row.value)
        for former in self._tx.rows(FormerAddressRow, FormerAddressRow.customer_id == customer):
            self._tombstones.put_key(tenant, former.digest)
        tables = (AddressRow, FormerAddressRow)
        return sum(self._tx.delete(table, col(table.customer_id) == customer) for table in tables)

    def _on_file(self, scope: CustomerScope) -> Sequence[AddressRow]:
        return self._tx.rows_cached(AddressRow, customer_id=scope.customer)

    def _former(self, scope: CustomerScope, address: Address) -> FormerAddressRow | None:
        rows = self._tx.rows_cached(FormerAddressRow, customer_id=scope.customer)
        return next((row for row in rows if row.digest == self._digest(scope, address.value)), None)

    def _add(self, scope: CustomerScope, address: Address, origin: Origin, former: FormerAddressRow | None) -> None:
        if former:
            self._tx.session.delete(former)
        self._tx.add(
            AddressRow(
                id=new_id("adr"),
                tenant_id=scope.tenant,
                customer_id=scope.customer,
                kind=address.kind,
                value=address.value,
                origin=origin,
                signed=origin is Origin.SITE_TOKEN,
                at=self._tx.now,
                proved_at=self._tx.now if origin is Origin.CODE else None,
            )
        )

    def _remove(self, scope: CustomerScope, rows: Sequence[AddressRow], by: Origin) -> None:
        for row in rows:
            if (gone := self._gone.get((scope.tenant, by))) is None:
                gone = self._gone[scope.tenant, by] = AddressesGone(removed_by=by, at=self._tx.now, addresses=[])
                self._journal.append_on_commit(self._tx, gone)
            gone.addresses.append((row.id, row.customer_id, self._digest(scope, row.value)))
            self._retire(row, by)
            self._on_removal(scope, Address(row.value))

    def _retire(self, row: AddressRow, by: Origin) -> None:
        self._tx.session.delete(row)
        self._tx.add(
            FormerAddressRow(
                id=row.id,
                tenant_id=row.tenant_id,
                customer_id=row.customer_id,
                digest=self._digest(TenantScope(row.tenant), row.value),
                removed_by=by,
                at=self._tx.now,
            )
        )

    def _digest(self, scope: AnyScope, value: str) -> str:
        return self._tombstones.key(scope, TombstoneKind.FORMER_ADDRESS, value)


def _erased_after(card: CustomerRow, at: datetime) -> bool:
    return any(erased >= at for erased in (card.erased_at, card.erased_before) if erased)
