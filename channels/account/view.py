"""What the customer's page is sent: what it shows, and no id but those that it deletes by."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from memory.facts.facts import Writer
from memory.facts.policy import FieldType
from memory.issues.commitments import Commitment, Decision
from memory.issues.issues import Issue
from memory.issues.status import StepStatus
from memory.privacy.self_service import Overview, PastConversation, Remembered

OUTCOMES = {
    StepStatus.SUGGESTED: "We suggested",
    StepStatus.PLANNED: "You planned",
    StepStatus.ATTEMPTED: "You tried",
    StepStatus.FAILED: "Did not help",
    StepStatus.WORKED: "Worked",
}


@dataclass(frozen=True)
class Value:
    text: str
    since: datetime
    author: Writer
    stale: bool


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    purpose: str
    type: FieldType
    choices: tuple[str, ...]
    shared: bool
    keep_days: int | None
    current: Value | None
    earlier: tuple[Value, ...]
    said: str | None


@dataclass(frozen=True)
class Item:
    kind: Literal["item", "conversation"]
    id: str
    title: str
    status: str | None
    at: datetime
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Account:
    company: str
    name: str
    addresses: tuple[str, ...]
    memory_on: bool
    fields: tuple[Field, ...]
    issues: tuple[Item, ...]
    promises: tuple[Item, ...]
    conversations: tuple[Item, ...]
    unfinished: tuple[str, ...]
    """Refunds and other requests, to warn of before everything is deleted."""


def account_of(overview: Overview) -> Account:
    customer = overview.customer
    return Account(
        company=overview.company,
        name=customer.name,
        addresses=tuple(on_file.address.value for on_file in customer.addresses),
        memory_on=customer.memory_on,
        fields=tuple(map(_field, overview.fields)),
        issues=tuple(map(_issue, overview.issues)),
        promises=(*map(_promise, overview.commitments), *map(_decision, overview.decisions)),
        conversations=tuple(map(_conversation, overview.conversations)),
        unfinished=tuple(action.instruction.summary for action in overview.unfinished),
    )


def _field(kept: Remembered) -> Field:
    rule = kept.rule
    values = [Value(fact.value, fact.since, fact.author, fact.stale) for fact in (kept.current, *kept.earlier) if fact]
    return Field(
        name=kept.field,
        label=rule.label,
        purpose=rule.purpose,
        type=rule.type,
        choices=rule.choices,
        shared=kept.current is not None and kept.current.shared,
        keep_days=rule.keep_days,
        current=values.pop(0) if kept.current else None,
        earlier=tuple(values),
        said=kept.said,
    )


def _issue(issue: Issue) -> Item:
    added = (f"You added: {mention.text}" for mention in issue.mentions if mention.text)
    steps = (f"{OUTCOMES[step.status]}: {step.text}" for step in issue.steps)
    return Item("item", issue.id, issue.title, issue.status, issue.opened_at, (*added, *steps))


def _promise(promise: Commitment) -> Item:
    due = f", due {promise.due.day} {promise.due:%B %Y}" if promise.due else ""
    return Item("item", promise.id, promise.text, promise.status, promise.at, (f"Promised by {promise.owed_by}{due}",))


def _decision(decision: Decision) -> Item:
    lines = (f"Decided by {decision.decided_by}", f"Reason: {decision.reason}")
    return Item("item", decision.id, decision.text, None, decision.at, lines)


def _conversation(past: PastConversation) -> Item:
    lines = tuple(line.text for line in past.summary.lines) if past.summary else ()
    title = "This chat" if past.is_this_one else past.channel.capitalize()
    return Item("conversation", past.id, title, None, past.at, lines)
