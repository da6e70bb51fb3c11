"""A promise to ring somebody back, which keeps their place in the queue."""

from dataclasses import dataclass
from datetime import date

from sqlmodel import col

from handover.follow_ups.follow_ups import FollowUps
from handover.queue.queue import THE_TEAM, MoveKind, Queue
from handover.tables import CallbackRow, HandoverRow
from memory.identity.addresses import Address
from memory.identity.scopes import StaffScope
from memory.identity.visits import Visit
from memory.issues.status import CommitmentStatus
from memory.kit.errors import NotFound, Refused
from memory.store import Memory


@dataclass(frozen=True)
class Callback:
    id: str
    number: Address
    commitment: str
    due: date | None


class Callbacks:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx
        self._pending = memory.pending_changes
        self._queue = Queue(memory)

    def number_for(self, visit: Visit) -> Address | None:
        """Return the number that they gave or called from, or else the one on file."""
        if visit.claimed and visit.claimed.kind == "phone" and (asked := self._queue.of(visit)) and asked.callback:
            return visit.claimed
        known = FollowUps(self._memory).addresses(visit.scope, visit.conversation)
        return next((address for address in known if address.kind == "phone"), None)

    def book(self, visit: Visit, text: str, *, number: Address | None = None, source: str | None = None) -> Callback:
        """Booking it again changes only the number."""
        if (handover := self._queue.current(visit)) is None:
            raise NotFound("This conversation is not waiting for a person.")
        booked = self.of(visit)
        number = number or (booked.number if booked else self.number_for(visit))
        if number is None or number.kind != "phone":
            raise Refused("A callback needs a phone number.")
        if booked and (row := self._pending.find(visit.scope, CallbackRow, booked.id)):
            self._pending.update(visit.scope, row, number=number.value)
            return Callback(booked.id, number, booked.commitment, booked.due)
        back_at = self._queue.prospect(visit).back_at or self._tx.now
        due = back_at.astimezone(self._memory.tenants.describe(visit.scope).timezone).date()
        promise = self._memory.commitments.make(visit.scope, text, owed_by=THE_TEAM, due=due, source=source)
        self._tx.add(
            CallbackRow(
                id=promise.id,
                tenant_id=visit.scope.tenant,
                owner=visit.scope.owner,
                handover_id=handover.id,
                number=number.value,
                source=source,
                at=self._tx.now,
            )
        )
        self._tx.update(HandoverRow, col(HandoverRow.id) == handover.id, callback_at=self._tx.now)
        self._queue.note(visit, MoveKind.CALLBACK_BOOKED)
        self._queue.merge_duplicates(visit)
        return Callback(promise.id, number, promise.id, due)

    def of(self, visit: Visit) -> Callback | None:
        """Return the callback that is still owed."""
        if (handover := self._queue.of(visit)) is None or not handover.callback:
            return None
        owed = {p.id: p for p in self._memory.commitments.all(visit.scope) if p.status is CommitmentStatus.OPEN}
        rows = self._pending.rows(visit.scope, CallbackRow, "at", handover_id=handover.id)
        return next((Callback(r.id, Address(r.number), r.id, owed[r.id].due) for r in rows if r.id in owed), None)

    def returned(self, by: StaffScope, visit: Visit) -> None:
        if callback := self.of(visit):
            self._memory.commitments.close(visit.scope, callback.commitment, CommitmentStatus.KEPT)
            self._queue.note(visit, MoveKind.CALLED_BACK, by)
