"""Brings restored data up to date with all that a restore must not undo."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlmodel import col

from memory.access.tables import ApiKeyRow, PasswordLinkRow
from memory.conversations.mail.mail_log import MailStatus
from memory.conversations.mail.tables import MailRow, ThreadRow
from memory.conversations.tables import ConversationRow
from memory.db.outbox import JobKind
from memory.db.tables import JobRow
from memory.identity.tables import CallInRow, ChallengeRow, CustomerRow, SiteKeyRow, StaffRow, StaffSessionRow
from memory.kit.ids import ConversationId
from memory.privacy.erasure_tombstones import ErasureTombstones
from memory.privacy.journal import AddressesGone, Change, Entry, Line, Moved, TokenLife
from memory.privacy.tables import DeliveryRow
from memory.store import Memory, Store


@dataclass(frozen=True)
class Reconciled:
    erasures: int
    conversations_ended: int
    actions_held: int


AfterRestore = Callable[[Memory, Sequence[Line]], None]
"""Does the like for tables that memory does not know."""


def reconcile(store: Store, journal: Sequence[Line], also: AfterRestore) -> Reconciled:
    erasures = 0
    with store.writing() as memory:
        tombstones = ErasureTombstones(memory.tx, memory.customers)
        for line in journal:
            if isinstance(line, Entry):
                erasures += memory.erasure.repeat(line)
            elif isinstance(line, Change):
                _change(memory, line, tombstones.customers_of(line))
            elif isinstance(line, AddressesGone):
                memory.addresses.repeat(line)
            elif isinstance(line, Moved):
                memory.erasure.repeat_moves(line)
        memory.site_tokens.after_restore([line for line in journal if isinstance(line, TokenLife)])
        for tenant in memory.tenants.all():
            while memory.retention.apply(tenant):
                pass
        also(memory, journal)
        # A code may have been used since, and a session ended.
        for table in (CallInRow, ChallengeRow, StaffSessionRow, PasswordLinkRow):
            memory.tx.delete(table)
        # Mail may have gone out since, and a helpdesk may hold more than this data knows of.
        memory.tx.update(MailRow, col(MailRow.due_at).is_not(None), due_at=None, status=MailStatus.FAILED)
        memory.tx.update(ThreadRow, live=False)
        memory.tx.update(DeliveryRow, col(DeliveryRow.live).is_(True), unsure=True)
        repeatable = (JobKind.CLOSE_CONVERSATION, JobKind.WRITE_NOTE, JobKind.UNTANGLE)
        memory.tx.delete(JobRow, col(JobRow.kind).not_in(repeatable))
        done = Reconciled(erasures, _end_conversations(memory), memory.actions.hold_unfinished())
    store.purge(thorough=True)
    return done


def _change(memory: Memory, line: Change, customer_ids: Sequence[str]) -> None:
    customers = (col(CustomerRow.tenant_id) == line.tenant, col(CustomerRow.id).in_(customer_ids))
    match line.change:
        case "memory_off" | "memory_on":
            memory.tx.update(CustomerRow, *customers, memory_on=line.change == "memory_on")
        case "deactivated" | "reactivated":
            memory.tx.update(CustomerRow, *customers, active=line.change == "reactivated")
            memory.tx.update(StaffRow, col(StaffRow.id).in_(line.ids), active=line.change == "reactivated")
        case "unlinked":
            for link in line.ids:
                memory.erasure.repeat_unlink(link)
        case "revoked":
            for table in (ApiKeyRow, SiteKeyRow):
                memory.tx.delete(table, col(table.id).in_(line.ids))


def _end_conversations(memory: Memory) -> int:
    """An unanswered turn may have been answered since. In an ended conversation it is learnt from, and never acts."""
    going_on = memory.tx.rows(ConversationRow, col(ConversationRow.ended_at).is_(None))
    for row in going_on:
        memory.log.end(visit := memory.visits.get(memory.tenants.with_id(row.tenant), ConversationId(row.id)))
        if memory.log.is_blank(visit):
            memory.erasure.discard(visit)
    return len(going_on)
