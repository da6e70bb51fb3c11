"""Typing indicators and read receipts. All are rows, which every server can read."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import and_, func
from sqlmodel import col, select

from handover.desk.tables import ReadRow, TypingRow
from handover.queue.models import Handover
from handover.tables import HandoverRow
from memory.conversations.events import Author, Kind
from memory.conversations.tables import MessageRow
from memory.identity.scopes import StaffScope
from memory.identity.visits import Visit
from memory.store import Memory

TYPING_LASTS = timedelta(seconds=7)
# Going from one page of the site to the next closes the chat's socket too.
GONE_AFTER = timedelta(seconds=15)
SAID = (Kind.MESSAGE, Kind.FILE)


def typing_topic(conversation: str) -> str:
    return f"typing/{conversation}"


def reading_topic(by: StaffScope) -> str:
    return f"read/{by.staff}"


class Typing:
    def __init__(self, memory: Memory) -> None:
        self._tx = memory.tx

    def set(self, visit: Visit, who: Author, *, on: bool) -> None:
        row_id = f"{visit.conversation}/{who}"
        self._tx.delete(TypingRow, col(TypingRow.id) == row_id)
        if on:
            self._tx.add(
                TypingRow(id=row_id, tenant_id=visit.scope.tenant, conversation_id=visit.conversation, at=self._tx.now)
            )
        self._tx.touched.add(typing_topic(visit.conversation))

    def holds(self, conversation: str, who: Author) -> bool:
        lately = TypingRow.at > self._tx.now - TYPING_LASTS
        return bool(self._tx.count(TypingRow, TypingRow.id == f"{conversation}/{who}", lately))


def set_away(memory: Memory, visit: Visit, *, away: bool) -> None:
    """Another tab that still has the chat open hears of this, and takes it back."""
    current = (col(HandoverRow.conversation_id) == visit.conversation, col(HandoverRow.closed_at).is_(None))
    memory.tx.update(HandoverRow, *current, away_since=memory.now if away else None)
    memory.tx.touched.add(typing_topic(visit.conversation) if away else visit.conversation)


def gone_since(handover: Handover, now: datetime) -> datetime | None:
    """Return since when a chat that is going on has been open on no page."""
    since = None if handover.left_at or handover.closed_at else handover.away_since
    return since if since and now - since >= GONE_AFTER else None


class ReadMarks:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def put(self, by: StaffScope, visit: Visit, seq: int) -> None:
        """A mark only moves on, so that a slow tab cannot make read messages unread."""
        seq = min(seq, self._memory.visits.row(by, visit.conversation).last_seq)
        row_id = f"{visit.conversation}/{by.staff}"
        if row := self._tx.first(ReadRow, ReadRow.id == row_id):
            row.seq = max(row.seq, seq)
        else:
            self._tx.add(
                ReadRow(id=row_id, tenant_id=by.tenant, conversation_id=visit.conversation, staff_id=by.staff, seq=seq)
            )
        self._tx.touched.add(reading_topic(by))

    def unread(self, by: StaffScope, conversations: Collection[str]) -> dict[str, int]:
        """Count the customer's messages and files past this rep's mark."""
        mark = and_(col(ReadRow.conversation_id) == MessageRow.conversation_id, col(ReadRow.staff_id) == by.staff)
        counts = (
            select(MessageRow.conversation_id, func.count())
            .outerjoin(ReadRow, mark)
            .where(
                col(MessageRow.conversation_id).in_(conversations),
                MessageRow.author == Author.CUSTOMER,
                col(MessageRow.kind).in_(SAID),
                MessageRow.seq > func.coalesce(ReadRow.seq, 0),
            )
            .group_by(col(MessageRow.conversation_id))
        )
        return dict(self._tx.session.exec(counts).all()) if conversations else {}
