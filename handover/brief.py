"""The whole story for a rep, put together from memory each time that it is read."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from handover.queue import Handover, Reason
from memory.facts.facts import Fact
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Proof, Visit
from memory.issues.issues import Issue
from memory.issues.status import CommitmentStatus, StepStatus
from memory.issues.tickets import ticket_of
from memory.records.records import RecordsDown, SystemOfRecord
from memory.store import Memory

EARLIER_CONVERSATIONS = 3
PAST_TICKETS = 3
RECORDS = 6

REASONS = {
    Reason.ASKED: "Asked for a person.",
    Reason.NOT_UNDERSTOOD: "The assistant did not understand them.",
    Reason.NO_ANSWER: "No help article covers this.",
    Reason.ADVICE_FAILED: "The help article has no step left to try.",
    Reason.REPEAT_CONTACT: "They keep having to come back about this.",
    Reason.SENSITIVE: "A sensitive matter.",
    Reason.ACTION: "They want something done that takes a person.",
    Reason.RECORD: "A record needs looking into.",
    Reason.PROMISE: "They are asking about a promise.",
    Reason.PROOF: "They could not prove who they are.",
    Reason.LEFT_DETAILS: "Not a customer. They left their details and want to hear back.",
    Reason.FAULT: "The assistant could not process a message.",
}
OUTCOMES = {
    StepStatus.SUGGESTED: "Advised, not yet done",
    StepStatus.PLANNED: "Means to try",
    StepStatus.ATTEMPTED: "Done, result not told",
    StepStatus.FAILED: "Did not help",
    StepStatus.WORKED: "Worked",
}


@dataclass(frozen=True)
class Line:
    text: str
    source: str
    """What `Desk.source` opens."""
    tone: Literal["plain", "good", "warning"] = "plain"


@dataclass(frozen=True)
class Section:
    title: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Brief:
    name: str | None
    """The verified customer's name."""
    verified: bool
    sections: tuple[Section, ...]

    @property
    def text(self) -> str:
        return "\n\n".join("\n".join([s.title, *(f"- {line.text}" for line in s.lines)]) for s in self.sections)


class BriefWriter:
    """It reads through the conversation's own scope, so an unverified visitor's brief holds this conversation only."""

    def __init__(self, memory: Memory, visit: Visit, handover: Handover) -> None:
        self._memory = memory
        self._visit = visit
        self._scope = visit.scope
        self._handover = handover
        self._zone = memory.timezone(visit.scope)
        issues = memory.issues.all(visit.scope)
        here = [issue for issue in issues if visit.conversation in issue.conversations]
        self._issues = here + [issue for issue in issues if issue.is_open and issue not in here]

    def write(self, records: SystemOfRecord) -> Brief:
        parts = {
            "Who": self._who(),
            "Problem": self._needs(),
            "Tried": self._tried(),
            "Promised": self._promised(),
            "Actions": self._actions(),
            "Records": self._records(records),
            "Known": map(self._fact, self._memory.facts.all_current(self._scope)),
            "Account and decisions": self._rules(),
            "Earlier conversations": self._earlier(),
            "Past tickets": self._tickets(),
        }
        sections = tuple(Section(title, lines) for title, part in parts.items() if (lines := tuple(part)))
        return Brief(self.name, isinstance(self._scope, CustomerScope), sections)

    @property
    def name(self) -> str | None:
        return self._memory.customers.describe(self._scope).name if isinstance(self._scope, CustomerScope) else None

    @property
    def need(self) -> str:
        """What they need, in one line."""
        return next(self._needs()).text

    def _who(self) -> Iterator[Line]:
        visit = self._visit
        if not isinstance(self._scope, CustomerScope):
            yield Line("Not verified. Share nothing from any account.", visit.conversation, "warning")
            if claims := [claim for claim in (visit.claimed_name, visit.claimed and visit.claimed.value) if claim]:
                yield Line(f"Their own claim: {', '.join(claims)}", visit.conversation)
            return
        customer = self._memory.customers.describe(self._scope)
        account = f", account {customer.account}" if customer.account else ""
        yield Line(f"{customer.name or 'A customer with no name on file'}{account}", customer.id)
        how = {
            Proof.SITE_TOKEN: "by signing in on the site",
            Proof.CODE: f"by a one-time code sent to {visit.proof_detail or 'an address on file'}",
            Proof.VOUCHED: "by the company's own system",
        }
        yield Line(f"Verified {how[visit.proof or Proof.VOUCHED]}", visit.conversation, "good")
        if not customer.memory_on:
            yield Line(
                "They have switched memory off, so this brief holds this conversation only.", customer.id, "warning"
            )

    def _needs(self) -> Iterator[Line]:
        unmet = [request for request in self._memory.requests.of(self._visit) if not request.met]
        for request in reversed(unmet):
            yield Line(f"Asked: “{request.text}”", request.source or self._visit.conversation)
        for issue in self._issues:
            yield from self._issue(issue)
        yield Line(REASONS[self._handover.reason], self._handover.source or self._visit.conversation)

    def _issue(self, issue: Issue) -> Iterator[Line]:
        contacts = len(issue.conversations)
        notes = [f"{'open since' if issue.is_open else f'{issue.status}, told'} {self._day(issue.opened_at)}"]
        notes += [f"ticket {ticket}"] if (ticket := ticket_of(issue)) else []
        notes += [f"began {_date(issue.started_on)}"] if issue.started_on else []
        notes += [f"{contacts} contacts"] if contacts > 1 else []
        tone: Literal["warning", "plain"] = "warning" if issue.is_open and contacts >= 3 else "plain"
        yield Line(f"“{issue.title}” ({', '.join(notes)})", issue.source or issue.id, tone)
        for mention in issue.mentions:
            if mention.text:
                yield Line(f"Added {self._day(mention.at)}: “{mention.text}”", mention.source or issue.id)

    def _tried(self) -> Iterator[Line]:
        for issue in self._issues:
            about = f", for “{issue.title}”" if sum(bool(other.steps) for other in self._issues) > 1 else ""
            for step in sorted(issue.steps, key=lambda step: not step.status.tried):
                text = f"{OUTCOMES[step.status]}: {step.text.rstrip('.')} ({self._day(step.at)}{about})"
                yield Line(text, step.source or issue.id, "warning" if step.status is StepStatus.FAILED else "plain")

    def _promised(self) -> Iterator[Line]:
        for promise in self._memory.commitments.all(self._scope):
            if promise.status is CommitmentStatus.OPEN:
                due = f", due {_date(promise.due)}" if promise.due else ""
                late = "Overdue. " if promise.overdue else ""
                text = f"{late}{promise.owed_by}, {self._day(promise.at)}: “{promise.text}”{due}"
                yield Line(text, promise.source or promise.id, "warning" if promise.overdue else "plain")

    def _actions(self) -> Iterator[Line]:
        for action in self._memory.actions.all(self._scope)[-RECORDS:]:
            text = f"{action.instruction.summary}: {action.status.replace('_', ' ')} ({self._day(action.at)})"
            yield Line(text, action.source or action.id, "warning" if action.status.under_way else "plain")

    def _records(self, records: SystemOfRecord) -> Iterator[Line]:
        if not isinstance(self._scope, CustomerScope):
            return
        for dispute in self._memory.conflicts.of(self._scope):
            text = f"Disputes {dispute.record} ({dispute.on_record}): “{dispute.claim}”"
            yield Line(text, dispute.source or f"record:{dispute.record}", "warning")
        try:
            found = records.of(self._scope)
        except RecordsDown:
            yield Line("The system of record is not answering.", self._scope.customer, "warning")
            return
        in_question = {issue.record for issue in self._issues}
        for record in sorted(found, key=lambda record: record.id not in in_question)[:RECORDS]:
            yield Line(f"{record.kind.capitalize()} {record.id}: {record.details}", record.source)

    def _fact(self, fact: Fact) -> Line:
        when = f"confirmed {self._day(fact.confirmed_at)}" if fact.confirmed_at else f"since {self._day(fact.since)}"
        notes = f"{when}{', may be out of date' if fact.stale else ''}{f'; {fact.reason}' if fact.reason else ''}"
        return Line(f"{fact.label.capitalize()}: {fact.value} ({notes})", fact.id, "warning" if fact.stale else "plain")

    def _rules(self) -> Iterator[Line]:
        for playbook in self._memory.playbooks.of(self._scope):
            yield Line(f"{playbook.topic.replace('_', ' ').capitalize()}: {playbook.text}", playbook.id)
        for decision in self._memory.commitments.decisions(self._scope):
            text = f"{decision.decided_by}, {self._day(decision.at)}: {decision.text} Reason: {decision.reason}"
            yield Line(text, decision.id)

    def _earlier(self) -> Iterator[Line]:
        """Yield what the sections above do not already say."""
        shown = {issue.id for issue in self._issues} | {step.id for issue in self._issues for step in issue.steps}
        for summary in self._memory.summaries.of(self._scope)[:EARLIER_CONVERSATIONS]:
            for line in summary.lines:
                if line.subject not in shown and not (line.subject or "").startswith(("fct_", "cmt_")):
                    text = f"{summary.channel.capitalize()}, {self._day(summary.at)}. {line.text}"
                    yield Line(text, line.source or summary.conversation)

    def _tickets(self) -> Iterator[Line]:
        shown = {issue.id for issue in self._issues}
        past = [issue for issue in self._memory.issues.all(self._scope) if ticket_of(issue) and issue.id not in shown]
        for issue in past[:PAST_TICKETS]:
            ended = f"{issue.status} {self._day(issue.closed_at or issue.last_at)}"
            outcome = f" Outcome: {issue.outcome}" if issue.outcome else ""
            yield Line(f"Ticket {ticket_of(issue)}, {ended}: “{issue.title}”{outcome}", issue.source or issue.id)

    def _day(self, at: datetime) -> str:
        return _date(at.astimezone(self._zone).date())


def _date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
