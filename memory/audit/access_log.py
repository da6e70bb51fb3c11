"""The access log: who of the staff saw which customer's data, and when."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import func
from sqlmodel import col, select

from memory.audit.tables import AccessRow
from memory.db.transaction import Transaction
from memory.identity.scopes import CustomerScope, Operator, StaffScope
from memory.kit.ids import new_id

SAME_ACCESS = timedelta(minutes=10)
"""A page that is read again within this time is logged once."""
LATEST = 200


class AccessKind(StrEnum):
    LIST = "list"
    """Among others, as in the results of a search."""
    PROFILE = "profile"
    CONVERSATION = "conversation"
    FILE = "file"
    FACT = "fact"
    EXPORT = "export"


@dataclass(frozen=True)
class Access:
    staff_name: str
    kind: AccessKind
    at: datetime


@dataclass(frozen=True)
class StaffAccessTotals:
    staff_name: str
    customers: int
    opened: int
    """The customers of whom they saw more than a line in a list."""


class AccessLog:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def note(self, by: StaffScope, kind: AccessKind, owners: Iterable[str | None]) -> None:
        """Owners that are no customers, such as a visitor's conversation, are passed over."""
        if not (customers := {owner for owner in owners if owner and owner.startswith("cus_")}):
            return
        same = (AccessRow.staff_id == by.staff, AccessRow.kind == kind, AccessRow.at > self._tx.now - SAME_ACCESS)
        logged = {row.customer_id for row in self._tx.rows(AccessRow, col(AccessRow.customer_id).in_(customers), *same)}
        for customer in customers - logged:
            self._tx.add(
                AccessRow(
                    id=new_id("lok"),
                    tenant_id=by.tenant,
                    customer_id=customer,
                    staff_id=by.staff,
                    staff_name=by.name,
                    kind=kind,
                    at=self._tx.now,
                )
            )

    def at(self, scope: CustomerScope) -> list[Access]:
        """Return the latest first."""
        theirs = col(AccessRow.customer_id).in_(scope.linked)
        rows = self._tx.rows(AccessRow, theirs, order=col(AccessRow.at).desc(), limit=LATEST)
        return [Access(row.staff_name, AccessKind(row.kind), row.at) for row in rows]

    def by_staff(self, by: Operator, start: datetime, end: datetime) -> list[StaffAccessTotals]:
        customers = func.count(col(AccessRow.customer_id).distinct())
        totals = (
            select(func.max(AccessRow.staff_name), customers, customers.filter(col(AccessRow.kind) != AccessKind.LIST))
            .where(AccessRow.tenant_id == by.tenant, AccessRow.at >= start, AccessRow.at < end)
            .group_by(col(AccessRow.staff_id))
        )
        return sorted((StaffAccessTotals(*row) for row in self._tx.session.exec(totals)), key=lambda one: -one.opened)
