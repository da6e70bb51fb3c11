"""How far each run of a procedure has got, and where its slots came from."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import and_, func, select
from sqlmodel import col

from memory.conversations.mail.pending_changes import PendingChanges
from memory.conversations.tables import ConversationRow
from memory.db.transaction import Transaction
from memory.identity.scopes import Operator, Scope
from memory.identity.visits import Visit
from memory.kit.ids import ConversationId, new_id
from memory.procedures.tables import RunRow, SlotRow


class RunStatus(StrEnum):
    WAITING = "waiting"
    """For the customer's answer."""
    CONFIRMED = "confirmed"
    ENDED = "ended"
    DROPPED = "dropped"
    REFUSED = "refused"
    HANDED_OVER = "handed_over"
    FAILED = "failed"
    """A look-up did not answer, or an expression could not be worked out."""


class Origin(StrEnum):
    REQUEST = "request"
    ANSWER = "answer"
    EARLIER = "earlier"
    MEMORY = "memory"
    RECORD = "record"
    DEFAULT = "default"


@dataclass(frozen=True)
class Slot:
    name: str
    text: str
    origin: Origin
    source: str | None = None
    """The message in which the customer gave it."""
    is_free_text: bool = False


@dataclass(frozen=True)
class Run:
    id: str
    procedure: str
    conversation: ConversationId
    status: RunStatus
    step: str
    """The slot at which it stopped, `confirmation`, or the cause."""
    request: str
    issue: str | None = None
    slots: Sequence[Slot] = ()
    source: str | None = None
    """The message that began it."""

    @property
    def record(self) -> str | None:
        return str(record) if (record := json.loads(self.request or "{}").get("record")) else None


@dataclass(frozen=True)
class Total:
    procedure: str
    status: RunStatus
    step: str
    is_going_on: bool
    """Their conversations have not ended."""
    runs: int


class Runs:
    def __init__(self, tx: Transaction, pending: PendingChanges) -> None:
        self._tx = tx
        self._pending = pending

    def keep(self, visit: Visit, run: Run, *, source: str) -> None:
        own = {"tenant_id": visit.scope.tenant, "owner": visit.scope.owner, "at": self._tx.now}
        row = self._pending.find(visit.scope, RunRow, run.id)
        if row is None and self._tx.get(RunRow, run.id):
            return
        state = {
            "conversation_id": run.conversation,
            "status": run.status,
            "step": run.step,
            "request": run.request,
            "issue_id": run.issue,
        }
        if row:
            self._pending.update(visit.scope, row, **state)
        else:
            self._tx.add(
                RunRow.model_validate({"id": run.id, "procedure": run.procedure, "source": source} | own | state)
            )
        before = self._pending.rows(visit.scope, SlotRow, "position", run_id=run.id)
        if [*map(_slot, before)] != [*run.slots]:
            for old in before:
                self._pending.delete(visit.scope, old, unless_changed="at")
            for position, slot in enumerate(run.slots):
                place = {"id": new_id("slt"), "run_id": run.id, "position": position}
                self._tx.add(SlotRow.model_validate(place | own | vars(slot)))

    def close(self, scope: Scope, run: str, status: RunStatus) -> None:
        if row := self._pending.find(scope, RunRow, run):
            self._pending.update(scope, row, status=status)

    def in_conversation(self, scope: Scope, conversation: ConversationId) -> list[Run]:
        return self._runs(scope, conversation_id=conversation)

    def all_of_issue(self, scope: Scope, issue: str) -> list[Run]:
        return self._runs(scope, issue_id=issue)

    def move(self, scope: Scope, issue: str, *, into: str) -> None:
        """Call it before the issue is merged into the other."""
        for row in self._tx.owned(scope, RunRow, RunRow.issue_id == issue):
            row.issue_id = into

    def totals(self, by: Operator, start: datetime, end: datetime) -> list[Total]:
        """Count the runs that began in a period, by procedure, status and step."""
        going_on = and_(col(ConversationRow.id) == RunRow.conversation_id, col(ConversationRow.ended_at).is_(None))
        kind = (col(RunRow.procedure), col(RunRow.status), col(RunRow.step), col(ConversationRow.id).is_not(None))
        then = (col(RunRow.tenant_id) == by.tenant, col(RunRow.at) >= start, col(RunRow.at) < end)
        counted = select(*kind, func.count()).select_from(RunRow).outerjoin(ConversationRow, going_on)
        found = self._tx.session.connection().execute(counted.where(*then).group_by(*kind).order_by(*kind))
        return [Total(name, RunStatus(status), step, bool(on), runs) for name, status, step, on, runs in found]

    def _runs(self, scope: Scope, **equal: str) -> list[Run]:
        return [
            Run(
                row.id,
                row.procedure,
                ConversationId(row.conversation_id),
                RunStatus(row.status),
                row.step,
                row.request,
                row.issue_id,
                [*map(_slot, self._pending.rows(scope, SlotRow, "position", run_id=row.id))],
                row.source,
            )
            for row in self._pending.rows(scope, RunRow, "at", **equal)
        ]


def _slot(row: SlotRow) -> Slot:
    return Slot(row.name, row.text, Origin(row.origin), row.source, row.is_free_text)
