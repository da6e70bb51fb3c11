"""Who of the staff saw which customer's data, and when."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import func
from sqlmodel import col, select

from memory.audit.tables import LookRow
from memory.db.transaction import Transaction
from memory.identity.scopes import CustomerScope, Operator, StaffScope
from memory.kit.ids import new_id

SAME_LOOK = timedelta(minutes=10)
"""A page that is read again within this time is logged once."""
LATEST = 200


class Seen(StrEnum):
    LIST = "list"
    """Among others, as in the results of a search."""
    PROFILE = "profile"
    CONVERSATION = "conversation"
    FILE = "file"
    FACT = "fact"
    EXPORT = "export"


@dataclass(frozen=True)
class Look:
    staff_name: str
    kind: Seen
    at: datetime


@dataclass(frozen=True)
class Looker:
    staff_name: str
    customers: int
    opened: int
    """The customers of whom they saw more than a line in a list."""


class Looks:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def note(self, by: StaffScope, kind: Seen, owners: Iterable[str | None]) -> None:
        """Owners that are no customers, such as a visitor's conversation, are passed over."""
        if not (customers := {owner for owner in owners if owner and owner.startswith("cus_")}):
            return
        same = (LookRow.staff_id == by.staff, LookRow.kind == kind, LookRow.at > self._tx.now - SAME_LOOK)
        logged = {row.customer_id for row in self._tx.rows(LookRow, col(LookRow.customer_id).in_(customers), *same)}
        for customer in customers - logged:
            self._tx.add(
                LookRow(
                    id=new_id("lok"),
                    tenant_id=by.tenant,
                    customer_id=customer,
                    staff_id=by.staff,
                    staff_name=by.name,
                    kind=kind,
                    at=self._tx.now,
                )
            )

    def at(self, scope: CustomerScope) -> list[Look]:
        """Return the latest first."""
        theirs = col(LookRow.customer_id).in_(scope.linked)
        rows = self._tx.rows(LookRow, theirs, order=col(LookRow.at).desc(), limit=LATEST)
        return [Look(row.staff_name, Seen(row.kind), row.at) for row in rows]

    def by_staff(self, by: Operator, start: datetime, end: datetime) -> list[Looker]:
        customers = func.count(col(LookRow.customer_id).distinct())
        totals = (
            select(func.max(LookRow.staff_name), customers, customers.filter(col(LookRow.kind) != Seen.LIST))
            .where(LookRow.tenant_id == by.tenant, LookRow.at >= start, LookRow.at < end)
            .group_by(col(LookRow.staff_id))
        )
        return sorted((Looker(*row) for row in self._tx.session.exec(totals)), key=lambda one: -one.opened)
