"""A customer or a visitor as a rep sees them: their card, the facts that a rep may correct, and one timeline."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from sqlmodel import col

from handover.desk.tables import FactEditRow
from handover.follow_ups.follow_ups import FollowUpStatus
from handover.store import Memory
from memory.conversations.events import Author, Kind
from memory.facts.facts import Fact, Writer
from memory.identity.addresses import parse_address
from memory.identity.customers import Customer, Origin
from memory.identity.scopes import CustomerScope, Scope, StaffScope
from memory.identity.visits import Proof, Visit
from memory.issues.status import CommitmentStatus
from memory.kit.errors import Changed, Conflict, NotFound, Refused
from memory.kit.ids import ConversationId, CustomerId, new_id
from memory.kit.words import shortened

LATEST_CONVERSATIONS = 50
FOLLOW_UPS = {
    FollowUpStatus.DUE: "Follow-up that waits to be sent",
    FollowUpStatus.SENDING: "Follow-up that waits to be sent",
    FollowUpStatus.SENT: "Follow-up sent by {via}",
    FollowUpStatus.FAILED: "Follow-up that was not delivered",
}


@dataclass(frozen=True)
class FactField:
    field: str
    label: str
    choices: Sequence[str]
    fact: Fact | None


@dataclass(frozen=True)
class Problem:
    id: str
    title: str


@dataclass(frozen=True)
class Promise:
    id: str
    text: str
    owed_by: str
    due: date | None
    overdue: bool


@dataclass(frozen=True)
class Person:
    card: Customer | None
    """None for a visitor."""
    claimed_name: str | None
    claimed_address: str | None
    fields: list[FactField]
    problems: list[Problem]
    promises: list[Promise]


@dataclass(frozen=True)
class Moment:
    kind: Literal["conversation", "note", "problem", "promise", "decision", "fact", "follow_up", "ticket"]
    at: datetime
    title: str
    lines: Sequence[str] = ()
    conversation: str | None = None
    channel: str | None = None
    outcome: str | None = None
    score: int | None = None


class People:
    """A subject is a customer's id, or a conversation's, which reaches only what its own proof does."""

    def __init__(self, memory: Memory, by: StaffScope, subject: str) -> None:
        self._memory = memory
        self._by = by
        if not subject.isprintable():
            raise NotFound("There is no such customer.")
        self._visit = None if subject.startswith("cus_") else open_to_staff(memory, by, ConversationId(subject))
        self.scope: Scope = self._visit.scope if self._visit else memory.customers.scope(by, CustomerId(subject))

    def describe(self) -> Person:
        memory, scope, visit = self._memory, self.scope, self._visit
        facts = {fact.field: fact for fact in memory.facts.all_current(scope)}
        rules = memory.policies.current(scope).fields
        return Person(
            card=memory.customers.describe(scope) if isinstance(scope, CustomerScope) else None,
            claimed_name=visit.claimed_name if visit else None,
            claimed_address=visit.claimed.value if visit and visit.claimed else None,
            fields=[FactField(name, rule.label, [*rule.choices], facts.get(name)) for name, rule in rules.items()],
            problems=[Problem(issue.id, issue.title) for issue in memory.issues.all(scope) if issue.is_open],
            promises=[
                Promise(promise.id, promise.text, promise.owed_by, promise.due, promise.overdue)
                for promise in memory.commitments.all(scope)
                if promise.status is CommitmentStatus.OPEN
            ],
        )

    def correct(self, field: str, value: str, was: str | None = None) -> None:
        """`was` is the value that the rep saw, and empty if they saw none."""
        now = self._memory.facts.current(self.scope, field) if was is not None and field.isprintable() else None
        if was and not now and field.isprintable():
            raise Changed("It has been deleted since you opened it.", "")
        if now and now.value not in (was, value):
            raise Changed(f"It has been changed to “{now.value}” since you opened it.", now.value)
        self._memory.facts.replace(self._writable(), field, value, author=Writer.STAFF, author_name=self._by.name)
        self._record(field, "Corrected")

    def delete(self, field: str) -> None:
        """Erase a fact with its earlier values, and the words that they came from."""
        self._memory.erasure.field(self.scope, field)
        self._record(field, "Deleted")

    def close_promise(self, promise: str, *, kept: bool, news: str = "") -> None:
        if news.strip():
            if not isinstance(self.scope, CustomerScope):
                raise Refused("News can be sent only to a customer with an address on file.")
            self._memory.follow_ups.promise_news(self._by, self.scope, promise, news)
        self._memory.commitments.close(
            self.scope, promise, CommitmentStatus.KEPT if kept else CommitmentStatus.CANCELLED
        )
        self._touch()

    def timeline(self) -> list[Moment]:
        """Return the latest first."""
        return sorted([*self._conversations(), *self._between()], key=lambda moment: moment.at)[::-1]

    def _conversations(self) -> Iterator[Moment]:
        memory, scope = self._memory, self.scope
        summaries = {summary.conversation: summary for summary in memory.summaries.of(scope)}
        if isinstance(scope, CustomerScope) and not scope.confined_to:
            kept = memory.visits.of_customer(scope)
        else:
            kept = [self._visit.conversation] if self._visit else []
        for gone in (summary for conversation, summary in summaries.items() if conversation not in kept):
            lines = [line.text for line in gone.lines]
            yield Moment("conversation", gone.at, "The transcript has expired", lines, channel=gone.channel)
        for visit in (memory.visits.get(self._by, conversation) for conversation in kept[-LATEST_CONVERSATIONS:]):
            if summary := summaries.get(visit.conversation):
                lines = [line.text for line in summary.lines]
            else:
                said = [e.text for e in memory.log.events(visit) if e.author is Author.CUSTOMER and e.text]
                # A bare "No" says nothing without its question.
                telling = [text for text in said if len(text.split()) > 2] or said
                lines = [shortened(text) for text in telling[:2]]
            handover, rating = memory.queue.of(visit), memory.ratings.of(visit)
            yield Moment(
                "conversation",
                visit.started_at,
                f"With {handover.staff_name}" if handover and handover.staff_name else "With the assistant",
                [*lines, *([f"Their comment: “{rating.comment}”"] if rating and rating.comment else [])],
                visit.conversation,
                visit.channel,
                handover.outcome if handover else None,
                rating.score if rating else None,
            )

    def _between(self) -> Iterator[Moment]:
        memory, scope = self._memory, self.scope
        for issue in memory.issues.all(scope):
            if ticket := memory.tickets.get(scope, issue.source or ""):
                lines = [*filter(None, [ticket.subject, ticket.outcome])]
                yield Moment("ticket", ticket.opened_at, f"Ticket {ticket.reference}, {ticket.status}", lines)
            elif issue.closed_at:
                lines = [issue.title, *filter(None, [issue.outcome])]
                yield Moment("problem", issue.closed_at, f"Problem {issue.status}", lines)
        for promise in memory.commitments.all(scope):
            yield Moment("promise", promise.at, f"Promise by {promise.owed_by}, {promise.status}", [promise.text])
        for decision in memory.commitments.decisions(scope):
            yield Moment("decision", decision.at, f"Decision by {decision.decided_by}", [decision.text])
        for note in memory.notes.about(scope):
            yield Moment("note", note.at, f"Note by {note.name}", note.text.splitlines())
        for sent in memory.follow_ups.of(scope):
            if title := FOLLOW_UPS.get(sent.status):
                yield Moment("follow_up", min(sent.send_at, memory.now), title.format(via=sent.via), [sent.text])
        rules = memory.policies.current(scope).fields
        for edit in memory.tx.owned(scope, FactEditRow, order=col(FactEditRow.at)):
            label = rules[edit.field].label if edit.field in rules else edit.field
            yield Moment("fact", edit.at, f"{edit.author_name} {edit.kind} their {label}")

    def _writable(self) -> Scope:
        scope = self.scope
        if isinstance(scope, CustomerScope) and not scope.confined_to:
            card = self._memory.customers.describe(scope)
            if not card.memory_on or card.external_id.startswith("erased:"):
                raise Conflict("This customer has asked that nothing be remembered about them.")
        return scope

    def _record(self, field: str, verb: Literal["Corrected", "Deleted"]) -> None:
        memory, by = self._memory, self._by
        memory.tx.add(
            FactEditRow(
                id=new_id("edt"),
                tenant_id=by.tenant,
                owner=self.scope.owner,
                field=field,
                kind=verb.lower(),
                staff_id=by.staff,
                author_name=by.name,
                at=memory.now,
            )
        )
        self._touch()
        memory.change_log.add(by, "memory", f'{verb} a customer\'s fact "{field}" at the desk')

    def _touch(self) -> None:
        """Briefs that are open show the change at once."""
        if self._visit:
            self._memory.tx.touched.add(self._visit.conversation)


def open_to_staff(memory: Memory, by: StaffScope, conversation: ConversationId) -> Visit:
    """A rep may read what was handed over, and what stands in a customer's timeline."""
    visit = memory.visits.get(by, conversation)
    remembered = isinstance(visit.scope, CustomerScope) and not visit.scope.confined_to
    if not remembered and memory.queue.of(visit) is None:
        raise NotFound("This conversation was not handed over.")
    return visit


def customer_of(scope: Scope) -> CustomerId | None:
    return scope.customer if isinstance(scope, CustomerScope) else None


def make_customer(memory: Memory, by: StaffScope, visit: Visit, name: str, addresses: Sequence[str]) -> None:
    """Give a visitor a new record, which what they said then joins.

    Nothing proves who they are, so it gets an id of its own, and no address that another record has.
    """
    memory.queue.require_held(by, visit)
    if isinstance(visit.scope, CustomerScope):
        raise Conflict("This conversation already belongs to a customer.")
    if not name.strip() or not (given := [address for address in addresses if address.strip()]):
        raise Refused("A customer needs a name, and a mail address or a phone number to be recognised by next time.")
    for address in (parse_address(text, memory.tenants.describe(by).region) for text in given):
        memory.tx.lock(f"{by.tenant}/address/{address.value}")
        if memory.customers.with_address(by, address):
            raise Conflict(f"A customer has {address.value} already. Send a code there, or use the checklist.")
    scope = memory.customers.put(by, f"desk-{secrets.token_hex(6)}", name.strip(), given, origin=Origin.STAFF)
    visit = memory.visits.verify(visit, scope, Proof.NEW_RECORD, by.name)
    if visit.ended_at:
        memory.summaries.write(visit)
    else:
        memory.log.mark(visit, Kind.VERIFIED)
    memory.queue.touch(visit)
    memory.change_log.add(by, "memory", "Made a customer's record for a visitor")
