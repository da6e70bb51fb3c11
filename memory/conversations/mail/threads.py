"""Conversations by mail: whose they claim to be, which mail belongs to which, and what awaits a link."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sqlmodel import col, select

from memory.conversations.events import Author, Channel, Event, Kind
from memory.conversations.mail.tables import MailRow, PendingChangeRow, ThreadRow
from memory.conversations.tables import ConversationRow, MessageRow
from memory.facts.facts import Fact, FactStatus
from memory.facts.tables import FactRow
from memory.identity.addresses import Address
from memory.identity.scopes import CustomerScope, TenantScope
from memory.identity.senders import SenderScope
from memory.identity.visits import Proof, Visit
from memory.issues.tables import CommitmentRow, MentionRow, StepRow
from memory.kit.ids import ConversationId, TenantId, new_id
from memory.privacy.cascade import Cascade, owned_tables
from memory.records.tables import ActionRow, ConflictRow

if TYPE_CHECKING:
    from memory.store import Memory


@dataclass(frozen=True)
class Thread:
    address: Address
    posted_seq: int
    confirmed_seq: int


class Threads:
    def __init__(self, memory: "Memory") -> None:
        self._memory = memory
        self._tx = memory.tx

    def of(self, visit: Visit) -> Thread | None:
        """None on other channels, and for mail that a case file or the API only reports."""
        row = self._row(visit)
        return Thread(Address(row.address), row.posted_seq, row.confirmed_seq) if row else None

    def start(self, tenant: TenantScope, address: Address, earlier: Visit | None) -> Visit:
        """`earlier` is the ended conversation that the mail answers. What it left unconfirmed goes on in this one."""
        memory = self._memory
        visit = memory.visits.start(
            tenant,
            Channel.EMAIL,
            policy_version=memory.policies.version(tenant),
            claimed=address,
            agents_version=memory.agents.version(tenant),
        )
        here = visit.conversation
        self._tx.add(
            ThreadRow(
                id=new_id("thr"), tenant_id=tenant.tenant, owner=here, conversation_id=here, address=address.value
            )
        )
        old, sender = self._row(earlier) if earlier else None, self.sender(visit)
        # An address can pass to another customer, who must not be handed what the first one told.
        if earlier and old and old.customer_id in (sender.linked if sender else (None,)):
            memory.visits.row(tenant, here).off_record = memory.visits.is_off_record(earlier)
            old.confirmed_seq = memory.visits.row(tenant, earlier.conversation).last_seq
            for table in owned_tables():
                if table not in (ConversationRow, ThreadRow):
                    self._tx.update(table, col(table.owner) == earlier.conversation, owner=here)
            memory.visits.save_state(visit, earlier.state)
        return memory.visits.again(visit)

    def answered_by(self, tenant: TenantScope, address: Address, header_ids: Sequence[str]) -> Visit | None:
        """Return the latest conversation with this address among those mails. Ids alone open nothing."""
        found = select(ThreadRow.conversation_id).where(
            ThreadRow.tenant_id == tenant.tenant,
            ThreadRow.address == address.value,
            ThreadRow.conversation_id == MailRow.conversation_id,
            col(MailRow.header_id).in_(header_ids),
        )
        latest = self._tx.session.exec(found.order_by(col(ThreadRow.live).desc(), col(MailRow.at).desc())).first()
        return self._memory.visits.get(tenant, ConversationId(latest)) if latest else None

    def sender(self, visit: Visit) -> SenderScope | None:
        """Return the scope of the one customer whose the thread is, or who alone has its address on file."""
        if (row := self._row(visit)) is None:
            return None
        customers, tenant = self._memory.customers, self._memory.tenants.with_id(visit.scope.tenant)
        holders = (
            [visit.scope]
            if isinstance(visit.scope, CustomerScope)
            else customers.with_address(tenant, Address(row.address))
        )
        people = list({scope.linked: scope for scope in holders if customers.describe(scope).active}.values())
        if len(people) != 1 or row.customer_id not in (None, *people[0].linked):
            return None
        if self._tx.writing:
            row.customer_id = people[0].customer
        memory_on = customers.remembers(people[0]) and not self._memory.visits.is_off_record(visit)
        return SenderScope.of(people[0], visit.conversation, memory_on=memory_on)

    def as_sender(self, visit: Visit) -> Visit:
        """Return the visit through which a mail is heard and answered. Each mail is a claim, even after a link."""
        sender = self.sender(visit)
        return replace(visit, scope=sender) if sender else visit

    def recipient(self, visit: Visit) -> Address | None:
        """Return where replies may go. Once memory is in play, that is an address on file or nowhere."""
        if (row := self._row(visit)) is None:
            return None
        if row.customer_id is None and not isinstance(visit.scope, CustomerScope):
            return Address(row.address)
        sender = self.sender(visit)
        card = self._memory.customers.describe(sender).addresses if sender else ()
        on_file = [entry.address for entry in card if entry.address.kind == "email"]
        return Address(row.address) if Address(row.address) in on_file else next(iter(on_file), None)

    def holds_anything(self, sender: SenderScope, *, but_field: str) -> bool:
        """Say whether a link would add to the customer's memory."""
        tables = (MentionRow, StepRow, CommitmentRow, ConflictRow, PendingChangeRow)
        facts = self._tx.count(FactRow, FactRow.owner == sender.thread, FactRow.field != but_field)
        told = facts or any(self._tx.count(table, table.owner == sender.thread) for table in tables)
        return bool(told) and not sender.confined_to

    def unconfirmed(self, sender: SenderScope) -> list[Event]:
        """Return the mails that a link vouches for."""
        theirs = (MessageRow.owner == sender.thread, MessageRow.author == Author.CUSTOMER)
        rows = self._tx.rows(MessageRow, *theirs, order=(col(MessageRow.at), col(MessageRow.seq)))
        return [event for row in rows if (event := self._memory.log.message(sender, row.id))]

    def facts_told(self, sender: SenderScope) -> list[Fact]:
        told = (FactRow.owner == sender.thread, FactRow.status != FactStatus.UNCONFIRMED)
        latest = {row.field: row.id for row in self._tx.rows(FactRow, *told, order=col(FactRow.ordinal))}
        return [fact for row_id in latest.values() if (fact := self._memory.facts.get(sender, row_id))]

    def disown(self, visit: Visit) -> None:
        """The holder of the address did not write the thread. What they had confirmed of it before stays."""
        self._memory.log.end(visit)
        walk = Cascade(self._tx)
        for table in owned_tables():
            walk.delete(table, col(table.owner) == visit.conversation)
        self._memory.outbox.add_purge(visit.scope)

    def confirm(self, visit: Visit, sender: SenderScope) -> Visit:
        """The holder of the address has vouched for the thread so far, which now joins their memory."""
        memory, row = self._memory, self._row(visit)
        scope = memory.customers.scope(memory.tenants.with_id(sender.tenant), sender.customer)
        if isinstance(visit.scope, CustomerScope):
            visit = memory.visits.join(visit)
        else:
            visit = memory.visits.verify(visit, scope, Proof.MAIL_LINK, Address(row.address).masked if row else None)
            if not visit.ended_at:
                memory.log.mark(visit, Kind.VERIFIED)
        # An action is the customer's even while their memory is off and the rest of the thread joins nothing.
        self._tx.update(ActionRow, col(ActionRow.owner) == visit.conversation, owner=scope.customer)
        if row:
            row.confirmed_seq = memory.visits.row(scope, visit.conversation).last_seq
        return visit

    def behind(self) -> list[tuple[TenantId, ConversationId]]:
        """Return the threads whose log has grown since it was last looked at."""
        grown = select(ThreadRow.tenant_id, ThreadRow.conversation_id).where(
            col(ThreadRow.live).is_(True),
            ConversationRow.id == ThreadRow.conversation_id,
            ConversationRow.last_seq > ThreadRow.posted_seq,
        )
        return [(TenantId(tenant), ConversationId(found)) for tenant, found in self._tx.session.exec(grown)]

    def pass_over(self, visit: Visit) -> None:
        """Nothing that the log now holds is still to be mailed."""
        if row := self._row(visit):
            row.posted_seq = self._memory.visits.row(visit.scope, visit.conversation).last_seq
            row.live = visit.ended_at is None

    def _row(self, visit: Visit) -> ThreadRow | None:
        if visit.channel is not Channel.EMAIL:
            return None
        return self._tx.first(ThreadRow, ThreadRow.conversation_id == visit.conversation)
