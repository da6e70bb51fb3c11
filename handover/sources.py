"""What lies behind a line of a brief."""

from dataclasses import dataclass
from datetime import datetime

from memory.conversations.events import Event, Kind
from memory.facts.facts import Fact
from memory.identity.scopes import CustomerScope, StaffScope
from memory.identity.visits import Visit
from memory.issues.tickets import Ticket
from memory.records.records import SystemOfRecord
from memory.store import Memory

CONTEXT_MESSAGES = 3


@dataclass(frozen=True)
class Detail:
    label: str
    value: str
    at: datetime | None = None


@dataclass(frozen=True)
class Source:
    title: str
    at: datetime | None = None
    details: tuple[Detail, ...] = ()
    events: tuple[Event, ...] = ()
    """A message with those around it."""
    highlight: str | None = None
    """The id of the message itself."""


GONE = Source("This is no longer kept. It was erased, or its retention has ended.")


def open_source(memory: Memory, records: SystemOfRecord, by: StaffScope, visit: Visit, source: str) -> Source:
    """Look only within the conversation's scope: an id from anywhere else opens nothing."""
    scope = visit.scope
    if not source.isprintable():
        return GONE
    if source == visit.conversation:
        return _proof(visit)
    if message := memory.log.message(scope, source):
        return _in_context(memory, by, message)
    if fact := memory.facts.get(scope, source):
        return _history(memory, by, visit, fact)
    if ticket := memory.tickets.get(scope, source):
        return _ticket(ticket)
    if article := memory.articles.get(scope, source):
        return Source(f"Help article: {article.title}", details=(Detail("Text", article.text),))
    if taught := memory.taught.get(scope, source):
        return Source("Taught answer", taught.at, (Detail(", ".join(taught.authors), taught.answer),))
    notes = {
        **{p.id: Source("Account playbook", p.at, (Detail(p.author, p.text),)) for p in memory.playbooks.of(scope)},
        **{c.id: Source("Promise", c.at, (Detail(c.owed_by, c.text),)) for c in memory.commitments.all(scope)},
        **{
            d.id: Source("Decision", d.at, (Detail(d.decided_by, d.text), Detail("Reason", d.reason)))
            for d in memory.commitments.decisions(scope)
        },
    }
    if source in notes or not isinstance(scope, CustomerScope):
        return notes.get(source, GONE)
    if source == scope.customer:
        return _card(memory, scope)
    for record in records.of(scope) if source.startswith("record:") else ():
        if record.source == source:
            values = record.model_dump(mode="json", exclude={"items"}, exclude_defaults=True).items()
            details = tuple(Detail(key.replace("_", " ").capitalize(), str(value)) for key, value in values)
            return Source(
                "System of record", memory.now, details + tuple(Detail("Line", item.details) for item in record.items)
            )
    return GONE


def _in_context(memory: Memory, by: StaffScope, message: Event) -> Source:
    visit = memory.visits.get(by, message.conversation)
    said = [event for event in memory.log.events(visit) if event.kind is Kind.MESSAGE and event.text]
    at = next(position for position, event in enumerate(said) if event.id == message.id)
    around = said[max(0, at - CONTEXT_MESSAGES) : at + CONTEXT_MESSAGES + 1]
    return Source(visit.channel.capitalize(), message.at, events=tuple(around), highlight=message.id)


def _history(memory: Memory, by: StaffScope, visit: Visit, fact: Fact) -> Source:
    history = tuple(
        Detail(f"{'Earlier' if old.until else 'Now'}, from {old.author_name or old.author}", old.value, old.since)
        for old in reversed(memory.facts.history(visit.scope, fact.field))
    )
    message = memory.log.message(visit.scope, fact.source) if fact.source else None
    events = _in_context(memory, by, message).events if message else ()
    return Source(fact.label.capitalize(), fact.since, history, events, fact.source)


def _ticket(ticket: Ticket) -> Source:
    details = (
        Detail("Subject", ticket.subject),
        Detail("Description", ticket.description),
        Detail("Status", ticket.status, ticket.closed_at or ticket.updated_at),
        Detail("Outcome", ticket.outcome),
    )
    return Source(f"Imported ticket {ticket.reference}", ticket.opened_at, tuple(d for d in details if d.value))


def _proof(visit: Visit) -> Source:
    details = [Detail("Channel", visit.channel, visit.started_at)]
    details += [Detail("Claimed name", visit.claimed_name)] if visit.claimed_name else []
    details += [Detail("Claimed address", visit.claimed.value)] if visit.claimed else []
    details += [Detail("Proof", visit.proof.replace("_", " ") if visit.proof else "none", visit.verified_at)]
    details += [Detail("Sent to", visit.proof_detail)] if visit.proof_detail else []
    return Source("This conversation", visit.started_at, tuple(details))


def _card(memory: Memory, scope: CustomerScope) -> Source:
    customer = memory.customers.describe(scope)
    details = [Detail("Name", customer.name), Detail("Customer id", customer.external_id)]
    details += [Detail("Account", customer.account)] if customer.account else []
    for on_file in customer.addresses:
        how = "proved by a code" if on_file.proved_at else f"from the {on_file.origin.replace('_', ' ')}"
        details.append(Detail(f"{on_file.address.kind.capitalize()}, {how}", on_file.address.value, on_file.proved_at))
    return Source("Customer record", details=tuple(details))
