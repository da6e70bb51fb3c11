"""Customers' contact cards, and the links that merge two records."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, exists
from sqlmodel import col, func, or_, select

from memory.db.transaction import Transaction
from memory.identity.address_book import AddressBook, Listing
from memory.identity.address_book import Origin as Origin
from memory.identity.addresses import Address, parse_address
from memory.identity.scopes import AnyScope, CustomerScope, Operator
from memory.identity.tables import AddressRow, CustomerRow, LinkRow, MergeRequestRow, SiteKeyRow
from memory.identity.tenants import Tenants
from memory.kit.errors import Conflict, NotFound, Refused
from memory.kit.ids import CustomerId, new_id
from memory.privacy.journal import Change, Journal
from memory.records.tables import RecordRow, TaskRow

MAX_CHARS = 200
LOST = "lost:"
"""Before a tombstone, it holds the id of a customer whom a restore lost, so that their choices still count."""
_NEVER_LINKED = select(CustomerRow.id, CustomerRow.account).where(
    col(CustomerRow.tenant_id) == bindparam("tenant"),
    col(CustomerRow.external_id) == bindparam("external_id"),
    *(~exists().where(col(end) == CustomerRow.id) for end in (LinkRow.customer_id, LinkRow.other_id)),
)


@dataclass(frozen=True)
class AddressOnFile:
    id: str
    address: Address
    origin: Origin
    proved_at: datetime | None
    """When a code sent there was last entered."""


@dataclass(frozen=True)
class Customer:
    id: CustomerId
    external_id: str
    name: str
    account: str | None
    origin: Origin
    memory_on: bool
    active: bool
    addresses: tuple[AddressOnFile, ...]


@dataclass(frozen=True)
class Link:
    id: str
    customers: tuple[CustomerId, CustomerId]
    decided_by: str
    reason: str
    at: datetime
    undone_by: str | None
    undone_at: datetime | None


@dataclass(frozen=True)
class _Found:
    present: CustomerRow | None
    erased: CustomerRow | None
    lost: CustomerRow | None


class Customers:
    def __init__(self, tx: Transaction, tenants: Tenants, addresses: AddressBook, journal: Journal) -> None:
        self._tx = tx
        self._tenants = tenants
        self._addresses = addresses
        self._journal = journal

    def put(
        self,
        by: Operator,
        external_id: str,
        name: str,
        addresses: Sequence[str | Address] = (),
        account: str | None = None,
        origin: Origin = Origin.COMPANY,
        *,
        listing: Listing = Listing.BY_KIND,
    ) -> CustomerScope:
        """Create or update the customer whom the company knows by `external_id`."""
        for what, text in (("id", external_id), ("name", name), ("account", account or "")):
            if len(text) > MAX_CHARS or not text.isprintable():
                raise Refused(f"A customer's {what} must be printable text of at most {MAX_CHARS} characters.")
        if not external_id.strip():
            raise Refused("A customer needs an id.")
        region = self._tenants.describe(by).region
        given = {one if isinstance(one, Address) else parse_address(one, region) for one in addresses}
        self._tx.lock(f"{by.tenant}/{external_id}")
        found = self._find(by, external_id)
        if (row := found.present or found.erased) is None:
            if (row := found.lost) is None:
                return self._add(by, external_id, name, given, account or None, origin)
            row.origin, row.erased_at = origin, None
        elif row.erased_at and origin is not Origin.SITE_TOKEN:
            raise Conflict("This customer was erased. Only their own sign-in brings the record back.")
        elif row.erased_at:
            self._start_afresh(row)
        elif origin is Origin.COMPANY and row.origin != origin:
            row.origin = origin
        card = (external_id, name or row.name, row.account if account is None else account or None)
        # Even an equal value would make the row one to flush.
        if card != (row.external_id, row.name, row.account):
            row.external_id, row.name, row.account = card
        scope = self.scope(by, CustomerId(row.id))
        self._addresses.replace(scope, given, listing, origin)
        return scope

    def row_known_as(self, by: Operator, external_id: str) -> CustomerRow | None:
        """Return the row of the customer with this id, even if only their tombstone is left."""
        found = self._find(by, external_id)
        return found.present or found.erased

    def erased_before(self, scope: CustomerScope) -> datetime | None:
        """Return when their card was erased, if they have come back since."""
        row = self._tx.get(CustomerRow, scope.customer)
        return row.erased_before if row else None

    def scope(self, by: Operator, customer: CustomerId) -> CustomerScope:
        """Return the scope of a customer's whole memory. A writer has it alone until the commit."""
        if (row := self._tx.of_tenant(by, CustomerRow, customer)) is None:
            raise NotFound("There is no such customer.")
        linked = self._tx.once(("linked", customer), lambda: self._linked(customer))
        self._tx.lock(*linked)
        return CustomerScope(by.tenant, customer, linked, row.account)

    def known_as(self, by: Operator, external_id: str) -> CustomerScope:
        if alone := self._never_linked(by, external_id):
            return alone
        if not external_id.isprintable() or (row := self._find(by, external_id).present) is None:
            raise NotFound("There is no customer with that id.")
        self._tx.session.hold(row)
        return self.scope(by, CustomerId(row.id))

    def with_address(self, by: Operator, address: Address) -> list[CustomerScope]:
        rows = self._tx.rows_cached(AddressRow, value=address.value, tenant_id=by.tenant)
        return [self.scope(by, CustomerId(customer)) for customer in sorted({row.customer_id for row in rows})]

    def was_erased(self, by: Operator, external_id: str) -> bool:
        return self._find(by, external_id).erased is not None

    def was_lost(self, by: Operator, external_id: str) -> bool:
        return self._find(by, external_id).lost is not None

    def remembers(self, scope: CustomerScope) -> bool:
        """Whether their memory is on."""
        return all(row.memory_on for one in scope.linked if (row := self._tx.get(CustomerRow, one)))

    def describe(self, scope: CustomerScope) -> Customer:
        return self._tx.once(("card", scope), lambda: self._describe(scope))

    def _describe(self, scope: CustomerScope) -> Customer:
        rows = {row.id: row for one in scope.linked if (row := self._tx.get(CustomerRow, one))}
        row = rows[scope.customer]
        addresses = self._tx.rows_cached(AddressRow, "value", customer_id=scope.linked)
        return Customer(
            id=scope.customer,
            external_id=row.external_id,
            name=row.name,
            account=row.account,
            origin=Origin(row.origin),
            active=row.active,
            memory_on=self.remembers(scope),
            addresses=tuple(AddressOnFile(a.id, Address(a.value), Origin(a.origin), a.proved_at) for a in addresses),
        )

    def set_active(self, scope: CustomerScope, *, active: bool) -> None:
        """An inactive customer's memory stays, but no token or code proves them any more."""
        self._tx.update(CustomerRow, col(CustomerRow.id) == scope.customer, active=active)
        ids: list[str] = [scope.customer]
        self._journal.append(
            Change(
                change="reactivated" if active else "deactivated", tenant=scope.tenant, ids=ids, cards=self.digests(ids)
            )
        )

    def external_ids(self, scope: CustomerScope) -> list[str]:
        rows = self._tx.rows(CustomerRow, col(CustomerRow.id).in_(scope.linked), col(CustomerRow.erased_at).is_(None))
        return [row.external_id for row in sorted(rows, key=lambda row: row.id != scope.customer)]

    def switch_memory(self, scope: CustomerScope, *, on: bool) -> None:
        self._tx.update(CustomerRow, col(CustomerRow.id).in_(scope.linked), memory_on=on)
        self._journal.append_on_commit(
            self._tx,
            Change(
                change="memory_on" if on else "memory_off",
                tenant=scope.tenant,
                ids=[*scope.linked],
                cards=self.digests(scope.linked),
            ),
        )

    def link(self, scope: CustomerScope, other: CustomerScope, *, decided_by: str, reason: str) -> Link:
        """Merge two records. Each keeps its own rows, so that the merge can be undone."""
        if other.tenant != scope.tenant:
            raise NotFound("There is no such customer.")
        if other.customer in scope.linked:
            raise Conflict("These records are already one.")
        if not decided_by.strip() or not reason.strip():
            raise Refused("A merge needs the name of who decided it, and their reason.")
        both = (*scope.linked, *other.linked)
        self._tx.delete(
            MergeRequestRow, col(MergeRequestRow.customer_id).in_(both), col(MergeRequestRow.other_id).in_(both)
        )
        row = LinkRow(
            id=new_id("lnk"),
            tenant_id=scope.tenant,
            customer_id=scope.customer,
            other_id=other.customer,
            decided_by=decided_by,
            reason=reason,
            at=self._tx.now,
        )
        return _link(self._tx.add(row))

    def request_merge(self, scope: CustomerScope, other: CustomerScope) -> None:
        """Put two records before staff, because one's customer has proved an address of the other's."""
        pair = {"customer_id": scope.customer, "other_id": other.customer}
        if not self._tx.rows_cached(MergeRequestRow, "", None, **pair):
            self._tx.add(MergeRequestRow(id=new_id("mrq"), tenant_id=scope.tenant, at=self._tx.now, **pair))

    def unlink(self, scope: CustomerScope, link_id: str, *, decided_by: str) -> None:
        row = next((row for row in self._links(scope.linked) if row.id == link_id and not row.undone_at), None)
        if row is None:
            raise NotFound("This customer has no such link.")
        row.undone_by, row.undone_at = decided_by, self._tx.now

    def links(self, scope: CustomerScope) -> list[Link]:
        return [_link(row) for row in self._links(scope.linked)]

    def erase_card(self, tenant: Operator, customer: CustomerId) -> int:
        """Leave only keyed digests of the id and addresses, so that no import revives them. Return the rows removed."""
        row = self._tx.of_tenant(tenant, CustomerRow, customer)
        if row is None or row.erased_at:
            return 0
        row.external_id, row.erased_at = self.tombstone(tenant.tenant, row.external_id), self._tx.now
        row.name, row.account, row.token_digest = "", None, None
        row.token_expires_at = self.tokens_until(row)
        links = self._links([customer])
        for link in links:
            self._tx.session.delete(link)
        return 1 + len(links) + self._addresses.erase(tenant, customer)

    def tokens_until(self, row: CustomerRow) -> datetime | None:
        """Return when the site tokens that this customer may hold now expire.

        They may hold one that was never seen, so the site's latest for anybody counts too, unless it is long-lived.
        """
        soon = col(CustomerRow.token_expires_at) <= self._tx.now + timedelta(days=1)
        latest = select(func.max(CustomerRow.token_expires_at)).where(CustomerRow.tenant_id == row.tenant_id, soon)
        forgotten = (key.forgotten_until for key in self._tx.rows_cached(SiteKeyRow, tenant_id=row.tenant_id))
        return max(filter(None, (row.token_expires_at, self._tx.session.exec(latest).one(), *forgotten)), default=None)

    def add_nobody(self, tenant: str, at: datetime, erased_at: datetime | None) -> str:
        """Return the id of a new, erased customer whom nothing names, to hold built-in records that have no owner."""
        nobody = new_id("cus")
        self._tx.add(
            CustomerRow(
                id=nobody,
                tenant_id=tenant,
                external_id=f"erased:{nobody}",
                name="",
                origin=Origin.COMPANY,
                at=at,
                erased_at=erased_at,
            )
        )
        return nobody

    def _add(
        self, by: Operator, external_id: str, name: str, addresses: set[Address], account: str | None, origin: Origin
    ) -> CustomerScope:
        """A new customer has no links and no past, so an import of many does not look for them."""
        customer = CustomerId(new_id("cus"))
        self._tx.session.ahead.cover_new(customer, "id", "customer_id", "other_id", "owner")
        self._tx.add(
            CustomerRow(
                id=customer,
                tenant_id=by.tenant,
                external_id=external_id,
                name=name,
                account=account,
                origin=origin,
                at=self._tx.now,
            )
        )
        scope = CustomerScope(by.tenant, customer, (customer,), account)
        self._addresses.begin(scope, addresses, origin)
        return scope

    def _start_afresh(self, row: CustomerRow) -> None:
        """The built-in system of record keeps its old rows, but no longer as theirs."""
        nobody = self.add_nobody(row.tenant_id, row.at, row.erased_at)
        for table in (RecordRow, TaskRow):
            self._tx.update(table, col(table.customer_id) == row.id, customer_id=nobody)
        row.origin, row.erased_before, row.erased_at = Origin.SITE_TOKEN, row.erased_at, None

    def _never_linked(self, by: Operator, external_id: str) -> CustomerScope | None:
        """A reader takes no lock, so for most customers one statement does the work of three."""
        if self._tx.writing or not external_id.isprintable():
            return None
        given = {"tenant": by.tenant, "external_id": external_id}
        card = self._tx.session.connection().execute(_NEVER_LINKED, given).first()
        return CustomerScope(by.tenant, card.id, (card.id,), card.account) if card else None

    def _find(self, by: AnyScope, external_id: str) -> _Found:
        """One statement, which the transaction remembers, serves all that an import asks about a row's id."""
        names = self.stored_ids(by, external_id)
        rows = {
            row.external_id: row for row in self._tx.rows_cached(CustomerRow, tenant_id=by.tenant, external_id=names)
        }
        return _Found(*map(rows.get, names))

    def stored_ids(self, by: AnyScope, external_id: str) -> tuple[str, str, str]:
        """Return how the id is stored for a customer who is present, erased, or lost by a restore."""
        tombstone = self.tombstone(by.tenant, external_id)
        return external_id, tombstone, LOST + tombstone

    def tombstone(self, tenant: str, external_id: str) -> str:
        return "erased:" + self._tx.secret.derive("erased", tenant, external_id)

    def digests(self, customers: Collection[str]) -> list[tuple[str, str]]:
        """Return each one's id with the tombstone that they have, or would have."""
        return [
            (row.id, row.external_id if row.erased_at else self.tombstone(row.tenant, row.external_id))
            for row in self._tx.rows(CustomerRow, col(CustomerRow.id).in_(customers))
        ]

    def _links(self, customers: Sequence[str]) -> Sequence[LinkRow]:
        either = or_(col(LinkRow.customer_id).in_(customers), col(LinkRow.other_id).in_(customers))
        return self._tx.rows(LinkRow, either, order=col(LinkRow.at))

    def _linked(self, customer: CustomerId) -> tuple[CustomerId, ...]:
        found, fresh = {customer}, {customer}
        while fresh:
            ends = tuple(sorted(fresh))
            links = (*self._tx.rows_cached(LinkRow, customer_id=ends), *self._tx.rows_cached(LinkRow, other_id=ends))
            live = [row for row in links if not row.undone_at]
            fresh = {CustomerId(end) for row in live for end in (row.customer_id, row.other_id)} - found
            found |= fresh
        return tuple(sorted(found))


def _link(row: LinkRow) -> Link:
    ends = (CustomerId(row.customer_id), CustomerId(row.other_id))
    return Link(row.id, ends, row.decided_by, row.reason, row.at, row.undone_by, row.undone_at)
