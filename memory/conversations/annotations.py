"""Annotations on a message: that it repeats something, or that staff have corrected it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from memory.conversations.events import Event
from memory.conversations.tables import CorrectionRow, RepeatRow
from memory.db.transaction import Transaction
from memory.identity.scopes import Scope, StaffScope
from memory.kit.ids import ConversationId, new_id


@dataclass(frozen=True)
class Correction:
    taught: str
    staff_name: str
    at: datetime


class Annotations:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def note_repeat(self, scope: Scope, said: Event) -> None:
        row = RepeatRow(id=new_id("rpt"), tenant_id=scope.tenant, conversation_id=said.conversation, message_id=said.id)
        self._tx.add(row)

    def repeats(self, conversation: ConversationId) -> set[str]:
        return {row.message_id for row in self._tx.rows(RepeatRow, RepeatRow.conversation_id == conversation)}

    def note_correction(self, by: StaffScope, reply: Event, taught: str) -> None:
        self._tx.add(
            CorrectionRow(
                id=new_id("cor"),
                tenant_id=by.tenant,
                message_id=reply.id,
                taught_id=taught,
                staff_name=by.name,
                at=self._tx.now,
            )
        )

    def corrections(self, replies: Collection[str]) -> dict[str, Correction]:
        """Return the latest of each reply."""
        rows = self._tx.rows(CorrectionRow, col(CorrectionRow.message_id).in_(replies), order=col(CorrectionRow.at))
        return {row.message_id: Correction(row.taught_id, row.staff_name, row.at) for row in rows}
