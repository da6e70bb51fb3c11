"""Who is in a conversation: anonymous, claimed or verified."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import cast

from sqlalchemy import Executable, bindparam, exists, or_
from sqlmodel import col, select

from memory.config.agents import DEFAULT_AGENT
from memory.conversations.events import Channel
from memory.conversations.mail.tables import ThreadRow
from memory.conversations.tables import ConversationRow
from memory.db.tables import Owned, all_tables
from memory.db.transaction import Transaction
from memory.identity.addresses import Address
from memory.identity.customers import Customers
from memory.identity.scopes import AnyScope, CustomerScope, Operator, Scope, TenantScope, VisitorScope
from memory.identity.senders import SenderScope
from memory.identity.tables import CustomerRow, LinkRow, TenantRow
from memory.kit.errors import Conflict, NotFound
from memory.kit.ids import ConversationId, CustomerId, new_id

# Every turn begins with all of these, so they come in one statement.
_WITH_ITS_PEOPLE = (
    select(
        ConversationRow,
        TenantRow,
        CustomerRow,
        exists().where(or_(col(LinkRow.customer_id) == CustomerRow.id, col(LinkRow.other_id) == CustomerRow.id)),
    )
    .select_from(ConversationRow)
    .join(TenantRow, col(TenantRow.id) == ConversationRow.tenant_id)
    .outerjoin(CustomerRow, col(CustomerRow.id) == ConversationRow.customer_id)
    .where(ConversationRow.id == bindparam("id"))
    .execution_options(populate_existing=True)
)
_LOCKING = _WITH_ITS_PEOPLE.with_for_update(of=ConversationRow)
_ITS_ONLY_CUSTOMER = """
SELECT c.customer_id FROM conversation c WHERE c.id = %s AND c.customer_id IS NOT NULL
AND NOT EXISTS (SELECT FROM link WHERE link.customer_id = c.customer_id OR link.other_id = c.customer_id)
"""


class Proof(StrEnum):
    SITE_TOKEN = "site_token"
    CODE = "code"
    MAIL_LINK = "mail_link"
    """A link mailed to the address on file. It vouches for the thread up to then, and for no later mail."""
    CALL_IN = "call_in"
    """A code shown in a verified chat. The proof's detail is that chat's."""
    CHECKLIST = "checklist"
    """By a rep, who went through the operator's checklist."""
    NEW_RECORD = "new_record"
    """A rep made a record for this visitor. It held nothing before, and its addresses are unproved."""
    VOUCHED = "vouched"
    """By the company's own software: another agent with an API key, or a case file."""


@dataclass(frozen=True)
class Visit:
    conversation: ConversationId
    scope: Scope
    channel: Channel
    agent: str
    claimed: Address | None
    claimed_name: str | None
    proof: Proof | None
    proof_detail: str | None
    verified_at: datetime | None
    held_by: str | None
    """Whoever speaks for the company in the assistant's place."""
    state: str
    started_at: datetime
    ended_at: datetime | None

    @property
    def claimed_as(self) -> str | None:
        return self.claimed_name or (self.claimed.value if self.claimed else None)


class Visits:
    def __init__(self, tx: Transaction, customers: Customers, mail_joined: Callable[[CustomerScope], None]) -> None:
        self._tx = tx
        self._mail_joined = mail_joined
        self._customers = customers
        self._locked: set[str] = set()
        self._customer_locked: set[str] = set()

    def start(
        self,
        tenant: Operator,
        channel: Channel,
        *,
        policy_version: int,
        claimed: Address | None = None,
        key: str | None = None,
        confined: bool = False,
        agent: str = DEFAULT_AGENT,
        agents_version: int = 0,
    ) -> Visit:
        """A confined conversation recalls nothing, and joins its customer's memory only when `join` is called."""
        conversation = ConversationId(new_id("con"))
        self._tx.add(
            ConversationRow(
                id=conversation,
                tenant_id=tenant.tenant,
                owner=conversation,
                channel=channel,
                key=key,
                agent=agent,
                agents_version=agents_version,
                policy_version=policy_version,
                claimed=claimed.value if claimed else None,
                confined=confined,
                at=self._tx.now,
                last_at=self._tx.now,
            )
        )
        return self.get(tenant, conversation)

    def with_key(self, tenant: Operator, key: str) -> Visit | None:
        self._tx.lock(f"{tenant.tenant}/arrival/{key}")
        row = self._tx.first(ConversationRow, ConversationRow.tenant_id == tenant.tenant, ConversationRow.key == key)
        return self.get(tenant, ConversationId(row.id)) if row else None

    def scope_of(self, by: Operator, owner: str) -> Scope:
        """Return the scope of a row's owner, which is a customer or else a visitor's conversation."""
        if owner.startswith("cus_"):
            return self._customers.scope(by, CustomerId(owner))
        return self.get(by, ConversationId(owner)).scope

    def get(self, by: Operator, conversation: ConversationId) -> Visit:
        return self._visit(self.row(by, conversation))

    def again(self, visit: Visit) -> Visit:
        if isinstance(visit.scope, CustomerScope):
            self._tx.lock(*visit.scope.linked)
            self._customer_locked.add(visit.conversation)
        return self._visit(self.row(visit.scope, visit.conversation))

    def ticket(self, visit: Visit) -> str:
        return f"{visit.conversation}.{self._tx.secret.sign('ticket', visit.conversation)}"

    def with_ticket(self, ticket: str) -> Visit:
        conversation, _, signature = ticket.partition(".")
        signed = self._tx.secret.matches(signature, "ticket", conversation)
        if not signed or (row := self._row(conversation)) is None:
            raise NotFound("There is no such conversation. Start a new one.")
        return self._visit(row)

    def revoke_ticket(self, visit: Visit) -> None:
        """A socket that is open still gets the last events, but no browser can pick the conversation up again."""
        self.row(visit.scope, visit.conversation).ticket_revoked = True

    def is_resumable(self, visit: Visit) -> bool:
        return not self.row(visit.scope, visit.conversation).ticket_revoked

    def of_customer(self, scope: CustomerScope) -> list[ConversationId]:
        theirs = col(ConversationRow.customer_id).in_(scope.linked)
        return [ConversationId(row.id) for row in self._tx.rows(ConversationRow, theirs, order=col(ConversationRow.at))]

    def going_on(self, scope: CustomerScope) -> list[Visit]:
        """Return the latest first."""
        theirs = (col(ConversationRow.customer_id).in_(scope.linked), col(ConversationRow.ended_at).is_(None))
        return [
            self._visit(row) for row in self._tx.rows(ConversationRow, *theirs, order=col(ConversationRow.at).desc())
        ]

    def before(self, visit: Visit, *, within: timedelta) -> Visit | None:
        """Return the last other conversation that this one may recall."""
        if not isinstance(visit.scope, CustomerScope) or visit.scope.confined_to:
            return None
        theirs = (col(ConversationRow.owner).in_(visit.scope.linked), ConversationRow.id != visit.conversation)
        lately = ConversationRow.last_at >= self._tx.now - within
        row = self._tx.first(ConversationRow, *theirs, lately, order=col(ConversationRow.last_at).desc())
        return self._visit(row) if row else None

    def whole_scope(self, visit: Visit) -> Scope:
        """Return the scope for the customer's own control of their data, which reaches it even while memory is off."""
        scope = visit.scope
        return replace(scope, confined_to=None, aside=None) if isinstance(scope, CustomerScope) else scope

    def claim(self, visit: Visit, *, address: Address | None = None, name: str | None = None) -> Visit:
        row = self.row(visit.scope, visit.conversation)
        row.claimed = address.value if address else row.claimed
        row.claimed_name = name or row.claimed_name
        # An unconfirmed mail must stay one, even in a thread that is verified.
        claimed = self._visit(row)
        return replace(claimed, scope=visit.scope) if isinstance(visit.scope, SenderScope) else claimed

    def verify(self, visit: Visit, customer: CustomerScope, proof: Proof, detail: str | None = None) -> Visit:
        """Record the proof. Only now does what the visitor said join the customer's memory."""
        row = self.row(customer, visit.conversation)
        if row.customer_id:
            raise Conflict("This conversation already belongs to a customer.")
        of_another = (ThreadRow.conversation_id == row.id, col(ThreadRow.customer_id).not_in(customer.linked))
        if row.channel == Channel.EMAIL and self._tx.count(ThreadRow, *of_another):
            raise Conflict("This thread was answered from the record that holds its address, and can join no other.")
        row.customer_id, row.proof, row.proof_detail, row.verified_at = customer.customer, proof, detail, self._tx.now
        row.claimed, row.claimed_name, row.half_proved, row.candidates = None, None, None, []
        row.off_record = row.off_record or not self._customers.remembers(customer)
        return self._visit(row) if row.confined else self.join(self._visit(row))

    def join(self, visit: Visit) -> Visit:
        """Hand all that the conversation owns to its customer, unless it was told that while their memory was off."""
        scope = visit.scope
        if isinstance(scope, CustomerScope) and self._customers.remembers(scope) and not self.is_off_record(visit):
            for table in all_tables():
                if issubclass(table, Owned):
                    self._tx.update(table, col(table.owner) == visit.conversation, owner=scope.customer)
            self.row(scope, visit.conversation).confined = False
            if visit.channel is Channel.EMAIL:
                self._mail_joined(scope)
        return self.again(visit)

    def is_off_record(self, visit: Visit) -> bool:
        """Whether any of it was held while its customer's memory was off."""
        return self.row(visit.scope, visit.conversation).off_record

    def is_kept(self, visit: Visit) -> bool:
        """Whether any of it was held while its customer's memory was on."""
        return self.row(visit.scope, visit.conversation).owner != visit.conversation

    def hold(self, visit: Visit, by: str | None) -> None:
        self.row(visit.scope, visit.conversation).held_by = by

    def save_state(self, visit: Visit, state: str) -> None:
        self.row(visit.scope, visit.conversation).state = state

    def row(self, scope: AnyScope, conversation: str) -> ConversationRow:
        if not conversation.isprintable() or (row := self._row(conversation)) is None or row.tenant != scope.tenant:
            raise NotFound("There is no such conversation.")
        return row

    def _row(self, conversation: str) -> ConversationRow | None:
        """Return the row as it stands, which on PostgreSQL a writer then has alone."""
        if not self._tx.writing or self._tx.database.is_sqlite or conversation in self._locked:
            return self._tx.session.held.get((ConversationRow, conversation)) or self._read(
                _WITH_ITS_PEOPLE, conversation
            )
        # The customer is locked before the conversation, the order in which an erasure takes them.
        locked = conversation in self._customer_locked or self._tx.lock_found(_ITS_ONLY_CUSTOMER, conversation)
        row = None if locked else self._read(_WITH_ITS_PEOPLE, conversation)
        if row and row.customer_id:
            self._customers.scope(TenantScope(row.tenant), CustomerId(row.customer_id))
        self._locked.add(conversation)
        return self._read(_LOCKING, conversation)

    def _read(self, statement: Executable, conversation: str) -> ConversationRow | None:
        if (found := self._tx.session.execute(statement, {"id": conversation}).first()) is None:
            return None
        row, tenant, customer, ever_linked = found
        for one in filter(None, (row, tenant, customer)):
            self._tx.session.hold(one)
        if customer and not ever_linked:
            self._tx.session.know(("linked", customer.id), (customer.id,), {LinkRow})
        return cast(ConversationRow, row)

    def _scope(self, row: ConversationRow) -> Scope:
        if not row.customer_id:
            return VisitorScope(row.tenant, ConversationId(row.id))
        scope = self._customers.scope(TenantScope(row.tenant), CustomerId(row.customer_id))
        if row.confined or not self._customers.remembers(scope):
            return replace(scope, confined_to=ConversationId(row.id))
        return replace(scope, aside=ConversationId(row.id)) if row.off_record else scope

    def _visit(self, row: ConversationRow) -> Visit:
        conversation, scope = ConversationId(row.id), self._scope(row)
        return Visit(
            conversation=conversation,
            scope=scope,
            channel=Channel(row.channel),
            agent=row.agent,
            claimed=Address(row.claimed) if row.claimed else None,
            claimed_name=row.claimed_name,
            proof=Proof(row.proof) if row.proof else None,
            proof_detail=row.proof_detail,
            verified_at=row.verified_at,
            held_by=row.held_by,
            state=row.state,
            started_at=row.at,
            ended_at=row.ended_at,
        )
