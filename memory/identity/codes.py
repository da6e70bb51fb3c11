"""One-time codes. Until one is entered, nothing here depends on whether the address is on file."""

import hmac
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

import phonenumbers
from sqlmodel import col, exists

from memory.db.outbox import JobKind, Outbox
from memory.db.transaction import Transaction
from memory.facts.policies import Policies
from memory.identity.address_book import AddressBook
from memory.identity.addresses import Address, AddressKind
from memory.identity.attempts import FAILURE_LIMITS, SENDING_LIMITS, Attempts, Limits
from memory.identity.attempts import CodeResult as CodeResult
from memory.identity.call_ins import CallIns
from memory.identity.customers import Customers, Origin
from memory.identity.scopes import CustomerScope, TenantScope
from memory.identity.tables import AddressRow, ChallengeRow, CustomerRow
from memory.identity.visits import Proof, Visit, Visits
from memory.kit.errors import TooMany
from memory.kit.ids import ConversationId, CustomerId, new_id

DIGITS = 6
LIFETIME = timedelta(minutes=10)
COMPARING_LIMITS = ((3, timedelta(hours=1)), (5, timedelta(days=1)))


@dataclass(frozen=True)
class Delivery:
    visit: Visit
    to: Address
    code: str | None
    """None when nothing may be sent, as the address is not on file."""


class Codes:
    def __init__(
        self,
        tx: Transaction,
        visits: Visits,
        customers: Customers,
        addresses: AddressBook,
        policies: Policies,
        outbox: Outbox,
    ) -> None:
        self._tx = tx
        self._visits = visits
        self._customers = customers
        self._addresses = addresses
        self._policies = policies
        self._outbox = outbox
        self.call_ins = CallIns(tx, visits, customers)

    def send(self, visit: Visit, address: Address, *, elsewhere: Collection[AddressKind] = ()) -> None:
        """Start a challenge, which ends any earlier one. A stranger's code goes only to an address on file.

        With `elsewhere`, it goes to another address of these kinds on the one record that holds `address`.
        """
        sends = self._attempts("sent", SENDING_LIMITS, visit, address)
        if sends.spent() or self._attempts("failed", FAILURE_LIMITS, visit, address).spent():
            raise TooMany("Too many codes were asked for or entered wrongly. Try again later.")
        sends.note()
        self._tx.update(ChallengeRow, col(ChallengeRow.conversation_id) == visit.conversation, spent=True)
        challenge = ChallengeRow(
            id=new_id("chl"),
            tenant_id=visit.scope.tenant,
            owner=visit.scope.owner,
            conversation_id=visit.conversation,
            address=address.value,
            at=self._tx.now,
            elsewhere=" ".join(elsewhere) or None,
        )
        self._tx.add(challenge)
        self._outbox.add(visit.scope, JobKind.SEND_CODE, challenge.id)

    def delivery(self, tenant: TenantScope, challenge_id: str) -> Delivery | None:
        row = self._tx.of_tenant(tenant, ChallengeRow, challenge_id)
        if row is None or row.spent or row.at + LIFETIME < self._tx.now:
            return None
        visit = self._visits.get(tenant, ConversationId(row.conversation_id))
        to = self._destination(visit, row)
        return Delivery(visit, to or Address(row.address), self._code(row, to) if to else None)

    def awaited_at(self, visit: Visit) -> Address | None:
        row = self._open(visit)
        return Address(row.address) if row else None

    def went_elsewhere(self, visit: Visit) -> bool:
        row = self._open(visit)
        return bool(row and row.elsewhere)

    def already_proved(self, visit: Visit, address: Address) -> bool:
        return self._visits.row(visit.scope, visit.conversation).half_proved == address.value

    def is_awaited(self, visit: Visit, digits: str) -> bool:
        """Compare a number that was not given as the code. That is a guess too, but its own count locks nobody out."""
        if (row := self._open(visit)) is None or row.at + LIFETIME < self._tx.now:
            return False
        compared = self._attempts("compared", COMPARING_LIMITS, visit, Address(row.address))
        if compared.spent():
            return False
        address = self._destination(visit, row)
        if address and hmac.compare_digest(digits.encode(), self._code(row, address).encode()):
            return True
        compared.note()
        return False

    def enter(self, visit: Visit, digits: str) -> CodeResult:
        if (row := self._open(visit)) is None or row.at + LIFETIME < self._tx.now:
            return CodeResult.EXPIRED
        failures = self._attempts("failed", FAILURE_LIMITS, visit, Address(row.address))
        if failures.spent():
            return CodeResult.LOCKED
        if len(digits) != DIGITS:
            return CodeResult.WRONG_LENGTH
        address = self._destination(visit, row)
        if not (hmac.compare_digest(digits.encode(), self._code(row, address).encode()) and address):
            failures.note()
            return CodeResult.LOCKED if failures.spent() else CodeResult.WRONG
        on_file = self._on_file(visit, address)
        row.spent = True
        if isinstance(visit.scope, CustomerScope):
            return self._extend(visit.scope, address, on_file)
        return self._identify(visit, address, on_file)

    def _identify(self, visit: Visit, address: Address, on_file: list[AddressRow]) -> CodeResult:
        conversation = self._visits.row(visit.scope, visit.conversation)
        people = self._people(on_file)
        first = conversation.half_proved if conversation.half_proved != address.value else None
        # The first address may have been taken off a card since it was proved.
        candidates = {row.customer_id for row in self._on_file(visit, Address(first))} if first else set()
        both = [p for p in people if candidates & set(p.linked) and set(p.linked) & set(conversation.candidates)]
        people = both or people
        if len(people) > 1 or (not both and self._long_unused(people[0], on_file)):
            conversation.half_proved, conversation.candidates = address.value, [person.customer for person in people]
            return CodeResult.AMBIGUOUS if both else CodeResult.NEEDS_SECOND_PROOF
        proved = [Address(first), address] if first and both else [address]
        theirs = col(AddressRow.customer_id).in_(people[0].linked)
        self._tx.update(
            AddressRow, theirs, col(AddressRow.value).in_([a.value for a in proved]), proved_at=self._tx.now
        )
        self._visits.verify(visit, people[0], Proof.CODE, " and ".join(a.masked for a in proved))
        return CodeResult.VERIFIED

    def _extend(self, scope: CustomerScope, address: Address, on_file: list[AddressRow]) -> CodeResult:
        """A verified customer has proved a further address: it joins their card, unless another record holds it."""
        people = self._people(on_file)
        if not people:
            self._addresses.add(scope, address, Origin.CODE)
        elif not any(person.customer in scope.linked for person in people):
            for other in people:
                self._customers.request_merge(scope, other)
            return CodeResult.ON_ANOTHER_RECORD
        return CodeResult.ADDRESS_ADDED

    def _people(self, on_file: list[AddressRow]) -> list[CustomerScope]:
        scopes = (self._customers.scope(TenantScope(row.tenant), CustomerId(row.customer_id)) for row in on_file)
        return list({scope.linked: scope for scope in scopes}.values())

    def _long_unused(self, scope: CustomerScope, on_file: list[AddressRow]) -> bool:
        """Carriers hand numbers that fell out of use to other people."""
        days = self._policies.current(scope).second_proof_after_days
        last_sure = max(row.proved_at or row.at for row in on_file)
        return days is not None and on_file[0].kind == "phone" and last_sure + timedelta(days) < self._tx.now

    def _on_file(self, visit: Visit, address: Address) -> list[AddressRow]:
        same = (AddressRow.tenant_id == visit.scope.tenant, AddressRow.value == address.value)
        active = exists().where(col(CustomerRow.id) == AddressRow.customer_id, col(CustomerRow.active))
        return list(self._tx.rows(AddressRow, *same, active, order=col(AddressRow.at)))

    def _open(self, visit: Visit) -> ChallengeRow | None:
        return next(iter(self._tx.rows_cached(ChallengeRow, conversation_id=visit.conversation, spent=False)), None)

    def _destination(self, visit: Visit, row: ChallengeRow) -> Address | None:
        given = Address(row.address)
        on_file = self._on_file(visit, given)
        if not row.elsewhere:
            return given if on_file or isinstance(visit.scope, CustomerScope) else None
        if len(people := self._people(on_file)) != 1:
            return None
        others = [known.address for known in self._customers.describe(people[0]).addresses if known.address != given]
        usable = [other for other in others if other.kind in row.elsewhere.split() and not is_landline(other)]
        # Mail first: a second number may be another landline, and in many countries its digits do not tell.
        return min(usable, key=lambda other: (other.kind != "email", other.value), default=None)

    def _code(self, row: ChallengeRow, to: Address | None) -> str:
        """A code holds only for the address that it went to, whatever the record has become since."""
        parts = (row.id, to.value) if row.elsewhere and to else (row.id,)
        return str(int(self._tx.secret.sign("code", *parts), 16) % 10**DIGITS).zfill(DIGITS)

    def _attempts(self, what: str, limits: Limits, visit: Visit, address: Address) -> Attempts:
        """Limits count against the address, across conversations, and against the asker, across addresses."""
        asker = visit.scope.customer if isinstance(visit.scope, CustomerScope) else visit.conversation
        self._tx.lock(f"{visit.scope.tenant}/codes/{address.value}")
        return Attempts(self._tx, visit.scope, what, limits, address.value, asker)


def is_landline(address: Address) -> bool:
    """False also where, as in North America, landlines and mobiles share their ranges."""
    if address.kind != "phone":
        return False
    return phonenumbers.number_type(phonenumbers.parse(address.value)) == phonenumbers.PhoneNumberType.FIXED_LINE
