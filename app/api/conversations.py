"""What another agent and a customer said to each other, and recall over all that is known."""

from datetime import datetime
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import Field, StringConstraints

from app.api.access import Caller, Gate
from app.api.schemas import ExternalId, Given, Name, Shown
from app.assistant import Assistant
from handover.store import Memory
from memory.access.api_keys import Permission
from memory.access.idempotency import Made
from memory.conversations.events import MAX_MESSAGE_CHARS, Channel
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Proof, Visit
from memory.kit.errors import Conflict
from memory.kit.ids import ConversationId
from memory.recall.index import ItemKind
from memory.recall.search import DEFAULT_BUDGET

MAX_EVENTS_AT_ONCE = 100
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_MESSAGE_CHARS)]


class NewEvent(Given):
    id: Name = Field(description="Yours, and unique within the conversation. An event sent twice is kept once.")
    author: Literal["customer", "agent"]
    text: Words


class NewEvents(Given):
    conversation: Name = Field(description="Your own id for the conversation.")
    events: list[NewEvent] = Field([], max_length=MAX_EVENTS_AT_ONCE)
    end: bool = Field(False, description="Ends the conversation after these events, so that it is summarised.")


class Logged(Shown):
    id: str
    source: str = Field(description="The id by which facts, issues and recalled items name this event.")
    conversation: str


class Query(Given):
    query: Words
    budget: int = Field(DEFAULT_BUDGET, ge=1, le=100_000, description="Tokens of text, at four characters each.")
    limit: int = Field(10, ge=1, le=100)
    kinds: list[ItemKind] = Field(list(ItemKind), min_length=1, max_length=len(ItemKind))


class Recalled(Shown):
    kind: ItemKind
    text: str
    speaker: str = Field(description="Empty for the customer.")
    at: datetime
    source: str
    conversation: str | None
    score: float


class SummaryLine(Shown):
    text: str
    source: str | None


class Summary(Shown):
    conversation: str
    channel: Channel
    at: datetime
    lines: list[SummaryLine]


def add_to(api: APIRouter, gate: Gate, assistant: Assistant) -> None:
    # Events carry their own ids, so their route takes no Idempotency-Key.
    reader, writer = gate.reader(Permission.READ), gate.reader(Permission.WRITE)

    later = {"model": list[Logged], "description": "Logged, and to be learnt from once a fault has passed."}

    @api.post("/customers/{customer}/events", responses={202: later})
    async def add_events(
        customer: ExternalId, batch: NewEvents, response: Response, caller: Caller = writer
    ) -> list[Logged]:
        """Log what was said, all or nothing. The answer comes once facts, issues and promises are learnt from it."""
        logged = await caller.store.write(lambda memory: _log(memory, caller, customer, batch))
        for conversation in {ConversationId(event.conversation) for event in logged}:
            assistant.wake(caller.tenant.tenant, conversation)
            await assistant.settled(conversation)
        if await caller.store.read(
            lambda memory: memory.log.any_pending(caller.tenant, [one.source for one in logged])
        ):
            response.status_code = 202
        return logged

    @api.post("/customers/{customer}/recall", response_model=list[Recalled])
    async def recall(customer: ExternalId, asked: Query, caller: Caller = reader) -> object:
        """The best first, and nothing when nothing is about the query."""
        return await caller.recall(
            customer,
            lambda memory, scope: memory.recall.search(
                scope, asked.query, limit=asked.limit, budget=asked.budget, kinds=asked.kinds
            ),
        )

    @api.get("/customers/{customer}/summaries", response_model=list[Summary])
    async def list_summaries(customer: ExternalId, caller: Caller = reader) -> object:
        """One for each conversation that has ended and came to something, the latest first."""
        return await caller.recall(customer, lambda memory, scope: memory.summaries.of(scope))


def end_conversations(memory: Memory, scope: CustomerScope) -> None:
    tenant = memory.tenants.with_id(scope.tenant)
    for visit in (memory.visits.get(tenant, conversation) for conversation in memory.visits.of_customer(scope)):
        if not visit.ended_at:
            memory.log.end(visit)
            memory.queue.touch(visit)


def _log(memory: Memory, caller: Caller, customer: str, batch: NewEvents) -> list[Logged]:
    scope = caller.remembered(memory, customer)
    if not memory.customers.describe(scope).active:
        raise Conflict("This customer is deactivated. Reactivate them first.")
    # The caller's ids could say something of the person, so only digests of them are stored.
    thread = memory.secret.derive("api conversation", scope.customer, batch.conversation)
    visit, free_key = _going_on(memory, caller, thread)

    def append(event: NewEvent, key: str) -> Made:
        nonlocal visit
        visit = visit or _start(memory, caller, scope, free_key)
        if event.author == "customer":
            return Made(memory.log.hear(visit, event.text, key).id, visit.conversation)
        return Made(memory.log.hear_rep(visit, caller.key.name, event.text, key).id, visit.conversation)

    logged = []
    for event in batch.events:
        key = memory.secret.derive("api event", thread, event.id)
        made = memory.idempotency.once(scope, key, f"{event.author} {event.text}", partial(append, event, key))
        logged.append(Logged(id=event.id, source=made.id, conversation=made.detail))
    if visit and batch.end:
        memory.log.end(visit)
    return logged


def _going_on(memory: Memory, caller: Caller, thread: str) -> tuple[Visit | None, str]:
    """Ours ends when it goes idle, which the caller cannot know, so their conversation may go on in another."""
    part = 0
    while (visit := memory.visits.with_key(caller.tenant, f"{thread}.{part}")) and visit.ended_at:
        part += 1
    return visit, f"{thread}.{part}"


def _start(memory: Memory, caller: Caller, scope: CustomerScope, key: str) -> Visit:
    visit = memory.visits.start(
        caller.tenant,
        Channel.API,
        policy_version=memory.policies.version(scope),
        agents_version=memory.agents.version(scope),
        key=key,
    )
    memory.visits.hold(visit, caller.key.id)
    return memory.visits.verify(visit, scope, Proof.VOUCHED, caller.key.name)
