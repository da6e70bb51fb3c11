"""What memory holds, and where it disagrees with itself or with the company's records."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, Literal

from sqlalchemy import and_, false, func, or_, select
from sqlmodel import col

from memory.audit.tables import SignOffRow
from memory.facts.facts import FactStatus, Writer
from memory.facts.policy import FieldType
from memory.facts.tables import FactRow
from memory.identity.scopes import Operator, StaffScope
from memory.identity.tables import CustomerRow
from memory.kit.ids import new_id
from memory.kit.periods import Period
from memory.privacy.tables import ReceiptRow
from memory.records.tables import ConflictRow
from memory.redaction.screening import screened
from memory.store import Memory

TOO_SOON = timedelta(days=7)
"""A value that is replaced within this time was more likely wrong than outdated."""

_HOLDER = (func.coalesce(col(FactRow.account), col(FactRow.owner)), col(FactRow.field))


@dataclass(frozen=True)
class Held:
    values: int
    stale: int


@dataclass(frozen=True)
class Contradiction:
    id: str
    kind: Literal["record", "denied", "replaced"]
    customer: str
    about: str
    was: str
    was_from: str
    then: str
    then_from: str
    at: datetime
    settled_by: str | None = None


@dataclass(frozen=True)
class SignOff:
    staff_name: str
    note: str
    at: datetime


class Audit:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def customers(self, by: Operator) -> int:
        return self._tx.count(CustomerRow, CustomerRow.tenant_id == by.tenant, col(CustomerRow.erased_at).is_(None))

    def erasures(self, by: Operator, period: Period) -> int:
        then = (ReceiptRow.erased_at >= period.start, ReceiptRow.erased_at < period.end)
        return self._tx.count(ReceiptRow, ReceiptRow.tenant_id == by.tenant, *then)

    def written(self, by: Operator, period: Period) -> list[tuple[str, str, int]]:
        """Count the writes of a period that are still kept, by field and author."""
        kind = (col(FactRow.field), col(FactRow.author))
        then = (col(FactRow.at) >= period.start, col(FactRow.at) < period.end)
        return self._rows(select(*kind, func.count()).where(*self._kept(by), *then).group_by(*kind))

    def held(self, by: Operator, fields: list[str]) -> dict[str, Held]:
        """Count the values of these fields that hold now."""
        rules = self._memory.policies.current(by).fields
        latest_first = (col(FactRow.at).desc(), col(FactRow.ordinal).desc())
        values = (
            select(
                col(FactRow.field),
                col(FactRow.disputed_at),
                func.coalesce(col(FactRow.confirmed_at), col(FactRow.at)).label("sure_at"),
                func.row_number().over(partition_by=_HOLDER, order_by=latest_first).label("place"),
            )
            .where(*self._kept(by), col(FactRow.field).in_(fields))
            .subquery()
            .c
        )
        past = (
            and_(values.field == name, values.sure_at < self._tx.now - timedelta(rule.fresh_days))
            for name, rule in rules.items()
            if rule.fresh_days
        )
        totals = select(values.field, func.count(), func.count().filter(or_(false(), *past)))
        found = self._rows(totals.where(values.place == 1, values.disputed_at.is_(None)).group_by(values.field))
        return dict.fromkeys(fields, Held(0, 0)) | {field: Held(count, stale) for field, count, stale in found}

    def contradictions(self, by: Operator, period: Period) -> list[Contradiction]:
        """Return unsettled disputes first, of any earlier time too, and then the latest first."""
        found = [*self._disputes(by, period), *self._denied(by, period), *self._replaced(by, period)]
        return sorted(found, key=lambda one: (one.kind == "record" and not one.settled_by, one.at), reverse=True)

    def sign_off(self, by: StaffScope, month: date, note: str) -> None:
        note = screened(note, self._memory.policies.current(by)) if note.strip() else ""
        self._tx.add(
            SignOffRow(
                id=new_id("aud"), tenant_id=by.tenant, month=month, staff_name=by.name, note=note, at=self._tx.now
            )
        )

    def sign_offs(self, by: Operator, month: date) -> list[SignOff]:
        theirs = (SignOffRow.tenant_id == by.tenant, SignOffRow.month == month)
        rows = self._tx.rows(SignOffRow, *theirs, order=col(SignOffRow.at))
        return [SignOff(row.staff_name, row.note, row.at) for row in rows]

    def _disputes(self, by: Operator, period: Period) -> Iterator[Contradiction]:
        current = or_(col(ConflictRow.at) >= period.start, col(ConflictRow.settled_by).is_(None))
        for row in self._tx.rows(ConflictRow, ConflictRow.tenant_id == by.tenant, ConflictRow.at < period.end, current):
            sides = (row.on_record, "the system of record", row.claim, "the customer")
            yield Contradiction(row.id, "record", row.owner, row.record_id, *sides, row.at, row.settled_by)

    def _denied(self, by: Operator, period: Period) -> Iterator[Contradiction]:
        rules = self._memory.policies.current(by).fields
        then = (col(FactRow.disputed_at) >= period.start, col(FactRow.disputed_at) < period.end)
        for row in self._tx.rows(FactRow, *self._kept(by), col(FactRow.field).in_(list(rules)), *then):
            sides = (row.value, _source(row.author, row.author_name), "", "the customer")
            yield Contradiction(row.id, "denied", row.owner, rules[row.field].label, *sides, row.disputed_at or row.at)

    def _replaced(self, by: Operator, period: Period) -> Iterator[Contradiction]:
        # The language follows whichever one the customer writes in.
        rules = {n: r for n, r in self._memory.policies.current(by).fields.items() if r.type is not FieldType.LANGUAGE}
        names = ("id", "owner", "field", "value", "author", "author_name", "at", "disputed_at")
        columns = [getattr(FactRow, name) for name in names]
        in_order = (col(FactRow.at), col(FactRow.ordinal))
        earlier = (
            func.lag(one, type_=one.type).over(partition_by=_HOLDER, order_by=in_order).label(f"old_{name}")
            for name, one in zip(names, columns, strict=True)
        )
        lately = (col(FactRow.at) >= period.start - TOO_SOON, col(FactRow.at) < period.end)
        pairs = (
            select(*columns, *earlier).where(*self._kept(by), col(FactRow.field).in_(list(rules)), *lately).subquery()
        )
        changed = (pairs.c.value != pairs.c.old_value, pairs.c.at >= period.start, pairs.c.old_disputed_at.is_(None))
        for row in self._rows(select(pairs).where(*changed)):
            if row.at - row.old_at <= TOO_SOON and not row.author == row.old_author == Writer.IMPORT:
                teammate = row.old_owner != row.owner and row.old_author == Writer.CUSTOMER
                before = "a teammate" if teammate else _source(row.old_author, row.old_author_name)
                sides = (row.old_value, before, row.value, _source(row.author, row.author_name))
                yield Contradiction(row.id, "replaced", row.owner, rules[row.field].label, *sides, row.at)

    def _kept(self, by: Operator) -> tuple[Any, ...]:
        return FactRow.tenant_id == by.tenant, FactRow.status == FactStatus.KEPT, col(FactRow.owner).startswith("cus_")

    def _rows(self, query: Any) -> list[Any]:
        return list(self._tx.session.exec(query))


def _source(author: str, name: str) -> str:
    return name or {Writer.CUSTOMER: "the customer", Writer.IMPORT: "an import"}.get(Writer(author), author)
