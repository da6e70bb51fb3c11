"""Work that staff owe a customer outside any open conversation."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from sqlmodel import col

from handover.queue.models import queue_topic
from handover.queue.retention import require_kept_until
from handover.tables import DeskTaskRow
from memory.identity.scopes import CustomerScope, Operator, Scope, StaffScope
from memory.identity.visits import Visit
from memory.kit.errors import NotFound, Refused
from memory.kit.ids import new_id
from memory.records.actions import Action
from memory.redaction.screening import screened
from memory.store import Memory

MAX_LISTED = 500


class TaskKind(StrEnum):
    FOLLOW_UP = "follow_up"
    REFUSED_ACTION = "refused_action"


@dataclass(frozen=True)
class DeskTask:
    id: str
    kind: TaskKind
    owner: str
    conversation: str | None
    action: str | None
    text: str
    due: date | None
    author_name: str | None
    at: datetime


class DeskTasks:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def follow_up(self, by: StaffScope, visit: Visit, text: str, due: date | None) -> None:
        if isinstance(visit.scope, CustomerScope) and not self._memory.customers.remembers(visit.scope):
            raise Refused("Their memory is off, so a follow-up would be deleted with this conversation. Keep it open.")
        if due:
            if due < (today := self._memory.day(visit.scope, self._tx.now)):
                raise Refused(f"A follow-up cannot be due on {due}, which has passed.")
            require_kept_until(self._memory, visit, self._tx.now + (due - today))
        row = self._add(visit.scope, TaskKind.FOLLOW_UP)
        row.text = screened(text, self._memory.policies.current(by)) if text.strip() else ""
        row.conversation_id, row.due, row.author_name = visit.conversation, due, by.name

    def flag_refusal(self, scope: Scope, action: Action) -> None:
        """Staff approved it, and would otherwise take it for done."""
        if not self._tx.count(DeskTaskRow, DeskTaskRow.action_id == action.id):
            self._add(scope, TaskKind.REFUSED_ACTION).action_id = action.id

    def open(self, by: Operator) -> list[DeskTask]:
        rows = self._tx.rows(
            DeskTaskRow, DeskTaskRow.tenant_id == by.tenant, order=col(DeskTaskRow.at), limit=MAX_LISTED
        )
        return [
            DeskTask(
                r.id, TaskKind(r.kind), r.owner, r.conversation_id, r.action_id, r.text, r.due, r.author_name, r.at
            )
            for r in rows
        ]

    def close(self, by: Operator, task: str) -> None:
        if self._tx.of_tenant(by, DeskTaskRow, task) is None:
            raise NotFound("That has been dealt with already.")
        self._tx.delete(DeskTaskRow, col(DeskTaskRow.id) == task)
        self._tx.touched.add(queue_topic(by))

    def count(self, by: Operator) -> int:
        return self._tx.count(DeskTaskRow, DeskTaskRow.tenant_id == by.tenant)

    def _add(self, scope: Scope, kind: TaskKind) -> DeskTaskRow:
        self._tx.touched.add(queue_topic(scope))
        return self._tx.add(
            DeskTaskRow(
                id=new_id("dtk"), tenant_id=scope.tenant, owner=scope.owner, kind=kind, text="", at=self._tx.now
            )
        )
