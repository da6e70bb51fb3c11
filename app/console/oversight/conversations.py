"""Conversations with all that lay behind each reply, and the correction of a bad answer."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import Field

from app.console.access import Console
from app.console.oversight.llm_trace import ModelWork, model_work
from app.console.oversight.procedures import RunTrail, runs_in
from app.console.oversight.schemas import Given, Id, looked_at, period_of
from handover.analytics.conversation_lists import Filters, Listed, conversations, described
from handover.analytics.filters import Ending, Trait
from handover.brief.sources import Source, open_source
from handover.brief.story import REASONS
from handover.desk.customers import customer_of
from handover.desk.ratings import Rating
from handover.store import Memory
from memory.audit.access_log import AccessKind
from memory.audit.llm_calls import Call
from memory.conversations.annotations import Correction
from memory.conversations.citations import Item, items
from memory.conversations.events import Author, Channel, Event, Kind
from memory.facts.review import Influenced, Write
from memory.identity.scopes import CustomerScope, StaffScope
from memory.identity.visits import Visit
from memory.kit.errors import NotFound, Refused
from memory.kit.ids import ConversationId, CustomerId
from memory.knowledge.drafts import DEFAULT_SOURCE
from memory.knowledge.gaps import FALLBACKS
from memory.knowledge.personal import refuse_personal
from memory.knowledge.taught import TaughtAnswerDraft, beginning
from memory.recall.embedding import Vectors
from memory.records.actions import Action

ENDINGS = "^({0})(,({0})){{0,7}}$".format("|".join(Ending))


@dataclass(frozen=True)
class Entry:
    event: Event
    sources: list[Item]
    wrote: list[Item]
    actions: list[Action]
    calls: list[Call]
    by_model: ModelWork | None
    took_ms: int | None
    repeats: bool
    correction: Correction | None


@dataclass(frozen=True)
class Told:
    about: Listed
    agent: str
    proof: str | None
    handovers: list[str]
    """The reason for each."""
    rating: Rating | None
    entries: list[Entry]
    other_actions: list[Action]
    """Those whose request is no longer among the messages."""
    runs: list[RunTrail]


@dataclass(frozen=True)
class Value:
    id: str
    value: str
    since: datetime
    until: datetime | None


@dataclass(frozen=True)
class FactTrail:
    write: Write
    history: list[Value]
    replies: list[Influenced]


@dataclass(frozen=True)
class Learnt:
    changed_draft: bool
    """The draft had another answer to one of the questions, and has given it up."""


class Teaching(Given):
    questions: list[str] = Field(min_length=1, max_length=20)
    answer: str
    conversation: Id | None = None
    reply: Id | None = None
    """The reply that it corrects, within the conversation."""


def add_to(api: APIRouter, console: Console) -> None:
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]
    store = console.store

    @api.get("/trail")
    async def browse(
        by: Supervisor,
        first: date | None = None,
        last: date | None = None,
        customer: Id | None = None,
        channel: Channel | None = None,
        ending: Annotated[str | None, Query(pattern=ENDINGS)] = None,
        trait: Trait | None = None,
        before: Id | None = None,
    ) -> list[Listed]:
        def read(memory: Memory) -> list[Listed]:
            scope = memory.customers.scope(by, CustomerId(customer)) if customer else None
            period = None if scope and not first else period_of(memory, by, first, last)
            endings = [Ending(one) for one in ending.split(",")] if ending else []
            return conversations(memory, by, Filters(period, scope, channel, endings, trait, before))

        return await looked_at(store, by, AccessKind.LIST, read, lambda found: (one.customer for one in found))

    @api.get("/trail/conversations/{conversation}")
    async def conversation_trail(by: Supervisor, conversation: Id) -> Told:
        def read(memory: Memory) -> Told:
            return _told(memory, memory.visits.get(by, ConversationId(conversation)))

        return await looked_at(store, by, AccessKind.CONVERSATION, read, lambda told: [told.about.customer])

    @api.get("/trail/conversations/{conversation}/source")
    async def source(by: Supervisor, conversation: Id, id: Annotated[str, Query(max_length=300)]) -> Source:
        def of(memory: Memory) -> Visit:
            return memory.visits.get(by, ConversationId(conversation))

        visit = await looked_at(store, by, AccessKind.CONVERSATION, of, lambda found: [customer_of(found.scope)])
        records = await console.application.desk.records(visit.scope) if id.startswith("record:") else []
        return await store.read(lambda memory: open_source(memory, records, by, of(memory), id))

    @api.get("/trail/facts/{fact}")
    async def fact_trail(by: Supervisor, fact: Id) -> FactTrail:
        def read(memory: Memory) -> FactTrail:
            write = memory.fact_reviews.get(by, fact)
            scope = memory.customers.scope(by, write.customer) if write.customer else None
            history = memory.facts.history(scope, write.field) if scope else []
            values = [Value(one.id, one.value, one.since, one.until) for one in reversed(history)]
            return FactTrail(write, values, memory.fact_reviews.influenced(by, fact))

        def whose(found: FactTrail) -> list[str | None]:
            return [found.write.customer, *(reply.owner for reply in found.replies)]

        return await looked_at(store, by, AccessKind.FACT, read, whose)

    @api.post("/trail/lessons")
    async def teach(by: Supervisor, teaching: Teaching) -> Learnt:
        answer_draft = TaughtAnswerDraft.of(teaching.questions, teaching.answer)
        await store.read(lambda memory: _check(memory, by, teaching, answer_draft))
        ready = await store.in_thread(lambda: {text: store.embedder.embed(text) for text in answer_draft.questions})
        return await store.write(lambda memory: _teach(memory, by, teaching, answer_draft, ready))


def _told(memory: Memory, visit: Visit) -> Told:
    events = [event for event in memory.log.events(visit) if event.kind is not Kind.AMENDED]
    ids, scope, remarks = [event.id for event in events], visit.scope, memory.annotations
    wrote = memory.fact_reviews.learnt_from(scope, ids)
    cited = {source for event in events for source in event.sources} | {f for facts in wrote.values() for f in facts}
    known = items(memory, scope, cited) | {marker: Item(marker, "fallback", marker) for marker in FALLBACKS}
    handovers = memory.queue.all_of(visit)
    known |= {one.id: Item(one.id, "handover", REASONS[one.reason], one.opened_at) for one in handovers}
    actions = memory.actions.in_conversation(scope, visit.conversation) if isinstance(scope, CustomerScope) else []
    calls, timings = memory.llm_calls.calls(ids), memory.llm_calls.timings(visit)
    repeats, corrections = remarks.repeats(visit.conversation), remarks.corrections(ids)
    by_model = model_work(memory, visit, events)
    entries = [
        Entry(
            event=event,
            sources=[known.get(source, Item(source, "gone", "")) for source in event.sources],
            wrote=[known[fact] for fact in wrote.get(event.id, []) if fact in known],
            actions=[action for action in actions if action.source == event.id],
            calls=calls.get(event.reply_to or "", []),
            by_model=by_model.get(event.id),
            took_ms=timings.get(event.id),
            repeats=event.id in repeats,
            correction=corrections.get(event.id),
        )
        for event in events
    ]
    return Told(
        about=described(memory, [visit.conversation])[0],
        agent=visit.agent,
        proof=visit.proof,
        handovers=[handover.reason for handover in handovers],
        rating=memory.ratings.of(visit),
        entries=entries,
        other_actions=[action for action in actions if action.source not in ids],
        runs=runs_in(memory, visit),
    )


def _teach(
    memory: Memory, by: StaffScope, teaching: Teaching, answer_draft: TaughtAnswerDraft, ready: dict[str, Vectors]
) -> Learnt:
    visit = memory.visits.get(by, ConversationId(teaching.conversation)) if teaching.conversation else None
    reply = memory.log.message(visit.scope, teaching.reply) if visit and teaching.reply else None
    if teaching.reply and (reply is None or reply.author is not Author.ASSISTANT):
        raise NotFound("That reply is no longer kept.")
    source = DEFAULT_SOURCE
    if visit:
        # It must land where the agent that gave the bad answer looks.
        sources = memory.agents.current(by).agent(visit.agent).knowledge
        if sources is not None and not sources:
            raise Refused("The agent of this conversation uses no knowledge. Give it a source first.")
        source = sources[0] if sources and source not in sources else source
    memory.draft_files.lock(by)
    (taught,) = memory.taught.teach(by, [answer_draft], author=by.name, source=source, ready=ready)
    if reply:
        memory.annotations.note_correction(by, reply, taught.id)
    named = f"the answer {beginning(taught.answer)}"
    memory.change_log.add(by, "knowledge", f"Taught {named}" + " to correct a reply" * bool(reply))
    if displaced := memory.draft_knowledge.give_way(by, taught, answer_draft):
        memory.change_log.add(by, "knowledge", f"Took out of the draft what would have undone {named}")
    return Learnt(displaced)


def _check(memory: Memory, by: StaffScope, teaching: Teaching, answer_draft: TaughtAnswerDraft) -> None:
    visit = memory.visits.get(by, ConversationId(teaching.conversation)) if teaching.conversation else None
    linked = visit.scope.linked if visit and isinstance(visit.scope, CustomerScope) else ()
    refuse_personal(memory, by, [answer_draft], [visit.conversation, *linked] if visit else ())
