"""What the company has promised a customer, and what it has decided about them and why."""

from dataclasses import dataclass
from datetime import date, datetime

from sqlmodel import col

from memory.conversations.mail.pending_changes import PendingChanges
from memory.db.transaction import Transaction
from memory.facts.policies import Policies
from memory.identity.scopes import AnyScope, Operator, Scope
from memory.identity.tenants import Tenants
from memory.issues.status import CommitmentStatus
from memory.issues.tables import CommitmentRow, DecisionRow
from memory.kit.errors import NotFound
from memory.kit.ids import new_id
from memory.recall.index import Index, ItemKind
from memory.redaction.screening import screened

_DOUBTFUL = "doubtful"


@dataclass(frozen=True)
class Commitment:
    id: str
    owner: str
    """To whom it is owed."""
    issue: str | None
    text: str
    owed_by: str
    due: date | None
    status: CommitmentStatus
    overdue: bool
    source: str | None
    at: datetime
    staff: str | None


@dataclass(frozen=True)
class Decision:
    id: str
    text: str
    reason: str
    decided_by: str
    at: datetime


class Commitments:
    def __init__(
        self, tx: Transaction, pending: PendingChanges, tenants: Tenants, policies: Policies, index: Index
    ) -> None:
        self._tx = tx
        self._pending = pending
        self._tenants = tenants
        self._policies = policies
        self._index = index

    def make(
        self,
        scope: Scope,
        text: str,
        *,
        owed_by: str,
        due: date | None,
        staff: str | None = None,
        issue: str | None = None,
        source: str | None = None,
        doubtful: bool = False,
    ) -> Commitment:
        """A doubtful one is neither listed nor recalled until it is revised, and expires as a closed one does."""
        row = CommitmentRow(
            id=new_id("cmt"),
            tenant_id=scope.tenant,
            owner=scope.owner,
            issue_id=issue,
            text=screened(text, self._policies.current(scope)),
            staff_id=staff,
            owed_by=owed_by,
            due=due,
            status=_DOUBTFUL if doubtful else CommitmentStatus.OPEN,
            closed_at=self._tx.now if doubtful else None,
            source=source,
            at=self._tx.now,
        )
        self._tx.add(row)
        if not doubtful:
            self._index.put(scope, row.id, ItemKind.COMMITMENT, row.text, at=row.at, speaker=owed_by)
        return self._commitment(scope, row)

    def all(self, scope: Scope) -> list[Commitment]:
        rows = self._pending.rows(scope, CommitmentRow, "at")
        return [self._commitment(scope, row) for row in rows if row.status != _DOUBTFUL]

    def doubtful(self, scope: Scope) -> list[Commitment]:
        rows = self._tx.owned(scope, CommitmentRow, CommitmentRow.status == _DOUBTFUL, order=col(CommitmentRow.at))
        return [self._commitment(scope, row) for row in rows]

    def revise(self, scope: Scope, commitment: str, text: str, due: date | None) -> None:
        """It stands from now on, in these words."""
        if (row := self._tx.find(scope, CommitmentRow, commitment)) is None:
            raise NotFound("There is no such commitment.")
        row.text, row.due = screened(text, self._policies.current(scope)), due
        row.status, row.closed_at = CommitmentStatus.OPEN, None
        self._index.drop(row.id)
        self._index.put(scope, row.id, ItemKind.COMMITMENT, row.text, at=row.at, speaker=row.owed_by, owner=row.owner)

    def close(self, scope: Scope, commitment: str, status: CommitmentStatus) -> None:
        if (row := self._pending.find(scope, CommitmentRow, commitment)) is None:
            raise NotFound("There is no such commitment.")
        closed_at = None if status is CommitmentStatus.OPEN else self._tx.now
        self._pending.update(scope, row, status=status, closed_at=closed_at)

    def take_back(self, scope: Scope, commitment: str) -> None:
        """The words that would have made it never reached the customer."""
        if row := self._pending.find(scope, CommitmentRow, commitment):
            self._pending.delete(scope, row, unless_changed="status", cascade=True)

    def pass_on(self, by: Operator, staff: str, *, to: str | None, owed_by: str) -> int:
        """Give one rep's open promises to another, or to nobody in particular, and return how many there were."""
        theirs = (col(CommitmentRow.tenant_id) == by.tenant, col(CommitmentRow.staff_id) == staff)
        still_open = col(CommitmentRow.status) == CommitmentStatus.OPEN
        return self._tx.update(CommitmentRow, *theirs, still_open, staff_id=to, owed_by=owed_by)

    def overdue(self, by: Operator) -> list[Commitment]:
        late = (col(CommitmentRow.due) < self._today(by), CommitmentRow.status == CommitmentStatus.OPEN)
        rows = self._tx.rows(CommitmentRow, CommitmentRow.tenant_id == by.tenant, *late, order=col(CommitmentRow.due))
        return [self._commitment(by, row) for row in rows]

    def decide(self, scope: Scope, text: str, *, reason: str, decided_by: str) -> Decision:
        policy = self._policies.current(scope)
        row = DecisionRow(
            id=new_id("dec"),
            tenant_id=scope.tenant,
            owner=scope.owner,
            text=screened(text, policy),
            reason=screened(reason, policy),
            decided_by=decided_by,
            at=self._tx.now,
        )
        self._tx.add(row)
        self._index.put(
            scope, row.id, ItemKind.DECISION, f"{row.text} Reason: {row.reason}", at=row.at, speaker=decided_by
        )
        return _decision(row)

    def decisions(self, scope: Scope) -> list[Decision]:
        return [_decision(row) for row in self._tx.owned(scope, DecisionRow, order=col(DecisionRow.at))]

    def _today(self, scope: AnyScope) -> date:
        return self._tx.now.astimezone(self._tenants.describe(scope).timezone).date()

    def _commitment(self, scope: AnyScope, row: CommitmentRow) -> Commitment:
        status = CommitmentStatus.OPEN if row.status == _DOUBTFUL else CommitmentStatus(row.status)
        overdue = status is CommitmentStatus.OPEN and row.due is not None and row.due < self._today(scope)
        return Commitment(
            row.id,
            row.owner,
            row.issue_id,
            row.text,
            row.owed_by,
            row.due,
            status,
            overdue,
            row.source,
            row.at,
            row.staff_id,
        )


def _decision(row: DecisionRow) -> Decision:
    return Decision(row.id, row.text, row.reason, row.decided_by, row.at)
