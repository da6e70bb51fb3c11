"""Writes to memory as staff judge them: those that wait for approval, and a random sample of those that were kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from sqlmodel import col, exists, select

from memory.conversations.events import Author, Kind
from memory.conversations.tables import CitationRow, MessageRow
from memory.db.transaction import Condition
from memory.facts.facts import FactStatus, Writer
from memory.facts.tables import FactRow, ReviewRow
from memory.identity.scopes import CustomerScope, Operator, Scope, StaffScope
from memory.kit.errors import Conflict, NotFound, Refused
from memory.kit.ids import CustomerId, new_id
from memory.kit.periods import Period
from memory.privacy.cascade import Cascade

if TYPE_CHECKING:
    from memory.store import Memory

MAX_REPLIES = 100


@dataclass(frozen=True)
class Write:
    id: str
    customer: CustomerId | None
    """None for what a visitor said."""
    customer_name: str
    field: str
    label: str
    value: str
    status: str
    author: str
    author_name: str
    approved_by: str | None
    at: datetime
    holds_now: str | None
    """The field's present value."""
    conversation: str | None
    asked: str | None
    """What was said to the customer just before."""
    said: str | None


@dataclass(frozen=True)
class Influenced:
    id: str
    conversation: str
    owner: str
    text: str
    at: datetime


@dataclass(frozen=True)
class Review:
    field: str
    right: bool
    written_at: datetime


class FactReviews:
    def __init__(self, memory: "Memory") -> None:
        self._memory = memory
        self._tx = memory.tx

    def get(self, by: Operator, fact: str) -> Write:
        return self._write(by, self._row(by, fact))

    def waiting(self, by: Operator, limit: int, customer: CustomerScope | None = None) -> list[Write]:
        """Return the oldest first."""
        theirs = customer is None or col(FactRow.owner).in_(customer.linked)
        rows = self._tx.rows(FactRow, *self._waits(by), theirs, order=(col(FactRow.at), col(FactRow.id)), limit=limit)
        return [self._write(by, row) for row in rows]

    def count_waiting(self, by: Operator) -> int:
        return self._tx.count(FactRow, *self._waits(by))

    def decide(self, by: StaffScope, fact: str, *, approve: bool, value: str | None = None) -> Write:
        """A value that staff amend while approving it is theirs, and the proposed one never holds."""
        scope, write = self._locked(by, fact)
        amended = approve and value is not None and value != write.value
        self._memory.facts.review(scope, fact, approve=approve and not amended, reviewer=by.name)
        if amended and value is not None:
            self._memory.facts.replace(scope, write.field, value, author=Writer.STAFF, author_name=by.name)
        return write

    def sample(self, by: Operator, period: Period, size: int) -> list[Write]:
        """Ids are random, so the first by id are a random sample, and reloading the page draws no kinder one."""
        unreviewed = ~exists().where(col(ReviewRow.subject) == FactRow.id)
        then = (FactRow.at >= period.start, FactRow.at < period.end)
        rows = self._tx.rows(FactRow, *self._reviewable(by), *then, unreviewed, order=col(FactRow.id), limit=size)
        return [self._write(by, row) for row in rows]

    def review(self, by: StaffScope, fact: str, *, right: bool, value: str | None = None) -> Write:
        """A wrong write is taken out, so that the value before it holds again, or `value` in its place."""
        scope, write = self._locked(by, fact)
        if self._tx.count(ReviewRow, ReviewRow.subject == fact):
            raise Conflict("That write has been reviewed already.")
        if not self._tx.count(FactRow, FactRow.id == fact, *self._reviewable(by)):
            raise Refused("Only what was learnt in a conversation or written by an agent is reviewed.")
        self._tx.add(
            ReviewRow(
                id=new_id("rev"),
                tenant_id=by.tenant,
                subject=fact,
                field=write.field,
                right=right,
                staff_name=by.name,
                written_at=write.at,
                at=self._tx.now,
            )
        )
        if not right:
            Cascade(self._tx).delete(FactRow, col(FactRow.id) == fact)
            if value:
                self._memory.facts.replace(
                    scope, write.field, value, author=Writer.STAFF, author_name=by.name, at=write.at
                )
        return write

    def reviews(self, by: Operator, period: Period) -> list[Review]:
        """Return the verdicts on the writes of a period."""
        then = (ReviewRow.written_at >= period.start, ReviewRow.written_at < period.end)
        rows = self._tx.rows(ReviewRow, ReviewRow.tenant_id == by.tenant, *then)
        return [Review(row.field, row.right, row.written_at) for row in rows]

    def influenced(self, by: Operator, fact: str) -> list[Influenced]:
        """Return the latest replies that rest on a fact. For an account's fact, replies to teammates too."""
        citing = select(CitationRow.message_id).where(CitationRow.cited == self._row(by, fact).id)
        latest = (col(MessageRow.at).desc(), col(MessageRow.seq).desc())
        rows = self._tx.rows(MessageRow, col(MessageRow.id).in_(citing), order=latest, limit=MAX_REPLIES)
        return [Influenced(row.id, row.conversation_id, row.owner, row.text, row.at) for row in rows]

    def learnt_from(self, scope: Scope, messages: Sequence[str]) -> dict[str, list[str]]:
        """Return the ids of the facts that each of these messages wrote."""
        found: dict[str, list[str]] = {}
        for row in self._tx.owned(scope, FactRow, col(FactRow.source).in_(messages), order=col(FactRow.at)):
            found.setdefault(row.source or "", []).append(row.id)
        return found

    def _declared(self, by: Operator) -> tuple[Condition, ...]:
        fields = list(self._memory.policies.current(by).fields)
        return FactRow.tenant_id == by.tenant, col(FactRow.owner).startswith("cus_"), col(FactRow.field).in_(fields)

    def _waits(self, by: Operator) -> tuple[Condition, ...]:
        return *self._declared(by), FactRow.status == FactStatus.AWAITING_APPROVAL

    def _reviewable(self, by: Operator) -> tuple[Condition, ...]:
        learnt = col(FactRow.author).in_((Writer.CUSTOMER, Writer.API))
        return *self._declared(by), FactRow.status == FactStatus.KEPT, learnt

    def _row(self, by: Operator, fact: str) -> FactRow:
        row = self._tx.of_tenant(by, FactRow, fact) if fact.isprintable() else None
        if row is None or row.field not in self._memory.policies.current(by).fields:
            raise NotFound("That fact is no longer kept, or was dealt with already.")
        return row

    def _locked(self, by: Operator, fact: str) -> tuple[Scope, Write]:
        """The row is read again once its customer is locked, as a colleague may have decided meanwhile."""
        scope = self._memory.visits.scope_of(by, self._row(by, fact).owner)
        return scope, self.get(by, fact)

    def _write(self, by: Operator, row: FactRow) -> Write:
        scope = self._memory.visits.scope_of(by, row.owner)
        customer = self._memory.customers.describe(scope) if isinstance(scope, CustomerScope) else None
        said = self._memory.log.message(scope, row.source) if row.source else None
        current = self._memory.facts.current(scope, row.field)
        asked = said and self._tx.first(
            MessageRow,
            MessageRow.conversation_id == said.conversation,
            MessageRow.seq < said.seq,
            MessageRow.kind == Kind.MESSAGE,
            MessageRow.author != Author.CUSTOMER,
            order=col(MessageRow.seq).desc(),
        )
        return Write(
            id=row.id,
            customer=customer.id if customer else None,
            customer_name=customer.name if customer else "",
            field=row.field,
            label=self._memory.policies.current(by).rule(row.field).label,
            value=row.value,
            status=row.status,
            author=row.author,
            author_name=row.author_name,
            approved_by=row.reviewed_by,
            at=row.at,
            holds_now=current.value if current else None,
            conversation=said.conversation if said else None,
            asked=asked.text if asked else None,
            said=said.text if said else None,
        )
