"""Where each handover stands on its way to a helpdesk, and whose turn it is to move it on."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlmodel import and_, col, exists, or_, select

from handover.helpdesks.port import Failure
from handover.helpdesks.settings import Helpdesk, Helpdesks
from handover.queue.queue import Handover
from handover.tables import HandoverRow
from memory.conversations.tables import ConversationRow
from memory.db.transaction import Condition
from memory.identity.scopes import AnyScope, Operator
from memory.identity.tables import TenantRow
from memory.identity.visits import Visit
from memory.kit.backoff import Backoff
from memory.kit.errors import Conflict, NotFound
from memory.kit.ids import ConversationId, TenantId, new_id
from memory.privacy.tables import DeliveryRow
from memory.store import Memory

LEASE = timedelta(seconds=30)
RETRIES = Backoff(timedelta(seconds=5), longest=timedelta(minutes=10), give_up_after=timedelta(days=3))
LISTED = 50


class State(StrEnum):
    SENDING = "sending"
    DELIVERED = "delivered"
    RETRYING = "retrying"
    FAILED = "failed"
    """It is tried again only when somebody asks, or the helpdesk's set-up is saved."""
    FINISHED = "finished"


@dataclass(frozen=True)
class Delivery:
    id: str
    conversation: ConversationId
    helpdesk: str
    state: State
    arrived: bool
    reference: str | None
    link: str | None
    error: str | None
    attempts: int
    at: datetime
    next_try: datetime | None
    can_retry: bool


class Deliveries:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def of(self, visit: Visit) -> list[Delivery]:
        return self._described(visit.scope, DeliveryRow.subject == visit.conversation)

    def troubled(self, by: Operator) -> list[Delivery]:
        return self._described(by, col(DeliveryRow.live).is_(True), col(DeliveryRow.error).is_not(None))

    def retry(self, by: Operator, delivery: str) -> None:
        if not delivery.isprintable() or self._tx.of_tenant(by, DeliveryRow, delivery) is None:
            raise NotFound("There is no such delivery.")
        if not self._retry(DeliveryRow.id == delivery):
            raise Conflict("That delivery needs no further try.")

    def retry_all(self, by: Operator, helpdesk: str) -> None:
        self._retry(DeliveryRow.tenant_id == by.tenant, DeliveryRow.helpdesk == helpdesk)

    def give_up(self, by: Operator, helpdesk: str) -> None:
        """What still waits there is then found to have no helpdesk, and comes to the desk."""
        theirs = (col(DeliveryRow.tenant_id) == by.tenant, col(DeliveryRow.helpdesk) == helpdesk)
        self._tx.update(
            DeliveryRow, *theirs, col(DeliveryRow.live).is_(True), live=False, due_at=None, status=State.FINISHED
        )

    def unstarted(self) -> list[tuple[TenantId, ConversationId]]:
        under_way = exists().where(
            col(DeliveryRow.handover_id) == HandoverRow.id,
            col(DeliveryRow.helpdesk) == HandoverRow.outside,
            col(DeliveryRow.live).is_(True),
        )
        # Naming the tenants lets the database use its index of open handovers.
        waiting = (col(HandoverRow.tenant_id).in_(select(TenantRow.id)), col(HandoverRow.closed_at).is_(None))
        rows = self._tx.rows(HandoverRow, *waiting, col(HandoverRow.outside).is_not(None), ~under_way)
        return [(row.tenant, ConversationId(row.conversation_id)) for row in rows]

    def start(self, visit: Visit, handover: Handover, name: str, label: str) -> None:
        last_seq = self._memory.visits.row(visit.scope, visit.conversation).last_seq
        self._tx.add(
            DeliveryRow(
                id=new_id("dlv"),
                tenant_id=visit.scope.tenant,
                subject=visit.conversation,
                handover_id=handover.id,
                helpdesk=name,
                label=label,
                status=State.SENDING,
                opening_seq=last_seq,
                sent_seq=last_seq,
                seen_seq=last_seq,
                at=self._tx.now,
                due_at=self._tx.now,
            )
        )

    def pass_on(self, old: Handover, visit: Visit, new: Handover) -> bool:
        """Have a later conversation go on in an earlier one's ticket. False if that still has anything to send."""
        found = self._tx.first(DeliveryRow, DeliveryRow.handover_id == old.id, col(DeliveryRow.live).is_(True))
        if not found or found.helpdesk != new.outside or not found.reference or found.error or found.erased:
            return False
        if found.seen_seq < old.last_seq or not self.lease(found.id):
            return False
        row = self.row(found.id)
        # The ticket still holds the earlier conversation, which the receipt of its erasure must say.
        left = {"id": new_id("dlv"), "live": False, "status": State.FINISHED, "reference": None, "leased_until": None}
        self._tx.add(DeliveryRow.model_validate(row.model_dump() | left))
        row.subject, row.handover_id, row.opening_seq, row.sent_seq, row.seen_seq = visit.conversation, new.id, 0, 0, 0
        row.leased_until, row.due_at, row.at = None, self._tx.now, self._tx.now if old.answered_at else row.at
        return True

    def earlier(self, visit: Visit, helpdesk: str) -> list[DeliveryRow]:
        return [
            *self._tx.rows(DeliveryRow, DeliveryRow.subject == visit.conversation, DeliveryRow.helpdesk == helpdesk)
        ]

    def with_reference(self, scope: AnyScope, helpdesk: str, reference: str) -> DeliveryRow | None:
        same = (DeliveryRow.tenant_id == scope.tenant, DeliveryRow.helpdesk == helpdesk)
        named = or_(DeliveryRow.reference == reference, DeliveryRow.id == reference)
        return self._tx.first(DeliveryRow, *same, named, order=col(DeliveryRow.at).desc())

    def row(self, delivery: str) -> DeliveryRow:
        if (row := self._tx.session.get(DeliveryRow, delivery, populate_existing=True)) is None:
            raise NotFound("There is no such delivery.")
        return row

    def due(self) -> list[str]:
        grown = select(DeliveryRow.id).where(
            col(DeliveryRow.live).is_(True),
            col(DeliveryRow.error).is_(None),
            col(DeliveryRow.leased_until).is_(None),
            ConversationRow.id == DeliveryRow.subject,
            ConversationRow.last_seq > DeliveryRow.seen_seq,
        )
        timed = self._tx.rows(DeliveryRow, self._on_time(), order=col(DeliveryRow.due_at), limit=LISTED)
        return list(dict.fromkeys([*self._tx.session.exec(grown.limit(LISTED)), *(row.id for row in timed)]))

    def lease(self, delivery: str) -> bool:
        """False when another worker has it, or has just been told to wait."""
        idle = and_(col(DeliveryRow.error).is_(None), col(DeliveryRow.leased_until).is_(None), DeliveryRow.live)
        mine = (col(DeliveryRow.id) == delivery, or_(self._on_time(), idle))
        return self._tx.lease(DeliveryRow, "leased_until", LEASE, *mine, due_at=None)

    def rest(self, row: DeliveryRow, pause: timedelta | None) -> None:
        """A call for attention that came during the lease stands."""
        row.leased_until, row.error, row.failing_since, row.attempts = None, None, None, 0
        row.status = State.DELIVERED if row.live else State.FINISHED
        row.due_at = row.due_at or (self._tx.now + pause if pause and row.live else None)

    def fail(self, row: DeliveryRow, failure: Failure, *, for_good: bool) -> None:
        now = self._tx.now
        row.leased_until, row.error, row.attempts = None, str(failure), row.attempts + 1
        row.failing_since = row.failing_since or now
        pause = RETRIES.pause(row.attempts, at_least=failure.retry_after)
        over = for_good or RETRIES.is_spent(row.attempts, now - row.failing_since)
        row.status, row.due_at = (State.FAILED, None) if over else (State.RETRYING, now + pause)

    def _on_time(self) -> Condition:
        now, leased_until = self._tx.now, col(DeliveryRow.leased_until)
        return or_(and_(col(DeliveryRow.due_at) <= now, leased_until.is_(None)), leased_until <= now)

    def _retry(self, *which: Condition) -> bool:
        troubled = (col(DeliveryRow.live).is_(True), col(DeliveryRow.error).is_not(None))
        rows = self._tx.rows(DeliveryRow, *which, *troubled)
        for row in rows:
            row.status, row.due_at, row.attempts = State.SENDING, self._tx.now, 0
        return bool(rows)

    def _described(self, scope: AnyScope, *where: Condition) -> list[Delivery]:
        here = (DeliveryRow.tenant_id == scope.tenant, *where)
        rows = self._tx.rows(DeliveryRow, *here, order=col(DeliveryRow.at).desc(), limit=LISTED)
        helpdesks = {helpdesk.name: helpdesk for helpdesk in Helpdesks(self._tx).all(scope)} if rows else {}
        return [
            Delivery(
                id=row.id,
                conversation=ConversationId(row.subject),
                helpdesk=helpdesks[row.helpdesk].label if row.helpdesk in helpdesks else row.helpdesk,
                state=State(row.status),
                arrived=row.reference is not None,
                reference=row.reference if row.reference != row.id else None,
                link=_link(helpdesks.get(row.helpdesk), row.reference),
                error=row.error,
                attempts=row.attempts,
                at=row.at,
                next_try=row.due_at if row.status == State.RETRYING else None,
                can_retry=row.live and row.status in (State.RETRYING, State.FAILED),
            )
            for row in rows
        ]


def _link(helpdesk: Helpdesk | None, reference: str | None) -> str | None:
    return helpdesk.endpoint.link(reference) if helpdesk and reference else None
