"""Known faults on the company's side, who has heard of them, and the workarounds that hold while they last."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from memory.db.outbox import JobKind, Outbox
from memory.db.tables import JobRow
from memory.db.transaction import Transaction
from memory.facts.facts import Facts
from memory.facts.policies import Policies
from memory.identity.scopes import AnyScope, Operator, Scope
from memory.identity.visits import Visit
from memory.issues.tables import IncidentRow, NoticeRow, WorkaroundRow
from memory.kit.errors import Changed, Conflict, NotFound, Refused, TooMany
from memory.kit.ids import ConversationId, new_id
from memory.redaction.screening import screened

MAX_OPEN = 50


@dataclass(frozen=True)
class Incident:
    id: str
    title: str
    opened_at: datetime
    message: str | None
    while_field: str | None
    while_value: str | None
    everyone: bool
    notify: bool
    """All of whom its condition holds are written to, even if they have not been in touch."""
    closed_at: datetime | None
    closing_message: str | None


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

    def declare(
        self,
        by: Operator,
        title: str,
        *,
        message: str | None = None,
        while_field: str | None = None,
        while_value: str | None = None,
        everyone: bool = False,
        notify: bool = False,
    ) -> Incident:
        """It affects those of whom the fact holds, or everyone, or else whoever reports a problem like its title."""
        self._tx.lock(f"{by.tenant}/incidents")
        new = self.planned(
            by,
            title,
            message=message,
            while_field=while_field,
            while_value=while_value,
            everyone=everyone,
            notify=notify,
        )
        row = IncidentRow(
            id=new.id,
            tenant_id=by.tenant,
            title=new.title,
            message=new.message,
            while_field=new.while_field,
            while_value=new.while_value,
            everyone=everyone,
            notify=notify,
            at=self._tx.now,
        )
        Outbox(self._tx).add(by, JobKind.TELL_INCIDENT, row.id)
        return _incident(self._tx.add(row))

    def planned(
        self,
        by: Operator,
        title: str,
        *,
        message: str | None,
        while_field: str | None,
        while_value: str | None,
        everyone: bool,
        notify: bool,
    ) -> Incident:
        """Return what `declare` would store, or refuse as it would."""
        policy = self._policies.current(by)
        value = self._condition(by, while_field, while_value)
        if everyone and value:
            raise Refused("An incident affects either everyone, or those with a field's value.")
        if notify and not value:
            raise Refused("To write to customers who have not been in touch, name a field and a value that they have.")
        if len(self.open(by)) >= MAX_OPEN:
            raise TooMany(f"There are {MAX_OPEN} open incidents. End some first.")
        title, message = screened(title, policy), screened(message, policy) if message else None
        new = Incident(
            new_id("inc"), title, self._tx.now, message, while_field or None, value, everyone, notify, None, None
        )
        self._refuse_twin(by, new)
        return new

    def reword(
        self, by: Operator, incident: str, title: str, message: str | None, *, was: tuple[str, str] | None = None
    ) -> None:
        """Those who have heard of it are not told again. `was` is the title and message that the editor saw."""
        row, policy = self._open(by, incident), self._policies.current(by)
        if was and (now := (row.title, row.message or "")) not in (was, (title, message or "")):
            shown = " ".join(f"“{text}”" for text in now if text)
            raise Changed(f"A colleague has changed it to {shown} since you opened it.", now)
        row.title, row.message = screened(title, policy), screened(message, policy) if message else None
        self._refuse_twin(by, _incident(row))
        Outbox(self._tx).add(by, JobKind.TELL_INCIDENT, row.id)

    def withdraw(self, by: Operator, incident: str) -> None:
        """End one that was declared by mistake, and tell nobody."""
        self._open(by, incident).closed_at = self._tx.now
        self._tx.update(NoticeRow, col(NoticeRow.incident_id) == incident, told_end=True)
        self._tx.delete(JobRow, col(JobRow.subject) == incident, col(JobRow.kind) == JobKind.TELL_INCIDENT)

    def add_workaround(
        self, by: Operator, incident: str, text: str, *, while_field: str | None = None, while_value: str | None = None
    ) -> str:
        """With a field and a value, it is only for customers of whom that fact holds."""
        row = WorkaroundRow(
            id=new_id("wrk"),
            tenant_id=by.tenant,
            while_value=self._condition(by, while_field, while_value),
            while_field=while_field,
            incident_id=self._open(by, incident).id,
            text=screened(text, self._policies.current(by)),
        )
        return self._tx.add(row).id

    def close(self, by: Operator, incident: str, message: str | None = None) -> None:
        row = self._open(by, incident)
        row.closed_at = self._tx.now
        row.closing_message = screened(message, self._policies.current(by)) if message else None
        Outbox(self._tx).add(by, JobKind.TELL_INCIDENT, row.id)

    def get(self, scope: AnyScope, incident: str) -> Incident:
        if not incident.isprintable() or (row := self._tx.of_tenant(scope, IncidentRow, incident)) is None:
            raise NotFound("There is no such incident.")
        return _incident(row)

    def open(self, scope: AnyScope) -> list[Incident]:
        going_on = (IncidentRow.tenant_id == scope.tenant, col(IncidentRow.closed_at).is_(None))
        return [_incident(row) for row in self._tx.rows(IncidentRow, *going_on, order=col(IncidentRow.at))]

    def affects(self, scope: Scope, incident: Incident) -> bool | None:
        """None means that only their problem can tell."""
        if incident.while_field and incident.while_value:
            return self._has(scope, incident.while_field, incident.while_value)
        return incident.everyone or None

    def note_told(self, visit: Visit, incident: Incident) -> bool:
        """False means that this conversation has heard of it already."""
        here = (NoticeRow.conversation_id == visit.conversation, NoticeRow.incident_id == incident.id)
        if self._tx.count(NoticeRow, *here):
            return False
        self._tx.add(
            NoticeRow(
                id=new_id("ntc"),
                tenant_id=visit.scope.tenant,
                incident_id=incident.id,
                conversation_id=visit.conversation,
            )
        )
        return True

    def note_unheard(self, visit: Visit, incident: Incident) -> None:
        here = (col(NoticeRow.conversation_id) == visit.conversation, col(NoticeRow.incident_id) == incident.id)
        self._tx.delete(NoticeRow, *here)

    def told_in(self, visit: Visit) -> list[Incident]:
        heard = select(NoticeRow.incident_id).where(NoticeRow.conversation_id == visit.conversation)
        rows = self._tx.rows(IncidentRow, col(IncidentRow.id).in_(heard), order=col(IncidentRow.at))
        return [_incident(row) for row in rows]

    def awaiting_the_end(self, incident: Incident) -> list[ConversationId]:
        rows = self._tx.rows(NoticeRow, NoticeRow.incident_id == incident.id, ~col(NoticeRow.told_end))
        return [ConversationId(row.conversation_id) for row in rows]

    def note_told_end(self, visit: Visit, incident: Incident) -> bool:
        """False means that this conversation has heard of the end already."""
        here = (col(NoticeRow.conversation_id) == visit.conversation, col(NoticeRow.incident_id) == incident.id)
        return bool(self._tx.update(NoticeRow, *here, ~col(NoticeRow.told_end), told_end=True))

    def workarounds(self, scope: Scope) -> list[Workaround]:
        """Return those that hold for this customer now."""
        incidents = {one.id: one for one in self.open(scope) if self.affects(scope, one) is not False}
        rows = self._tx.rows(WorkaroundRow, col(WorkaroundRow.incident_id).in_(incidents)) if incidents else []
        return [
            Workaround(row.id, incidents[row.incident_id], row.text)
            for row in rows
            if not row.while_field or not row.while_value or self._has(scope, row.while_field, row.while_value)
        ]

    def _refuse_twin(self, by: Operator, new: Incident) -> None:
        def gist(one: Incident) -> tuple[object, ...]:
            return one.title.casefold().rstrip(".!"), one.while_field, (one.while_value or "").casefold(), one.everyone

        if any(one.id != new.id and gist(one) == gist(new) for one in self.open(by)):
            raise Conflict(f'"{new.title}" is open already, for the same customers. Edit or end that one.')

    def _has(self, scope: Scope, field: str, value: str) -> bool | None:
        fact = self._facts.current(scope, field)
        return fact.value.casefold() == value.casefold() if fact else None

    def _condition(self, by: Operator, field: str | None, value: str | None) -> str | None:
        if bool(field) != bool(value):
            raise Refused("A condition needs both a field and a value.")
        return self._policies.current(by).rule(field).normalise(value) if field and value else None

    def _open(self, by: Operator, incident: str) -> IncidentRow:
        self._tx.lock(incident if incident.isprintable() else "")
        if (
            not incident.isprintable()
            or (row := self._tx.of_tenant(by, IncidentRow, incident)) is None
            or row.closed_at
        ):
            raise NotFound("There is no such open incident.")
        return row


def _incident(row: IncidentRow) -> Incident:
    return Incident(
        id=row.id,
        title=row.title,
        opened_at=row.at,
        message=row.message,
        while_field=row.while_field,
        while_value=row.while_value,
        everyone=bool(row.everyone),
        notify=bool(row.notify),
        closed_at=row.closed_at,
        closing_message=row.closing_message,
    )
