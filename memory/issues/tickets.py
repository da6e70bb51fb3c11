"""Past tickets from a helpdesk, kept as issues."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import TypedDict

from sqlmodel import col

from memory.db.transaction import Transaction
from memory.facts.policies import Policies
from memory.facts.policy import Policy
from memory.identity.customers import Customers
from memory.identity.scopes import CustomerScope, Scope
from memory.issues.issues import Issue
from memory.issues.status import IssueStatus, StepStatus
from memory.issues.tables import IssueRow, MentionRow, StepRow, TicketRow
from memory.kit.ids import IssueId, new_id
from memory.kit.words import shortened, stems
from memory.privacy.tombstones import TombstoneKind, Tombstones
from memory.recall.index import Index, ItemKind
from memory.recall.tables import EntryRow
from memory.redaction.redact import redact

MAX_TEXT_CHARS = 4000
MAX_COMMENTS = 50
MAX_COMMENT_CHARS = 1000
MENTIONED_COMMENTS = 3
SOURCE_PREFIX = "ticket:"


class Commenter(StrEnum):
    CUSTOMER = "Customer"
    OTHER = "Reply"
    UNKNOWN = "Comment"


@dataclass(frozen=True)
class Comment:
    by: Commenter
    text: str


@dataclass(frozen=True)
class Ticket:
    reference: str
    subject: str
    description: str
    status: str
    """In the helpdesk's own word."""
    outcome: str
    opened_at: datetime
    updated_at: datetime
    closed_at: datetime | None
    comments: tuple[Comment, ...] = ()

    @property
    def source(self) -> str:
        """How an issue and a brief cite it."""
        return SOURCE_PREFIX + self.reference


@dataclass(frozen=True)
class TicketStep:
    """A step that the customer says, in the ticket, that they took."""

    words: str
    advice: str | None
    status: StepStatus


class Standing(StrEnum):
    """Where a ticket stands with memory. Only a new one is added, and only a kept one is updated."""

    NEW = "new"
    KEPT = "kept"
    REMOVED = "removed"
    FORGOTTEN = "forgotten"
    MEMORY_OFF = "memory_off"
    EXPIRED = "expired"


class _Told(TypedDict):
    tenant_id: str
    owner: str
    source: str
    at: datetime


class Tickets:
    def __init__(
        self,
        tx: Transaction,
        customers: Customers,
        policies: Policies,
        tombstones: Tombstones,
        index: Index,
        on_loss: Callable[[TicketRow], None],
    ) -> None:
        self._tx = tx
        self._customers = customers
        self._policies = policies
        self._tombstones = tombstones
        self._index = index
        self._on_loss = on_loss

    def get(self, scope: Scope, source: str) -> Ticket | None:
        row = self._row(scope, source.removeprefix(SOURCE_PREFIX)) if source.startswith(SOURCE_PREFIX) else None
        if row is None or (issue := self._tx.find(scope, IssueRow, row.id)) is None:
            return None
        lines = (line.partition(": ") for line in row.comments.splitlines())
        # An erasure may have cut a line's label, with the words after it.
        labels = {commenter.value: commenter for commenter in Commenter}
        comments = tuple(Comment(labels.get(by, Commenter.UNKNOWN), text or by) for by, _, text in lines)
        dates = (row.at, row.updated_at, row.closed_at)
        return Ticket(row.reference, issue.title, row.description, row.status, row.outcome, *dates, comments)

    def standing(self, scope: CustomerScope, ticket: Ticket) -> Standing:
        if not self._customers.remembers(scope):
            return Standing.MEMORY_OFF
        if self._row(scope, ticket.reference):
            return Standing.KEPT
        erasures = [self._tombstones.since(scope, TombstoneKind.FORGOTTEN, customer) for customer in scope.linked]
        # A day without a time is read as noon, so a ticket may be half a day older than it seems.
        if any(at and ticket.opened_at < at + timedelta(hours=12) for at in erasures):
            return Standing.FORGOTTEN
        policy = self._policies.current(scope)
        _, closed_at = self._state(ticket, policy)
        if closed_at and closed_at < self._tx.now - timedelta(policy.retention.closed_issues_days):
            return Standing.EXPIRED
        imported = (
            self._tombstones.since(scope, TombstoneKind.IMPORTED_TICKET, f"{c}/{ticket.reference}")
            for c in scope.linked
        )
        return Standing.REMOVED if any(imported) else Standing.NEW

    def take_from_others(self, scope: CustomerScope, ticket: Ticket) -> bool:
        """Remove the ticket from whoever had it before this customer, and return whether anybody did.

        One of another day and subject merely has the same number, as in a second helpdesk.
        """
        taken = False
        for row in self._tx.rows_cached(TicketRow, reference=ticket.reference, tenant_id=scope.tenant):
            if row.owner in scope.linked or (issue := self._tx.get(IssueRow, row.id)) is None:
                continue
            title = shortened(kept(ticket.subject or ticket.description, self._policies.current(scope)))
            if abs(row.at - ticket.opened_at) <= timedelta(days=1) or issue.title == title:
                self._on_loss(row)
                taken = True
        return taken

    def add(
        self,
        scope: CustomerScope,
        ticket: Ticket,
        *,
        article: str | None = None,
        record: str | None = None,
        steps: Sequence[TicketStep] = (),
    ) -> IssueId:
        policy, at = self._policies.current(scope), ticket.opened_at
        subject, description, outcome = (kept(t, policy) for t in (ticket.subject, ticket.description, ticket.outcome))
        status, closed_at = self._state(ticket, policy)
        told = _Told(tenant_id=scope.tenant, owner=scope.owner, source=ticket.source, at=at)
        issue = IssueRow(
            id=new_id("iss"),
            title=shortened(subject or description),
            status=status,
            outcome=shortened(outcome) or None if ticket.closed_at else None,
            article_id=article,
            record_id=record,
            last_at=ticket.updated_at,
            closed_at=closed_at,
            **told,
        )
        self._tx.add(issue)
        row = TicketRow(
            id=issue.id,
            reference=ticket.reference,
            status=shortened(kept(ticket.status, policy)),
            description=description,
            outcome=outcome,
            updated_at=ticket.updated_at,
            closed_at=ticket.closed_at,
            **told,
        )
        self._tx.add(row)
        adds = shortened(description) if stems(shortened(description)) - stems(issue.title) else ""
        # The ticket stands in for a conversation, since it was a contact about the problem.
        self._tx.add(MentionRow(id=new_id("men"), issue_id=issue.id, conversation_id=ticket.source, text=adds, **told))
        for position, step in enumerate(steps):
            words = shortened(kept(step.words, policy))
            self._tx.add(
                StepRow(
                    id=new_id("stp"),
                    issue_id=issue.id,
                    position=position,
                    words=words,
                    advice=step.advice,
                    status=step.status,
                    **told,
                )
            )
        self._index.put(scope, issue.id, ItemKind.ISSUE, issue.title, at=at)
        if description and description != issue.title:
            self._index.put(scope, issue.id, ItemKind.ISSUE, description, at=at)
        self._index_outcome(scope, row)
        self._add_comments(scope, row, ticket, policy)
        self._tombstones.put(scope, TombstoneKind.IMPORTED_TICKET, f"{scope.customer}/{ticket.reference}")
        return IssueId(issue.id)

    def update(self, scope: CustomerScope, ticket: Ticket) -> bool:
        """Follow the ticket's status and comments, and return whether it changed.

        Words that are kept are never written again, since the customer may have had some of them erased.
        """
        row = self._row(scope, ticket.reference)
        if row is None or (issue := self._tx.find(scope, IssueRow, row.id)) is None:
            return False
        policy = self._policies.current(scope)
        status, outcome = shortened(kept(ticket.status, policy)), row.outcome or kept(ticket.outcome, policy)
        same = (status, outcome, ticket.updated_at) == (row.status, row.outcome, row.updated_at)
        commented = self._add_comments(scope, row, ticket, policy)
        if same or (ticket.updated_at < row.updated_at):
            return commented
        new_outcome, told_since = outcome != row.outcome, issue.last_at > max(row.updated_at, ticket.updated_at)
        row.status, row.outcome, row.updated_at, row.closed_at = status, outcome, ticket.updated_at, ticket.closed_at
        if new_outcome:
            self._index_outcome(scope, row)
        if not told_since:
            issue.status, issue.closed_at = self._state(ticket, policy)
            issue.outcome, issue.last_at = shortened(outcome) or None if ticket.closed_at else None, ticket.updated_at
        return True

    def _add_comments(self, scope: CustomerScope, row: TicketRow, ticket: Ticket, policy: Policy) -> bool:
        """Keep those that are new, and return whether any was."""
        digests = {self._tx.secret.derive("comment", row.id, one.text)[:12]: one for one in ticket.comments}
        if not (new := [one for digest, one in digests.items() if digest not in row.key]):
            return False
        row.key = " ".join(dict.fromkeys([*row.key.split(), *digests]))
        new = [Comment(one.by, shortened(kept(one.text, policy), MAX_COMMENT_CHARS)) for one in new[-MAX_COMMENTS:]]
        if row.comments:
            self._tx.delete(EntryRow, col(EntryRow.subject) == row.id, col(EntryRow.text) == row.comments)
        lines = [*row.comments.splitlines(), *(f"{one.by}: {one.text}" for one in new)]
        row.comments = "\n".join(lines[-MAX_COMMENTS:])
        self._index.put(scope, row.id, ItemKind.ISSUE, row.comments, at=row.at)
        told = _Told(tenant_id=scope.tenant, owner=row.owner, source=ticket.source, at=ticket.updated_at)
        theirs = [shortened(one.text) for one in new if one.by is Commenter.CUSTOMER and len(stems(one.text)) > 2]
        for text in theirs[-MENTIONED_COMMENTS:]:
            self._tx.add(
                MentionRow(id=new_id("men"), issue_id=row.id, conversation_id=ticket.source, text=text, **told)
            )
        return True

    def _index_outcome(self, scope: CustomerScope, row: TicketRow) -> None:
        if row.outcome:
            self._index.put(scope, row.id, ItemKind.SUMMARY, row.outcome, at=row.closed_at or row.updated_at)

    def _state(self, ticket: Ticket, policy: Policy) -> tuple[IssueStatus, datetime | None]:
        if ticket.closed_at:
            return IssueStatus.RESOLVED, ticket.closed_at
        lapses = ticket.updated_at + timedelta(policy.retention.idle_issues_days)
        return (IssueStatus.LAPSED, lapses) if lapses < self._tx.now else (IssueStatus.OPEN, None)

    def _row(self, scope: Scope, reference: str) -> TicketRow | None:
        return next(
            iter(self._tx.owned(scope, TicketRow, TicketRow.reference == reference, order=col(TicketRow.at))), None
        )


def ticket_of(issue: Issue) -> str | None:
    """Return the number of the ticket that an issue came from."""
    return issue.source.removeprefix(SOURCE_PREFIX) if issue.source and issue.source.startswith(SOURCE_PREFIX) else None


def kept(text: str, policy: Policy) -> str:
    """Return a ticket's words as they may be stored. They are cut short only after the secrets are out."""
    whole = policy.without_forbidden(redact(text[: 2 * MAX_TEXT_CHARS]).text) if text else ""
    return shortened(whole, MAX_TEXT_CHARS)
