"""`tellonce import customers`: contact cards, and the facts that the policy declares."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from app.importing.columns import Values, bare, vocabulary
from app.importing.customer_matching import (
    ERASED,
    Addresses,
    holders,
    known_as,
    leave_out_if_deleted,
    leave_out_if_erased,
    with_own_addresses,
)
from app.importing.facts import FactImport, fact_names
from app.importing.files import Export
from app.importing.progress import read_through
from app.importing.reading import Options, read_export
from app.importing.report import LeftOut, Outcome, Report, quoted
from app.importing.salesforce import both_forms
from app.importing.saving import save
from app.importing.values import MAX_CHARS, one_line, reference, short, ungrouped
from handover.store import Memory, Store
from memory.identity.address_book import Listing
from memory.identity.addresses import Address
from memory.identity.scopes import CustomerScope, TenantScope
from memory.kit.errors import Refused
from memory.privacy.tombstones import TombstoneKind
from memory.redaction.redact import redact

# Taken for an account's name, each would have strangers share their facts.
_NO_ACCOUNT = frozenset(
    {"", "0", "na", "none", "null", "unknown", "notprovided", "noaccount", "unassigned", "individual", "personal"}
)


@dataclass(frozen=True)
class _Person:
    line: int = field(compare=False)
    external_id: str
    name: str
    account: str
    emails: list[Address]
    phones: list[Address]
    facts: dict[str, str]

    @property
    def addresses(self) -> list[Address]:
        return self.emails + self.phones


def import_customers(store: Store, tenant: TenantScope, path: Export, options: Options) -> Report:
    with store.reading() as memory:
        policy, company = memory.policies.current(tenant), memory.tenants.describe(tenant)
    words = vocabulary()
    card = words.customers
    declared = {f"fact.{name}" if name in card.fields else name: name for name in policy.fields}
    other_names = fact_names(policy, words.facts)
    fields = {**card.fields, **{name: other_names[field] for name, field in declared.items()}}
    entries, columns = read_export(path, card.model_copy(update={"fields": fields}), options)
    columns.require(str(path), "an id, a mail address or a phone number", "id", "email", "phone")
    for name in ("id", "account", *declared):
        columns.keep_best(name, filled=name != "role")
    report = columns.report(str(path), "customers")
    facts = FactImport(policy, declared, report, f"import of {one_line(path.name)}"[:MAX_CHARS])
    addresses, people = Addresses(options.region or company.region), []
    for entry in read_through(entries.rows, options.progress):
        with report.row(entry.line):
            people.append(_person(entry.line, columns.values(with_own_addresses(entry)), addresses, facts))
    cards = _Cards(tenant, report, facts)
    checked = _Identities(tenant, Report(report.file))
    save(store, report, options, people, check=checked.settle, put=cards.put, prefetch=cards.prefetch)
    return report


def _person(line: int, values: Values, addresses: Addresses, facts: FactImport) -> _Person:
    leave_out_if_deleted(values)
    if short(values.one("contact_kind")) in ("agent", "admin"):
        raise LeftOut("they are one of the helpdesk's own staff")
    first, middle, last = (short(values.one(part)) for part in ("first_name", "middle_name", "last_name"))
    parts, whole = " ".join(filter(None, (first, middle, last))), short(values.one("name"))
    name = "".join(filter(str.isprintable, parts if first and last else whole or parts))
    account = reference(values.one("account"))
    account = "" if bare(account) in _NO_ACCOUNT else account
    if redact(name).text != name:
        raise Refused("The name holds a card number or another secret, which is never stored. Take it out.")
    emails, phones = addresses.emails(values), addresses.phones(values)
    person = _Person(line, reference(values.one("id")), name, account, emails, phones, facts.read(line, values))
    if not (person.external_id or person.addresses):
        raise Refused("It has no id, mail address or phone number to know the customer by. Add one, or delete the row.")
    return person


class _Cards:
    def __init__(self, tenant: TenantScope, report: Report, facts: FactImport) -> None:
        self._tenant = tenant
        self._report = report
        self._facts = facts
        self._identities = _Identities(tenant, report)

    def prefetch(self, memory: Memory, people: Sequence[_Person]) -> None:
        ids = [person.external_id or person.addresses[0].value for person in people]
        addresses = [address for person in people for address in person.addresses]
        accounts = [person.account for person in people if person.account]
        memory.prefetch.cards(self._tenant, ids, addresses, accounts, {name for one in people for name in one.facts})

    def put(self, memory: Memory, person: _Person) -> None:
        if (settled := self._identities.settle(memory, person)) is None:
            return
        customers, (external_id, scope) = memory.customers, settled
        before = customers.describe(scope) if scope else None
        texts = [address.value for address in person.addresses]
        # An address book adds to a card that the company's own system gave, and takes nothing from it.
        listing = Listing.ADDITION if before and not person.external_id and external_id not in texts else Listing.EXPORT
        # A customer whom a restore lost has no card, and yet what they had erased must stay out.
        new = not before and not customers.was_lost(self._tenant, external_id)
        account = person.account or None
        scope = customers.put(self._tenant, external_id, person.name, person.addresses, account, listing=listing)
        card = None if new else before or customers.describe(scope)
        written = self._facts.write(memory, scope, person.line, person.facts, card)
        self._report.facts += written
        after = customers.describe(scope) if before else None
        if after and not {known.address for known in after.addresses}.issuperset(person.addresses):
            self._report.notes["An address was not kept, because it was replaced or removed here."].append(person.line)
        changed = before and (written or after != before)
        self._report.outcomes[Outcome.UPDATED if changed else Outcome.UNCHANGED if before else Outcome.ADDED] += 1


class _Identities:
    """Whose each row is. It remembers the earlier rows, which a check or a dry run does not find in the database."""

    def __init__(self, tenant: TenantScope, report: Report) -> None:
        self._tenant = tenant
        self._report = report
        self._seen: dict[str, _Person] = {}
        self._ids: dict[Address, dict[str, str]] = defaultdict(dict)
        self._looked_up: set[Address] = set()

    def settle(self, memory: Memory, person: _Person) -> tuple[str, CustomerScope | None] | None:
        """Return the customer's id, with their scope unless they are new. None is for a row that repeats another."""
        external_id, scope = self._identify(memory, person)
        if scope and memory.customers.erased_before(scope):
            raise LeftOut(ERASED)
        if earlier := self._seen.get(external_id):
            if earlier != person:
                raise Refused(
                    f"{quoted(external_id)} is on line {earlier.line} too, with other values. "
                    "Keep one row, or give each person an id of their own."
                )
            self._report.notes["The row repeats an earlier one."].append(person.line)
            return None
        if not scope and not (person.name or person.addresses):
            raise Refused("A new customer needs a name, a mail address or a phone number. Add one, or delete the row.")
        self._seen[external_id] = person
        for address in person.addresses:
            self._ids[address][_loosely(external_id)] = external_id
        return external_id, scope

    def _identify(self, memory: Memory, person: _Person) -> tuple[str, CustomerScope | None]:
        """Without an id, the first mail address is the id, or else the first number."""
        external_id = person.external_id or person.addresses[0].value
        if external_id in self._seen:
            return external_id, None
        if scope := known_as(memory, self._tenant, external_id):
            return external_id, scope
        addresses, shared = person.emails or person.phones, False
        if person.external_id:
            shared = self._check_spelling(memory, external_id, addresses)
        elif found := self._holders(memory, addresses):
            same = [(key, scope) for key, (name, scope) in found.items() if _may_be(person, name)]
            if len(same) != 1:
                raise Refused(
                    f"{quoted(external_id)} is already on the profile of {quoted(next(iter(found)))}, and the name "
                    "does not settle who this is. Add an id column, with that id or a new one."
                )
            return same[0]
        else:
            leave_out_if_erased(memory, self._tenant, person.addresses, TombstoneKind.FORMER_ADDRESS)
        leave_out_if_erased(memory, self._tenant, person.emails if person.external_id else person.addresses)
        if shared:
            note = "Another customer has the same mail address or number. They stay two people."
            self._report.notes[note].append(person.line)
        return external_id, None

    def _holders(self, memory: Memory, addresses: list[Address]) -> dict[str, tuple[str, CustomerScope | None]]:
        """Return the name and scope of each, by id."""
        in_file = (key for address in addresses for key in self._ids[address].values() if key in self._seen)
        found: dict[str, tuple[str, CustomerScope | None]] = {key: (self._seen[key].name, None) for key in in_file}
        return found | {
            card.external_id: (card.name, scope) for scope, card in holders(memory, self._tenant, addresses)
        }

    def _check_spelling(self, memory: Memory, external_id: str, addresses: list[Address]) -> bool:
        """Refuse an id that a spreadsheet has changed, and return whether anybody else has one of the addresses."""
        for address in addresses:
            # Thousands may share a switchboard's number, or a stand-in for a missing address.
            if address not in self._looked_up:
                self._looked_up.add(address)
                for _, card in holders(memory, self._tenant, [address]):
                    self._ids[address][_loosely(card.external_id)] = card.external_id
            if on_file := self._ids[address].get(_loosely(external_id)):
                raise Refused(
                    f"The id {quoted(external_id)} is on file as {quoted(on_file)}. "
                    "Write it the same way, in a column formatted as text."
                )
        return any(self._ids[address] for address in addresses)


def _loosely(external_id: str) -> str:
    forms = both_forms(external_id)
    return forms[0] if forms else ungrouped(external_id).lstrip("0").casefold()


def _may_be(person: _Person, name: str) -> bool:
    """Households share addresses, so another name rules a card out."""
    return not person.name or not name or bare(person.name) == bare(name)
