"""What is sent of a conversation. It is read through the conversation's own scope, anew for each try."""

from collections.abc import Iterator, Sequence

from handover.brief.builder import headline
from handover.brief.lines import Brief
from handover.helpdesks.port import BriefLine, Case, Change, Person, Said, Summary, Update
from handover.queue.queue import Handover, Status
from handover.store import Memory
from memory.conversations.events import Author, Event, Kind
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Visit

TOP = ("Who", "Needs", "Do not repeat")
MAX_MAIL_CHARS = 8000
REMOVAL = "Part of your reply looked like a secret, and was not passed on. The customer got this:\n"


def events_of(memory: Memory, visit: Visit) -> list[Event]:
    return memory.mail_texts.in_full(visit, memory.log.events(visit), MAX_MAIL_CHARS)


def case_of(memory: Memory, visit: Visit, handover: Handover, key: str, brief: Brief, events: Sequence[Event]) -> Case:
    return Case(
        handover=key,
        conversation=visit.conversation,
        channel=visit.channel,
        reason=handover.reason,
        urgent=handover.urgent,
        language=handover.language,
        subject=headline(memory, visit, handover).need,
        brief=summary_of(memory, visit, brief),
        transcript=[said for event in events if (said := _said(event))],
    )


def summary_of(memory: Memory, visit: Visit, brief: Brief) -> Summary:
    titled = [
        *zip(TOP, brief.top, strict=True),
        *((part.title, line) for part in brief.sections for line in part.lines),
    ]
    person = None
    if brief.verified and isinstance(visit.scope, CustomerScope):
        card = memory.customers.describe(visit.scope)
        first = {entry.address.kind: entry.address.value for entry in reversed(card.addresses)}
        person = Person(id=card.external_id, name=card.name, email=first.get("email"), phone=first.get("phone"))
    lines = [
        BriefLine(section=t, text=line.text, source=line.source, unconfirmed=line.unconfirmed) for t, line in titled
    ]
    return Summary(verified=brief.verified, customer=person, text=brief.text, lines=lines)


def updates_in(
    events: Sequence[Event],
    handover: Handover,
    key: str,
    brief: Summary | None,
    *,
    brought_home: bool,
    tell_removals: bool,
) -> Iterator[tuple[int, Update]]:
    """Yield what the other side has yet to learn, each with its number in the log."""
    for event in events:
        named = f"{key}-{event.id}"
        if (said := _said(event)) and not (event.key or "").startswith(key):
            yield event.seq, Update(named, Change.MESSAGE, said=said)
        elif said and tell_removals and event.redacted:
            told = said.model_copy(update={"author": Author.SYSTEM, "name": "Tellonce", "text": REMOVAL + said.text})
            yield event.seq, Update(named, Change.MESSAGE, said=told)
        elif event.kind is Kind.VERIFIED and brief:
            yield event.seq, Update(named, Change.BRIEF, brief=brief)
        elif event.kind is Kind.ENDED and not handover.closed_at:
            yield event.seq, Update(named, Change.LEFT)
        # What only an outage brought to the desk goes back as soon as this has been sent.
        elif (event.kind is Kind.QUEUED and handover.in_queue and not brought_home) or (
            event.kind is Kind.REP_JOINED and handover.status is Status.HELD and event.name == handover.staff_name
        ):
            yield event.seq, Update(named, Change.TAKEN_BACK)


def _said(event: Event) -> Said | None:
    if event.kind not in (Kind.MESSAGE, Kind.FILE) or not event.text:
        return None
    is_file = event.kind is Kind.FILE
    return Said(id=event.id, at=event.at, author=event.author, name=event.name, text=event.text, file=is_file)
