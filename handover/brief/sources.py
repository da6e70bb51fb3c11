"""What lies behind a line of a brief."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from handover.queue.queue import MoveKind
from handover.store import Memory
from memory.conversations.events import Event, Kind
from memory.facts.facts import Fact
from memory.identity.scopes import CustomerScope, Operator
from memory.identity.visits import Proof, Visit
from memory.issues.tickets import Ticket
from memory.records.calls import as_text
from memory.records.records import Record, RecordsDown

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


def open_source(memory: Memory, records: Sequence[Record] | None, by: Operator, visit: Visit, source: str) -> Source:
    """Look only within the conversation's scope: an id from anywhere else opens nothing."""
    scope = visit.scope
    if not source.isprintable():
        return GONE
    if source == visit.conversation:
        return _proof(memory, visit)
    if message := memory.log.message(scope, source):
        if message.kind is Kind.FILE:
            return Source("File", message.at, events=(message,), highlight=message.id)
        return _in_context(memory, by, message)
    if note := memory.notes.wrap_up(scope, source):
        return Source("Wrap-up", note.at, (Detail(note.name, note.text),))
    if fact := memory.facts.get(scope, source):
        return _history(memory, by, visit, fact)
    if ticket := memory.tickets.get(scope, source):
        return _ticket(ticket)
    if article := memory.articles.get(scope, source):
        return Source(f"Help article: {article.title}", details=(Detail("Text", article.text),))
    if taught := memory.taught.get(scope, source):
        return Source("Taught answer", taught.at, (Detail(", ".join(taught.authors), taught.answer),))
    if kept := next((kept for ids, kept in _kept(memory, by, visit) if source in ids), None):
        return kept
    if not isinstance(scope, CustomerScope):
        return GONE
    if source == scope.customer:
        return _card(memory, scope)
    if source.startswith("record:") and records is None:
        raise RecordsDown("The system of record is not answering. Try again in a moment.")
    for record in records or ():
        if record.source == source:
            values = record.model_dump(mode="json", exclude={"items", "fields"}, exclude_defaults=True)
            details = tuple(
                Detail(key.replace("_", " ").capitalize(), as_text(value))
                for key, value in [*values.items(), *record.fields.items()]
            )
            return Source(
                "System of record", memory.now, details + tuple(Detail("Line", item.details) for item in record.items)
            )
    return GONE


def _kept(memory: Memory, by: Operator, visit: Visit) -> Iterator[tuple[tuple[str | None, ...], Source]]:
    """Yield what memory holds, under its own id and under that of its message, whose transcript may have expired."""
    scope = visit.scope
    for issue in memory.issues.all(scope):
        steps = (Detail(step.status.capitalize(), step.text, step.at) for step in issue.steps)
        told = (Detail("Added", mention.text, mention.at) for mention in issue.mentions if mention.text)
        ids = (issue.id, issue.source, *(s.source for s in issue.steps), *(m.source for m in issue.mentions))
        yield ids, Source("Issue", issue.opened_at, (Detail("Problem", issue.title, issue.opened_at), *told, *steps))
    for promise in memory.commitments.all(scope):
        yield (promise.id, promise.source), Source("Promise", promise.at, (Detail(promise.owed_by, promise.text),))
    for action in memory.actions.all(scope):
        details = [Detail("Asked for", action.instruction.summary, action.at)]
        details += [Detail("Decided by", action.approved_by, action.reviewed_at)] if action.approved_by else []
        details += [Detail("Status", action.status.replace("_", " "), action.finished_at)]
        details += [Detail("The system of record said", action.detail)] if action.detail else []
        message = memory.log.message(scope, action.source) if action.source else None
        events = _in_context(memory, by, message).events if message else ()
        yield (action.id,), Source("Action", action.at, tuple(details), events, action.source)
    for playbook in memory.playbooks.of(scope):
        yield (playbook.id,), Source("Account playbook", playbook.at, (Detail(playbook.author, playbook.text),))
    for made in memory.commitments.decisions(scope):
        yield (
            (made.id,),
            Source("Decision", made.at, (Detail(made.decided_by, made.text), Detail("Reason", made.reason))),
        )
    for incident in memory.incidents.told_in(visit):
        about = (Detail("Title", incident.title), Detail("Told to customers", incident.message or incident.title))
        yield (incident.id,), Source("Incident", incident.opened_at, about)
    for summary in memory.summaries.of(scope):
        lines = tuple(Detail("Summary", line.text) for line in summary.lines)
        ids = (summary.conversation, *(line.source for line in summary.lines))
        yield ids, Source(summary.channel.capitalize(), summary.at, lines)


def _in_context(memory: Memory, by: Operator, message: Event) -> Source:
    visit = memory.visits.get(by, message.conversation)
    said = [event for event in memory.log.events(visit) if event.kind is Kind.MESSAGE and event.text]
    at = next(position for position, event in enumerate(said) if event.id == message.id)
    around = said[max(0, at - CONTEXT_MESSAGES) : at + CONTEXT_MESSAGES + 1]
    return Source(visit.channel.capitalize(), message.at, events=tuple(around), highlight=message.id)


def _history(memory: Memory, by: Operator, visit: Visit, fact: Fact) -> Source:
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
        *(Detail(comment.by.value, comment.text) for comment in ticket.comments),
        Detail("Status", ticket.status, ticket.closed_at or ticket.updated_at),
        Detail("Outcome", ticket.outcome),
    )
    return Source(f"Imported ticket {ticket.reference}", ticket.opened_at, tuple(d for d in details if d.value))


def _proof(memory: Memory, visit: Visit) -> Source:
    details = [Detail("Channel", visit.channel, visit.started_at)]
    details += [Detail("Claimed name", visit.claimed_name)] if visit.claimed_name else []
    details += [Detail("Claimed address", visit.claimed.value)] if visit.claimed else []
    details += [Detail("Proof", visit.proof.replace("_", " ") if visit.proof else "none", visit.verified_at)]
    by_a_rep = visit.proof in (Proof.CHECKLIST, Proof.NEW_RECORD)
    details += [Detail("By" if by_a_rep else "Sent to", visit.proof_detail)] if visit.proof_detail else []
    checks = (move for move in memory.queue.moves(visit) if move.kind is MoveKind.CHECKLIST)
    details += [Detail("Items passed", move.detail or "", move.at) for move in checks]
    return Source("This conversation", visit.started_at, tuple(details))


def _card(memory: Memory, scope: CustomerScope) -> Source:
    customer = memory.customers.describe(scope)
    details = [Detail("Name", customer.name), Detail("Customer id", customer.external_id)]
    details += [Detail("Account", customer.account)] if customer.account else []
    for on_file in customer.addresses:
        how = "proved by a code" if on_file.proved_at else f"from the {on_file.origin.replace('_', ' ')}"
        details.append(Detail(f"{on_file.address.kind.capitalize()}, {how}", on_file.address.value, on_file.proved_at))
    return Source("Customer record", details=tuple(details))
