"""Data subject requests that reach staff outside any conversation, such as by letter."""

import hashlib
import json
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import TYPE_CHECKING

from sqlmodel import col

from memory.identity.scopes import CustomerScope, Operator, StaffScope
from memory.kit.errors import Conflict, NotFound, Refused
from memory.kit.ids import CustomerId, new_id
from memory.privacy.erasure import Receipt
from memory.privacy.tables import SubjectRequestRow
from memory.redaction.screening import screened

if TYPE_CHECKING:
    from memory.store import Memory

LONGEST_TIME = timedelta(days=366)
CLOSED_SHOWN = 200


class RequestKind(StrEnum):
    EXPORT = "export"
    ERASE = "erase"


class Answer(StrEnum):
    EXPORTED = "exported"
    ERASED = "erased"
    NOTHING_KEPT = "nothing_kept"
    NOT_PROVED = "not_proved"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class SubjectRequest:
    id: str
    reference: str
    kind: RequestKind
    customer: CustomerId | None
    name: str
    received_on: date
    due_on: date
    overdue: bool
    """It is open past its due date, or was closed after it."""
    logged_by: str
    outcome: Answer | None
    closed_by: str | None
    closed_at: datetime | None
    receipt: Receipt | None
    digest: str | None
    """The SHA-256 of the exported file."""
    exported: dict[str, int]
    unfinished: tuple[str, ...]
    """On an open request to erase, the customer's refunds and other actions that still wait."""


class SubjectRequests:
    def __init__(self, memory: "Memory") -> None:
        self._memory = memory
        self._tx = memory.tx

    def log(
        self,
        by: StaffScope,
        kind: RequestKind,
        reference: str,
        received_on: date,
        *,
        due_on: date | None = None,
        customer: CustomerId | None = None,
        sender: str = "",
    ) -> str:
        today, policy = self._day(by, self._tx.now), self._memory.policies.current(by)
        if not today - LONGEST_TIME <= received_on <= today:
            raise Refused("The day on which it was received must lie in the past year.")
        if not customer and not sender.strip():
            raise Refused("Choose the customer, or give the sender's name.")
        row = SubjectRequestRow(
            id=new_id("prq"),
            tenant_id=by.tenant,
            sender="" if customer else screened(sender, policy),
            reference=screened(reference, policy),
            kind=kind,
            received_on=received_on,
            due_on=_a_month_after(received_on),
            logged_by=by.name,
            at=self._tx.now,
        )
        self._amend(by, self._tx.add(row), customer, due_on)
        return row.id

    def amend(self, by: Operator, request: str, *, customer: CustomerId | None, due_on: date | None) -> None:
        self._amend(by, self._open(by, request), customer, due_on)

    def get(self, by: Operator, request: str) -> SubjectRequest:
        return self._request(by, self._row(by, request))

    def unanswered(self, by: Operator) -> list[SubjectRequest]:
        """Return the soonest due first."""
        still_open = (SubjectRequestRow.tenant_id == by.tenant, col(SubjectRequestRow.closed_at).is_(None))
        return [
            self._request(by, row)
            for row in self._tx.rows(SubjectRequestRow, *still_open, order=col(SubjectRequestRow.due_on))
        ]

    def answered(self, by: Operator) -> list[SubjectRequest]:
        closed = (SubjectRequestRow.tenant_id == by.tenant, col(SubjectRequestRow.closed_at).is_not(None))
        rows = self._tx.rows(
            SubjectRequestRow, *closed, order=col(SubjectRequestRow.closed_at).desc(), limit=CLOSED_SHOWN
        )
        return [self._request(by, row) for row in rows]

    def export(self, by: StaffScope, request: str) -> tuple[CustomerScope, bytes]:
        """Return the file to send. It is not kept. If it is lost it can be made again, which renews the receipt."""
        row = self._row(by, request)
        if row.outcome != Answer.EXPORTED:
            row = self._open(by, request)
        scope = self._scope(by, row, RequestKind.EXPORT)
        copy = self._memory.export.of(scope)
        file = json.dumps(copy, ensure_ascii=False, indent=2).encode()
        row.exported = {table: len(rows) for table, rows in copy.items() if isinstance(rows, list) and rows}
        row.digest = hashlib.sha256(file).hexdigest()
        self._close(by, row, Answer.EXPORTED)
        return scope, file

    def erase(self, by: StaffScope, request: str, *, card: bool) -> CustomerScope:
        row = self._open(by, request)
        scope = self._scope(by, row, RequestKind.ERASE)
        waiting = (col(SubjectRequestRow.customer_id).in_(scope.linked), col(SubjectRequestRow.closed_at).is_(None))
        if copy := self._tx.first(SubjectRequestRow, *waiting, SubjectRequestRow.kind == RequestKind.EXPORT):
            raise Conflict(f"They also asked for a copy ({copy.reference}). Export that first.")
        row.receipt_id = self._memory.erasure.everything(scope, card=card).id
        self._close(by, row, Answer.ERASED)
        return scope

    def turn_down(self, by: StaffScope, request: str, why: Answer) -> None:
        if why in (Answer.EXPORTED, Answer.ERASED):
            raise Refused("A request is closed in that way only by carrying it out.")
        self._close(by, self._open(by, request), why)

    def _amend(self, by: Operator, row: SubjectRequestRow, customer: CustomerId | None, due_on: date | None) -> None:
        if due_on and not row.received_on <= due_on <= row.received_on + LONGEST_TIME:
            raise Refused("The due date must lie within a year after the request was received.")
        row.due_on = due_on or row.due_on
        if customer:
            row.customer_id, row.sender = self._memory.customers.scope(by, customer).customer, ""

    def _close(self, by: StaffScope, row: SubjectRequestRow, outcome: Answer) -> None:
        if row.closed_at is None:
            row.outcome, row.sender, row.closed_by, row.closed_at = outcome, "", by.name, self._tx.now

    def _scope(self, by: Operator, row: SubjectRequestRow, wish: RequestKind) -> CustomerScope:
        if row.kind != wish:
            raise Refused(f"This is a request to {row.kind}, and not to {wish}.")
        if row.customer_id is None:
            raise Refused("Match the request to a customer first.")
        return self._memory.customers.scope(by, CustomerId(row.customer_id))

    def _open(self, by: Operator, request: str) -> SubjectRequestRow:
        if (row := self._row(by, request)).closed_at:
            raise Conflict(f"{row.closed_by} has closed this request already.")
        return row

    def _row(self, by: Operator, request: str) -> SubjectRequestRow:
        self._tx.lock(request)
        if (row := self._tx.of_tenant(by, SubjectRequestRow, request)) is None:
            raise NotFound("There is no such request.")
        return row

    def _day(self, by: Operator, at: datetime) -> date:
        return at.astimezone(self._memory.tenants.describe(by).timezone).date()

    def _request(self, by: Operator, row: SubjectRequestRow) -> SubjectRequest:
        customers = self._memory.customers
        scope = customers.scope(by, CustomerId(row.customer_id)) if row.customer_id else None
        card = customers.describe(scope) if scope else None
        at_stake = self._memory.actions.unfinished(scope) if scope and row.kind == RequestKind.ERASE else []
        return SubjectRequest(
            id=row.id,
            reference=row.reference,
            kind=RequestKind(row.kind),
            customer=card.id if card else None,
            name=(card.name or card.external_id) if card else row.sender,
            received_on=row.received_on,
            due_on=row.due_on,
            overdue=self._day(by, row.closed_at or self._tx.now) > row.due_on,
            logged_by=row.logged_by,
            outcome=Answer(row.outcome) if row.outcome else None,
            closed_by=row.closed_by,
            closed_at=row.closed_at,
            receipt=self._memory.erasure.receipt(by, row.receipt_id) if row.receipt_id else None,
            digest=row.digest,
            exported=row.exported,
            unfinished=() if row.closed_at else tuple(action.instruction.summary for action in at_stake),
        )


def _a_month_after(day: date) -> date:
    """The same day of the next month, or its last."""
    first = (day.replace(day=1) + timedelta(31)).replace(day=1)
    return first.replace(day=min(day.day, monthrange(first.year, first.month)[1]))
