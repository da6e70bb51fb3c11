"""Conversations that wait for a person, or are with one."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlmodel import col

from handover.tables import HandoverRow
from memory.conversations.events import Kind
from memory.errors import Conflict, NotFound
from memory.identity.scopes import AnyScope, StaffScope
from memory.identity.visits import Visit
from memory.ids import ConversationId, new_id
from memory.store import Memory


class Reason(StrEnum):
    ASKED = "asked"
    NOT_UNDERSTOOD = "not_understood"
    NO_ANSWER = "no_answer"
    ADVICE_FAILED = "advice_failed"
    REPEAT_CONTACT = "repeat_contact"
    SENSITIVE = "sensitive"
    ACTION = "action"
    RECORD = "record"
    PROMISE = "promise"
    PROOF = "proof"
    LEFT_DETAILS = "left_details"
    FAULT = "fault"


@dataclass(frozen=True)
class Handover:
    conversation: ConversationId
    reason: Reason
    source: str | None
    """The message that led to it."""
    opened_at: datetime
    staff: str | None
    staff_name: str | None
    closed_at: datetime | None


def queue_topic(scope: AnyScope) -> str:
    return f"queue/{scope.tenant}"


class Queue:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def of(self, visit: Visit) -> Handover | None:
        row = self._row(visit)
        return _handover(row) if row else None

    def open(self, visit: Visit, reason: Reason, source: str | None) -> None:
        """Opening it a second time changes nothing."""
        if self._row(visit) is None:
            self._tx.add(
                HandoverRow(
                    id=new_id("hnd"),
                    tenant_id=visit.scope.tenant,
                    conversation_id=visit.conversation,
                    reason=reason,
                    source=source,
                    at=self._tx.now,
                )
            )
            self._memory.log.mark(visit, Kind.QUEUED)
            self.touch(visit)

    def unfinished(self, by: StaffScope) -> list[Handover]:
        """Return the longest wait first."""
        unfinished = (HandoverRow.tenant_id == by.tenant, col(HandoverRow.closed_at).is_(None))
        return [_handover(row) for row in self._tx.rows(HandoverRow, *unfinished, order=col(HandoverRow.at))]

    def claim(self, by: StaffScope, visit: Visit) -> None:
        """Take the conversation from the assistant. Of two reps who try at once, one is refused."""
        free = (col(HandoverRow.conversation_id) == visit.conversation, col(HandoverRow.staff_id).is_(None))
        if self._tx.update(HandoverRow, *free, staff_id=by.staff, staff_name=by.name, claimed_at=self._tx.now):
            self._memory.visits.hold(visit, by.staff)
            if not visit.ended_at:
                self._memory.log.mark(visit, Kind.REP_JOINED, by.name)
            self.touch(visit)
        self.require_held(by, visit)

    def finish(self, by: StaffScope, visit: Visit) -> None:
        row = self.require_held(by, visit)
        row.closed_at = row.closed_at or self._tx.now
        self.touch(visit)

    def require_held(self, by: StaffScope, visit: Visit) -> HandoverRow:
        if (row := self._row(visit)) is None:
            raise NotFound("This conversation was not handed over.")
        if row.staff_id != by.staff:
            raise Conflict(
                f"{row.staff_name} has this conversation." if row.staff_id else "Take the conversation first."
            )
        return row

    def touch(self, visit: Visit) -> None:
        self._tx.touched.update((queue_topic(visit.scope), visit.conversation))

    def _row(self, visit: Visit) -> HandoverRow | None:
        return self._tx.first(HandoverRow, HandoverRow.conversation_id == visit.conversation)


def _handover(row: HandoverRow) -> Handover:
    conversation = ConversationId(row.conversation_id)
    return Handover(conversation, Reason(row.reason), row.source, row.at, row.staff_id, row.staff_name, row.closed_at)
