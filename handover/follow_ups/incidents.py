"""Declaring and ending an incident, and finding those whom it may concern."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Protocol

from sqlmodel import col, func, select

from handover.follow_ups.follow_ups import FollowUpStatus
from handover.queue.models import queue_topic
from handover.tables import FollowUpRow
from memory.conversations.tables import ConversationRow
from memory.facts.tables import FactRow
from memory.identity.directory import containing
from memory.identity.scopes import CustomerScope, Operator, Role, StaffScope
from memory.identity.tables import CustomerRow
from memory.issues.incidents import Incident
from memory.issues.status import IssueStatus
from memory.issues.tables import IssueRow, MentionRow
from memory.kit.errors import NotFound, Refused
from memory.kit.ids import ConversationId, CustomerId
from memory.redaction.screening import screened
from memory.store import Memory

# An issue that has lain longer than this when an incident is declared was not caused by it.
REPORTED_LATELY = timedelta(days=2)
NAMED = 8


@dataclass(frozen=True)
class Report:
    conversation: ConversationId
    title: str


@dataclass(frozen=True)
class Reach:
    told: int
    """At most so many hear at once. One who is written to may have changed the value since."""
    named: dict[CustomerId, str]
    """The first few of them."""
    unmatched: bool
    """No customer has the value that it names."""
    values_like: list[str]


class Explains(Protocol):
    def __call__(self, incident: Incident, told: list[str], *, affected: bool | None) -> bool:
        """Say whether a problem that was told in these words is this incident."""


class IncidentDesk:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._tx = memory.tx

    def declare(
        self,
        by: Operator,
        title: str,
        *,
        message: str = "",
        field: str | None = None,
        value: str | None = None,
        everyone: bool = False,
        notify: bool = False,
    ) -> Incident:
        self._admit(by)
        return self._memory.incidents.declare(
            by, title, message=message, while_field=field, while_value=value, everyone=everyone, notify=notify
        )

    def reword(
        self, by: Operator, incident: str, title: str, message: str = "", *, was: tuple[str, str] | None = None
    ) -> None:
        self._admit(by)
        self._memory.incidents.reword(by, incident, title, message, was=was)

    def end(self, by: Operator, incident: str, message: str = "", *, quietly: bool = False) -> None:
        self._admit(by)
        if quietly:
            self._memory.incidents.withdraw(by, incident)
        else:
            self._memory.incidents.close(by, incident, message)

    def concerned(self, by: Operator, incident: Incident, explains: Explains) -> list[ConversationId]:
        """Return the conversations that are to hear of its start."""
        memory, found = self._memory, []
        for conversation in self.under_way(by) if incident.everyone or incident.while_field else []:
            if memory.incidents.affects(memory.visits.get(by, conversation).scope, incident):
                found.append(conversation)
        for report in self.reports(by):
            with suppress(NotFound):
                affected = memory.incidents.affects(memory.visits.get(by, report.conversation).scope, incident)
                if explains(incident, [report.title], affected=affected):
                    found.append(report.conversation)
        return list(dict.fromkeys(found))

    def reach(self, by: Operator, incident: Incident, explains: Explains) -> Reach:
        holders = self.candidates(by, incident) if incident.while_field else []
        told, named = self._counted(by, self.concerned(by, incident, explains), holders if incident.notify else [])
        unmatched = bool(incident.while_field and not holders)
        return Reach(told, named, unmatched, self._values_like(by, incident) if unmatched else [])

    def further_reach(self, by: Operator, incident: str, title: str, explains: Explains) -> Reach:
        """Return whom a new title would have it told to, beyond those whom it concerns now."""
        before = self._memory.incidents.get(by, incident)
        title = screened(title, self._memory.policies.current(by))
        now = set(self.concerned(by, before, explains))
        more = [one for one in self.concerned(by, replace(before, title=title), explains) if one not in now]
        return Reach(*self._counted(by, more, []), unmatched=False, values_like=[])

    def _counted(
        self, by: Operator, conversations: list[ConversationId], others: list[CustomerId]
    ) -> tuple[int, dict[CustomerId, str]]:
        memory = self._memory
        scopes = [memory.visits.get(by, one).scope for one in conversations]
        customers = [scope.customer for scope in scopes if isinstance(scope, CustomerScope)]
        visitors = len(scopes) - len(customers)
        customers = list(dict.fromkeys([*customers, *others]))
        named = {one: memory.customers.describe(memory.customers.scope(by, one)).name for one in customers[:NAMED]}
        return len(customers) + visitors, named

    def _values_like(self, by: Operator, incident: Incident) -> list[str]:
        field = (FactRow.tenant_id == by.tenant, FactRow.field == incident.while_field)
        like = containing(incident.while_value or "", FactRow.value)
        return [*self._tx.session.exec(select(FactRow.value).where(*field, like).distinct().limit(NAMED))]

    def reports(self, by: Operator) -> list[Report]:
        """Return the problems that were lately reported and are still open, each with its latest conversation."""
        lately = (IssueRow.tenant_id == by.tenant, IssueRow.last_at > self._tx.now - REPORTED_LATELY)
        problems = (IssueRow.status == IssueStatus.OPEN, ~col(IssueRow.is_task))
        found = self._tx.session.exec(
            select(IssueRow.id, MentionRow.conversation_id, IssueRow.title)
            .join(MentionRow, col(MentionRow.issue_id) == IssueRow.id)
            .where(*lately, *problems)
            .order_by(col(MentionRow.at))
        )
        return [*{issue: Report(ConversationId(where), title) for issue, where, title in found}.values()]

    def under_way(self, by: Operator) -> list[ConversationId]:
        going_on = (ConversationRow.tenant_id == by.tenant, col(ConversationRow.ended_at).is_(None))
        return [ConversationId(row) for row in self._tx.session.exec(select(ConversationRow.id).where(*going_on))]

    def candidates(self, by: Operator, incident: Incident) -> list[CustomerId]:
        """Return those who have ever had the value that it names, or share an account with somebody who has."""
        same = func.lower(FactRow.value) == func.lower(incident.while_value)
        had = (FactRow.tenant_id == by.tenant, FactRow.field == incident.while_field, same)
        theirs = col(CustomerRow.id).in_(select(FactRow.owner).where(*had))
        shared = col(CustomerRow.account).in_(select(FactRow.account).where(*had))
        active = (CustomerRow.tenant_id == by.tenant, col(CustomerRow.active), col(CustomerRow.memory_on))
        return [
            CustomerId(row) for row in self._tx.session.exec(select(CustomerRow.id).where(*active, theirs | shared))
        ]

    def written_to(self, incident: Incident) -> list[CustomerId]:
        owners = select(FollowUpRow.owner).where(
            FollowUpRow.subject == incident.id, FollowUpRow.status == FollowUpStatus.SENT
        )
        return [CustomerId(owner) for owner in self._tx.session.exec(owners.distinct()) if owner.startswith("cus_")]

    def _admit(self, by: Operator) -> None:
        if isinstance(by, StaffScope) and by.role is Role.REP:
            raise Refused("Only a supervisor or an admin may declare or end an incident.")
        self._tx.touched.add(queue_topic(by))
