"""Putting a conversation aside until a time, or until the customer writes. It stays its rep's, and is no load."""

from datetime import datetime, timedelta

from handover.desk.typing_and_receipts import gone_since
from handover.queue.queue import Handover, MoveKind, Queue
from handover.queue.retention import require_kept_until
from handover.tables import HandoverRow
from memory.conversations.events import Author, Channel
from memory.conversations.tables import MessageRow
from memory.identity.scopes import StaffScope
from memory.identity.visits import Visit
from memory.kit.errors import Conflict, Refused

LONGEST = timedelta(days=30)


class Snoozes(Queue):
    def snooze(self, by: StaffScope, visit: Visit, until: datetime) -> None:
        row = self.require_held(by, visit)
        handover = self._described(visit, row)
        has_left = visit.ended_at or gone_since(handover, self._tx.now)
        if handover.callback or not (has_left or visit.channel is Channel.EMAIL):
            raise Conflict("They are waiting for you, so this cannot be snoozed.")
        if not self._tx.now < until <= self._tx.now + LONGEST:
            raise Refused(f"Choose a time within the next {LONGEST.days} days.")
        require_kept_until(self._memory, visit, until)
        row.snoozed_until, row.snoozed_seq = until, handover.last_seq
        self.note(visit, MoveKind.SNOOZED, by)

    def wake(self, visit: Visit, by: StaffScope | None = None) -> None:
        row = self.require_held(by, visit) if by else self._open_row(visit)
        if row.snoozed_until:
            row.snoozed_until = None
            self.note(visit, MoveKind.WOKEN, by)

    def is_over(self, handover: Handover) -> bool:
        row = self._tx.get(HandoverRow, handover.id)
        if row is None or row.snoozed_until is None or row.snoozed_until <= self._tx.now:
            return True
        since = (MessageRow.conversation_id == handover.conversation, MessageRow.seq > (row.snoozed_seq or 0))
        return bool(self._tx.count(MessageRow, *since, MessageRow.author == Author.CUSTOMER))
