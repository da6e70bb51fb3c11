"""The end of a proof. Whoever is in the conversation afterwards is a visitor, and sees nothing from before."""

from collections.abc import Collection

from sqlmodel import col

from memory.audit.tables import ReadingRow
from memory.conversations.events import Author, Channel, Kind
from memory.conversations.log import Log
from memory.conversations.mail.tables import ThreadRow
from memory.conversations.tables import ConversationRow, MessageRow
from memory.db.tables import Owned, all_tables
from memory.db.transaction import Transaction
from memory.identity.addresses import Address
from memory.identity.scopes import CustomerScope, TenantScope
from memory.identity.tables import CallInRow, ChallengeRow
from memory.identity.visits import Proof, Visit, Visits
from memory.kit.ids import ConversationId, MessageId, new_id
from memory.privacy.tables import DeliveryRow
from memory.recall.tables import EntryRow


class Proofs:
    def __init__(self, tx: Transaction, visits: Visits, log: Log) -> None:
        self._tx = tx
        self._visits = visits
        self._log = log

    def end(self, visit: Visit, asked_in: MessageId | None = None) -> Visit:
        """Drop a verified chat or call to a visitor, and return it as it then stands.

        What was said so far becomes an ended conversation of the customer's, which the ticket does not open. Only the
        message `asked_in`, and those that still await their turn, stay with the visitor.
        """
        if not isinstance(visit.scope, CustomerScope) or visit.channel not in (Channel.CHAT, Channel.PHONE):
            return visit
        if visit.ended_at:
            self._visits.revoke_ticket(visit)
            return visit
        tenant, here = TenantScope(visit.scope.tenant), visit.conversation
        messages = self._tx.rows(MessageRow, MessageRow.conversation_id == here, order=col(MessageRow.seq))
        staying = {row.id for row in messages if row.id == asked_in or (row.pending and row.author == Author.CUSTOMER)}
        shown = [row.seq for row in messages if row.text and row.id not in staying]
        # A caller stays on their call and in its queue, and a rep at the desk keeps the chat.
        at_helpdesk = self._tx.count(DeliveryRow, DeliveryRow.subject == here, col(DeliveryRow.live))
        attended = visit.channel is Channel.PHONE or bool(visit.held_by and not at_helpdesk)
        past = self._split_off(visit, staying, attended=attended)
        self._log.end(self._visits.get(tenant, past))
        visitor = self._visits.get(tenant, here)
        self._log.mark(visitor, Kind.SIGNED_OUT)
        if visit.channel is Channel.CHAT:
            self._log.retract(visitor, shown)
        return visitor

    def end_all_by(self, scope: CustomerScope, address: Address) -> None:
        """End every proof that rests on an address, and spend the links that were mailed there."""
        tenant = TenantScope(scope.tenant)
        theirs = col(ConversationRow.customer_id).in_(scope.linked)
        by_code = col(ConversationRow.proof).in_((Proof.CODE, Proof.CALL_IN))
        sent_there = col(ConversationRow.proof_detail).contains(address.masked, autoescape=True)
        for row in self._tx.rows(ConversationRow, theirs, by_code, sent_there):
            self.end(self._visits.get(tenant, ConversationId(row.id)))
        if address.kind == "email":
            for thread in self._tx.rows(ThreadRow, col(ThreadRow.customer_id).in_(scope.linked)):
                thread.confirmed_seq = self._visits.row(tenant, thread.conversation_id).last_seq

    def _split_off(self, visit: Visit, staying: Collection[str], *, attended: bool) -> ConversationId:
        tx, here, past = self._tx, visit.conversation, ConversationId(new_id("con"))
        for codes in (ChallengeRow, CallInRow):
            tx.delete(codes, col(codes.conversation_id) == here)
        tx.update(CallInRow, col(CallInRow.used_by) == here, used_by=past)
        tx.delete(EntryRow, col(EntryRow.subject).in_(staying))
        tx.delete(ReadingRow, col(ReadingRow.message_id).in_(staying))
        for table in all_tables():
            owned = issubclass(table, Owned)
            if (conversation := getattr(table, "conversation_id", None)) is not None and (owned or not attended):
                tx.update(table, conversation == here, col(table.id).not_in(staying), conversation_id=past)
            if issubclass(table, Owned) and table is not ConversationRow:
                tx.update(table, col(table.owner) == here, owner=past)
        tx.update(MessageRow, col(MessageRow.id).in_(staying), owner=here)
        if not attended:
            tx.update(DeliveryRow, col(DeliveryRow.subject) == here, subject=past)
        row = self._visits.row(visit.scope, here)
        kept = tx.add(ConversationRow.model_validate(row.model_dump() | {"id": past, "key": None}))
        kept.owner, kept.held_by = past if row.owner == here else row.owner, None if attended else row.held_by
        row.owner, row.customer_id, row.proof, row.proof_detail, row.verified_at = here, None, None, None, None
        row.state, row.claimed, row.claimed_name, row.off_record = "", None, None, False
        row.held_by = row.held_by if attended else None
        return past
