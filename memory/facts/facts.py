"""Facts, and the one path by which they are written."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlmodel import col

from memory.conversations.mail.pending_changes import PendingChanges
from memory.db.transaction import Transaction
from memory.facts.policies import Policies
from memory.facts.policy import FieldRule
from memory.facts.tables import FactRow
from memory.identity.scopes import CustomerScope, Operator, Scope
from memory.identity.tables import CustomerRow
from memory.kit.errors import NotFound, Refused
from memory.kit.ids import FactId, new_id
from memory.recall.index import Index, ItemKind
from memory.redaction.markers import MARKER
from memory.redaction.screening import screened


class Writer(StrEnum):
    CUSTOMER = "customer"
    STAFF = "staff"
    IMPORT = "import"
    API = "api"


class FactStatus(StrEnum):
    KEPT = "kept"
    UNCONFIRMED = "unconfirmed"
    """Heard doubtfully, and waiting for the customer's yes."""
    AWAITING_APPROVAL = "awaiting_approval"


@dataclass(frozen=True)
class Fact:
    id: FactId
    owner: str
    field: str
    label: str
    value: str
    reason: str | None
    status: FactStatus
    author: Writer
    author_name: str
    source: str | None
    since: datetime
    until: datetime | None
    confirmed_at: datetime | None
    stale: bool
    shared: bool


class Facts:
    def __init__(self, tx: Transaction, pending: PendingChanges, policies: Policies, index: Index) -> None:
        self._tx = tx
        self._pending = pending
        self._policies = policies
        self._index = index

    def current(self, scope: Scope, field: str) -> Fact | None:
        """Return the value that holds now, if the customer has given one."""
        return next((fact for fact in self.history(scope, field) if fact.until is None), None)

    def all_current(self, scope: Scope) -> list[Fact]:
        rows = self._kept(scope)
        fields = self._policies.current(scope).fields
        histories = (self._history([row for row in rows if row.field == field], fields[field]) for field in fields)
        return [history[-1] for history in histories if history and history[-1].until is None]

    def history(self, scope: Scope, field: str) -> list[Fact]:
        """Return every value that has held, oldest first."""
        if (rule := self._policies.current(scope).fields.get(field)) is None:
            return []
        return self._history([row for row in self._kept(scope) if row.field == field], rule)

    def as_of(self, scope: Scope, field: str, at: datetime) -> Fact | None:
        return next((f for f in self.history(scope, field) if f.since <= at and (not f.until or at < f.until)), None)

    def get(self, scope: Scope, fact: str) -> Fact | None:
        row = next(iter(self._rows(scope, id=fact)), None)
        if row is None or (rule := self._policies.current(scope).fields.get(row.field)) is None:
            return None
        return next((kept for kept in self.history(scope, row.field) if kept.id == fact), self._fact(row, rule))

    def ids_of(self, scope: Scope, field: str) -> list[FactId]:
        """Return every row of a field, whatever its status."""
        return [FactId(row.id) for row in self._rows(scope, field=field)]

    def own_ids_of(self, scope: Scope, field: str) -> list[FactId]:
        """Return the rows of a field that this person may erase without taking anything from teammates."""
        return [
            one
            for one in self.ids_of(scope, field)
            if (fact := self.get(scope, one)) and not self.is_the_teams(scope, fact)
        ]

    def is_the_teams(self, scope: Scope, fact: Fact) -> bool:
        """Whether it is shared, and a teammate or the company gave it. An import files it under any one of them."""
        if not fact.shared or fact.owner not in scope.owners:
            return fact.shared
        if fact.author is Writer.CUSTOMER or not scope.shared_with:
            return False
        team = (CustomerRow.tenant_id == scope.tenant, CustomerRow.account == scope.shared_with)
        return self._tx.first(CustomerRow, *team, col(CustomerRow.id).not_in(scope.owners)) is not None

    def replace(
        self,
        scope: Scope,
        field: str,
        value: str,
        *,
        author: Writer,
        author_name: str = "",
        source: str | None = None,
        at: datetime | None = None,
        reason: str | None = None,
        doubtful: bool = False,
        own: bool = False,
    ) -> Fact:
        """Propose a value. The returned status says whether it holds, or waits for the customer or for staff.

        With `own`, the value of a field that belongs to the account holds for this person alone.
        """
        policy = self._policies.current(scope)
        rule = policy.rule(field)
        value = rule.normalise(value)
        if screened(value, policy) != value or MARKER.search(value):
            raise Refused(f"That {rule.label} holds something that must never be stored, such as a card number.")
        at = min(at or self._tx.now, self._tx.now)
        account = scope.shared_with if rule.belongs_to == "account" and not own else None
        if account:
            self._tx.lock(f"{scope.tenant}/account/{account}")
        current = self.current(scope, field)
        lasting = current and not (isinstance(scope, CustomerScope) and current.owner == scope.aside)
        if current and lasting and current.value == value and current.since <= at and not doubtful and not reason:
            return self.reconfirm(scope, current.id)
        earlier = self._rows(scope, field=field)
        plain = author is not Writer.STAFF and not reason
        if plain and earlier and (earlier[-1].status, earlier[-1].value) == (FactStatus.AWAITING_APPROVAL, value):
            return self._fact(earlier[-1], rule)
        row = FactRow(
            id=new_id("fct"),
            tenant_id=scope.tenant,
            owner=scope.owner,
            account=account,
            field=field,
            value=value,
            reason=screened(reason, policy) if reason else None,
            ordinal=1 + max((row.ordinal for row in earlier), default=0),
            status=FactStatus.UNCONFIRMED,
            author=author,
            author_name=author_name,
            source=source,
            at=at,
        )
        self._tx.add(row)
        if not (doubtful and author is Writer.CUSTOMER):
            row = self._admit(scope, row, doubtful=doubtful)
        return self._fact(row, rule)

    def reconfirm(self, scope: Scope, fact: str) -> Fact:
        """The customer has said yes to it: a kept fact is fresh again, and a doubtful one is no longer so."""
        row = self._pending.update(scope, self._row(scope, fact), confirmed_at=self._tx.now)
        if row.status == FactStatus.UNCONFIRMED:
            row = self._admit(scope, row, doubtful=False)
        return self._fact(row, self._policies.current(scope).rule(row.field))

    def dispute(self, scope: Scope, fact: str) -> None:
        """The customer has said no to it: it stops holding, and one that never held is dropped."""
        row = self._row(scope, fact)
        if row.status == FactStatus.KEPT:
            self._pending.update(scope, row, disputed_at=self._tx.now)
        else:
            self._pending.delete(scope, row, unless_changed="status")

    def take_back(self, scope: Scope, fact: str) -> None:
        """The customer never meant it, so it leaves no history and the value before it holds again."""
        self._pending.delete(scope, self._row(scope, fact), unless_changed="confirmed_at", cascade=True)

    def awaiting_approval(self, by: Operator) -> list[Fact]:
        fields = self._policies.current(by).fields
        waiting = (FactRow.tenant_id == by.tenant, FactRow.status == FactStatus.AWAITING_APPROVAL)
        rows = self._tx.rows(FactRow, *waiting, col(FactRow.owner).startswith("cus_"), order=col(FactRow.at))
        return [self._fact(row, fields[row.field]) for row in rows if row.field in fields]

    def review(self, scope: Scope, fact: str, *, approve: bool, reviewer: str) -> None:
        row = self._row(scope, fact)
        if row.status != FactStatus.AWAITING_APPROVAL:
            raise NotFound("No such write is waiting for approval.")
        if approve:
            row.reviewed_by = reviewer
            self._keep(scope, row)
        else:
            self._tx.session.delete(row)

    def share_with_account(self, scope: Scope, fact: str) -> None:
        """The customer has confirmed that their own value goes for their teammates too."""
        row = self._row(scope, fact)
        if scope.shared_with and row.field in self._shared_fields(scope):
            self._tx.lock(f"{scope.tenant}/account/{scope.shared_with}")
            row.account = scope.shared_with
            if self._index.drop(row.id):
                self._keep(scope, row)

    def _admit(self, scope: Scope, row: FactRow, *, doubtful: bool) -> FactRow:
        policy = self._policies.current(scope)
        needs_approval = policy.approve_all_writes or policy.rule(row.field).approval
        if doubtful or (needs_approval and row.author != Writer.STAFF):
            return self._pending.update(scope, row, status=FactStatus.AWAITING_APPROVAL)
        return self._keep(scope, row)

    def _keep(self, scope: Scope, row: FactRow) -> FactRow:
        text = f"{self._policies.current(scope).rule(row.field).label}: {row.value}"
        owner, account = (scope.owner, None) if self._pending.waits(scope, row) else (row.owner, row.account)
        self._index.put(scope, row.id, ItemKind.FACT, text, at=row.at, account=account, owner=owner)
        return self._pending.update(scope, row, status=FactStatus.KEPT)

    def _shared_fields(self, scope: Scope) -> list[str]:
        return [name for name, rule in self._policies.current(scope).fields.items() if rule.belongs_to == "account"]

    def _rows(self, scope: Scope, **equal: str) -> Sequence[FactRow]:
        rows = self._pending.rows(scope, FactRow, "at ordinal")
        if scope.shared_with:
            fields = self._shared_fields(scope)
            shared = self._tx.rows_cached(FactRow, tenant_id=scope.tenant, account=scope.shared_with)
            others = [row for row in shared if row.field in fields and row.owner not in scope.owners]
            rows = sorted([*rows, *others], key=lambda row: (row.at, row.ordinal))
        return [row for row in rows if all(getattr(row, name) == value for name, value in equal.items())]

    def _kept(self, scope: Scope) -> Sequence[FactRow]:
        return self._rows(scope, status=FactStatus.KEPT)

    def _row(self, scope: Scope, fact: str) -> FactRow:
        if not (rows := self._rows(scope, id=fact)):
            raise NotFound("There is no such fact.")
        return rows[0]

    def _history(self, rows: Sequence[FactRow], rule: FieldRule) -> list[Fact]:
        replaced = [*(row.at for row in rows[1:]), None]
        return [self._fact(row, rule, row.disputed_at or until) for row, until in zip(rows, replaced, strict=False)]

    def _fact(self, row: FactRow, rule: FieldRule, until: datetime | None = None) -> Fact:
        age = self._tx.now - (row.confirmed_at or row.at)
        return Fact(
            id=FactId(row.id),
            owner=row.owner,
            field=row.field,
            label=rule.label,
            value=row.value,
            reason=row.reason,
            status=FactStatus(row.status),
            author=Writer(row.author),
            author_name=row.author_name,
            source=row.source,
            since=row.at,
            until=until,
            confirmed_at=row.confirmed_at,
            stale=rule.fresh_days is not None and age > timedelta(rule.fresh_days),
            shared=row.account is not None,
        )
