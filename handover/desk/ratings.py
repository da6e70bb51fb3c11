"""The satisfaction question, which a rep puts on resolving a chat and the customer answers in the widget."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from handover.desk.tables import RatingRow
from memory.identity.scopes import Operator, StaffScope
from memory.identity.visits import Visit
from memory.kit.errors import NotFound, Refused
from memory.kit.ids import ConversationId, new_id
from memory.redaction.screening import screened
from memory.store import Memory

SCORES = range(1, 6)


@dataclass(frozen=True)
class Rating:
    conversation: ConversationId
    staff: str
    asked_at: datetime
    score: int | None
    comment: str


class Ratings:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def ask(self, by: StaffScope, visit: Visit) -> None:
        if self._row(visit) is None:
            self._tx.add(
                RatingRow(
                    id=new_id("rat"),
                    tenant_id=by.tenant,
                    owner=visit.scope.owner,
                    conversation_id=visit.conversation,
                    staff_id=by.staff,
                    at=self._tx.now,
                )
            )

    def answer(self, visit: Visit, score: int, comment: str = "") -> None:
        """A later answer replaces an earlier one, so that the score counts even if the comment is never sent."""
        if (row := self._row(visit)) is None:
            raise NotFound("This chat has no question to answer.")
        if score not in SCORES:
            raise Refused(f"A score is a number from {SCORES[0]} to {SCORES[-1]}.")
        row.score, row.rated_at = score, self._tx.now
        if comment.strip():
            row.comment = screened(comment, self._memory.policies.current(visit.scope))
        self._tx.touched.add(visit.conversation)

    def of(self, visit: Visit) -> Rating | None:
        row = self._row(visit)
        return _rating(row) if row else None

    def between(self, by: Operator, start: datetime, end: datetime) -> list[Rating]:
        asked = (RatingRow.tenant_id == by.tenant, RatingRow.at >= start, RatingRow.at < end)
        return [_rating(row) for row in self._tx.rows(RatingRow, *asked, order=col(RatingRow.at))]

    def _row(self, visit: Visit) -> RatingRow | None:
        return self._tx.first(RatingRow, RatingRow.conversation_id == visit.conversation)


def _rating(row: RatingRow) -> Rating:
    return Rating(ConversationId(row.conversation_id), row.staff_id, row.at, row.score, row.comment)
