"""The mail log: each mail is taken once, and each reply is kept until a server has accepted it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlmodel import col

from memory.conversations.events import Event
from memory.conversations.mail.tables import MailboxRow, MailRow, TakenRow
from memory.db.transaction import Transaction
from memory.identity.addresses import Address
from memory.identity.scopes import AnyScope, TenantScope
from memory.identity.visits import Visit
from memory.kit.backoff import Backoff
from memory.kit.ids import ConversationId, TenantId, new_id

LEASE = timedelta(minutes=2)
RETRIES = Backoff(timedelta(seconds=10), longest=timedelta(minutes=30), give_up_after=timedelta(days=3))


class MailStatus(StrEnum):
    RECEIVED = "received"
    UNANSWERED = "unanswered"
    """Received, and left to a person: it was in doubt, or its address has had its share of automatic replies."""
    DUE = "due"
    SENT = "sent"
    FAILED = "failed"

    @property
    def incoming(self) -> bool:
        return self in (MailStatus.RECEIVED, MailStatus.UNANSWERED)


@dataclass(frozen=True)
class Mail:
    id: str
    tenant: TenantId
    conversation: ConversationId
    first_seq: int
    seq: int
    header_id: str
    title: str
    status: MailStatus
    at: datetime


@dataclass(frozen=True)
class ImapCursor:
    """How far a folder has been read. UIDs mean nothing once the server changes `validity`."""

    validity: int
    uid: int


class MailLog:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def place(self, tenant: TenantScope, folder: str) -> ImapCursor | None:
        row = self._tx.of_tenant(tenant, MailboxRow, f"{tenant.tenant}/{folder}")
        return ImapCursor(*map(int, row.place.split())) if row else None

    def move_on(self, tenant: TenantScope, folder: str, place: ImapCursor) -> None:
        row_id = f"{tenant.tenant}/{folder}"
        self._tx.lock(row_id)
        last = self.place(tenant, folder)
        if last is None or last.validity != place.validity or last.uid < place.uid:
            self._tx.session.merge(
                MailboxRow(id=row_id, tenant_id=tenant.tenant, place=f"{place.validity} {place.uid}")
            )

    def was_taken(self, tenant: TenantScope, sender: Address, fingerprint: str) -> bool:
        """Mail from one address is taken by one writer at a time, from here until the commit."""
        self._tx.lock(f"{tenant.tenant}/mail/{sender.value}")
        return bool(self._tx.count(TakenRow, TakenRow.id == self._digest(tenant, fingerprint)))

    def taken_from(self, tenant: TenantScope, sender: Address, within: timedelta, *, answered: bool = False) -> int:
        since = (TakenRow.sender == self._digest(tenant, sender.value), TakenRow.at > self._tx.now - within)
        return self._tx.count(TakenRow, *since, *([col(TakenRow.answered).is_(True)] if answered else []))

    def take(self, tenant: TenantScope, sender: Address, fingerprint: str, *, answered: bool) -> None:
        row_id, by = self._digest(tenant, fingerprint), self._digest(tenant, sender.value)
        self._tx.add(TakenRow(id=row_id, tenant_id=tenant.tenant, sender=by, answered=answered, at=self._tx.now))

    def add(self, visit: Visit, events: Sequence[Event], status: MailStatus, header_id: str, title: str = "") -> None:
        self._tx.add(
            MailRow(
                id=new_id("eml"),
                tenant_id=visit.scope.tenant,
                owner=visit.scope.owner,
                conversation_id=visit.conversation,
                message_id=events[-1].id,
                first_seq=events[0].seq,
                seq=events[-1].seq,
                header_id=header_id,
                title=title,
                status=status,
                at=self._tx.now,
                due_at=self._tx.now if status is MailStatus.DUE else None,
            )
        )

    def of(self, visit: Visit) -> list[Mail]:
        return _mails(self._tx.rows(MailRow, MailRow.conversation_id == visit.conversation, order=col(MailRow.seq)))

    def sent_as(self, scope: AnyScope, header_ids: Sequence[str]) -> list[Mail]:
        sent = (MailRow.tenant_id == scope.tenant, MailRow.status == MailStatus.SENT)
        return _mails(self._tx.rows(MailRow, *sent, col(MailRow.header_id).in_(header_ids)))

    def due(self) -> list[Mail]:
        order = (col(MailRow.at), col(MailRow.seq))
        return _mails(self._tx.rows(MailRow, col(MailRow.due_at) <= self._tx.now, order=order, limit=100))

    def lease(self, mail: Mail) -> bool:
        """False when another worker has it, or an earlier mail of its thread has yet to go."""
        earlier = (MailRow.conversation_id == mail.conversation, MailRow.seq < mail.seq)
        if self._tx.count(MailRow, *earlier, MailRow.status == MailStatus.DUE):
            return False
        due = (col(MailRow.id) == mail.id, col(MailRow.due_at) <= self._tx.now)
        return self._tx.lease(MailRow, "due_at", LEASE, *due, attempts=MailRow.attempts + 1)

    def try_later(self, mail: Mail) -> bool:
        """False when it has been tried for long enough."""
        row = self._tx.first(MailRow, MailRow.id == mail.id)
        if row is None or RETRIES.is_spent(row.attempts, self._tx.now - row.at):
            return False
        row.due_at = self._tx.now + RETRIES.pause(row.attempts)
        return True

    def finish(self, mail: Mail, status: MailStatus) -> None:
        self._tx.update(MailRow, col(MailRow.id) == mail.id, status=status, due_at=None)

    def token(self, mail: Mail) -> str:
        return f"{mail.id}.{self._tx.secret.sign('mail link', mail.id)}"

    def with_token(self, token: str) -> Mail | None:
        mail, _, signature = token.partition(".")
        signed = self._tx.secret.matches(signature, "mail link", mail)
        return next(iter(_mails(self._tx.rows(MailRow, MailRow.id == mail))), None) if signed else None

    def _digest(self, tenant: TenantScope, text: str) -> str:
        return self._tx.secret.derive("mail", tenant.tenant, text)


def _mails(rows: Sequence[MailRow]) -> list[Mail]:
    return [
        Mail(
            row.id,
            row.tenant,
            ConversationId(row.conversation_id),
            row.first_seq,
            row.seq,
            row.header_id,
            row.title,
            MailStatus(row.status),
            row.at,
        )
        for row in rows
    ]
