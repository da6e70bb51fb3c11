"""Known faults on the company's side, and the workarounds that hold while they last."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from memory.db.transaction import Transaction
from memory.errors import NotFound, Refused
from memory.facts.facts import Facts
from memory.facts.policies import Policies
from memory.identity.scopes import AnyScope, Operator, Scope
from memory.ids import new_id
from memory.issues.tables import IncidentRow, WorkaroundRow
from memory.privacy.screening import screened


@dataclass(frozen=True)
class Incident:
    id: str
    title: str
    opened_at: datetime


@dataclass(frozen=True)
class Workaround:
    id: str
    incident: Incident
    text: str


class Incidents:
    def __init__(self, tx: Transaction, policies: Policies, facts: Facts) -> None:
        self._tx = tx
        self._policies = policies
        self._facts = facts

    def declare(self, by: Operator, title: str) -> Incident:
        title = screened(title, self._policies.current(by))
        row = self._tx.add(IncidentRow(id=new_id("inc"), tenant_id=by.tenant, title=title, at=self._tx.now))
        return Incident(row.id, row.title, row.at)

    def add_workaround(
        self, by: Operator, incident: str, text: str, *, while_field: str | None = None, while_value: str | None = None
    ) -> str:
        """With a field and a value, it is only for customers of whom that fact holds."""
        policy = self._policies.current(by)
        if bool(while_field) != bool(while_value):
            raise Refused("A workaround's condition needs both a field and a value.")
        row = WorkaroundRow(
            id=new_id("wrk"),
            tenant_id=by.tenant,
            incident_id=self._open(by, incident).id,
            text=screened(text, policy),
            while_field=while_field,
            while_value=policy.rule(while_field).normalise(while_value) if while_field and while_value else None,
        )
        return self._tx.add(row).id

    def close(self, by: Operator, incident: str) -> None:
        self._open(by, incident).closed_at = self._tx.now

    def open(self, scope: AnyScope) -> list[Incident]:
        going_on = (IncidentRow.tenant_id == scope.tenant, col(IncidentRow.closed_at).is_(None))
        return [Incident(r.id, r.title, r.at) for r in self._tx.rows(IncidentRow, *going_on, order=col(IncidentRow.at))]

    def workarounds(self, scope: Scope) -> list[Workaround]:
        """Return those that hold for this customer now."""
        incidents = {incident.id: incident for incident in self.open(scope)}
        rows = self._tx.rows(WorkaroundRow, col(WorkaroundRow.incident_id).in_(incidents)) if incidents else []
        return [Workaround(row.id, incidents[row.incident_id], row.text) for row in rows if self._holds(scope, row)]

    def _holds(self, scope: Scope, row: WorkaroundRow) -> bool:
        if not row.while_field or not row.while_value:
            return True
        fact = self._facts.current(scope, row.while_field)
        return fact is not None and fact.value.casefold() == row.while_value.casefold()

    def _open(self, by: Operator, incident: str) -> IncidentRow:
        if (row := self._tx.of_tenant(by, IncidentRow, incident)) is None or row.closed_at:
            raise NotFound("There is no such open incident.")
        return row
