"""Carries handovers to helpdesks and agents, and their answers back. No failure there leaves a customer waiting."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial

import structlog

from handover.brief.service import Briefs
from handover.helpdesks import outgoing
from handover.helpdesks.chatwoot import ChatwootClient
from handover.helpdesks.deliveries import LEASE
from handover.helpdesks.http_client import HttpClient
from handover.helpdesks.incoming import Bridge, take_news
from handover.helpdesks.port import Case, Change, Client, Ending, Failure, Incoming, Ticket, Update
from handover.helpdesks.settings import Chatwoot, Helpdesk, Webhook, Zendesk
from handover.helpdesks.webhook import GONE, WebhookClient
from handover.helpdesks.zendesk import ZendeskClient
from handover.queue.duplicates import waiting_already
from handover.queue.queue import Handover
from handover.store import Memory, Store
from memory.conversations.events import Author, Event, Kind
from memory.identity.scopes import TenantScope
from memory.identity.visits import Visit
from memory.kit.errors import NotFound
from memory.kit.ids import ConversationId, TenantId
from memory.privacy.tables import DeliveryRow

log = structlog.get_logger()

HOME_AFTER = timedelta(minutes=2)
AGENT_TRIES = 3
# Helpdesks are asked for news at a tenth of the time for which a conversation has been quiet, within these bounds.
ASK_EVERY = (timedelta(seconds=10), timedelta(minutes=10))
ASK_AGENT_EVERY = timedelta(seconds=1)


@dataclass
class _Round:
    """One worker's turn with one delivery."""

    id: str
    tenant: TenantScope
    conversation: ConversationId
    helpdesk: Helpdesk | None
    ticket: Ticket | None
    again: bool
    seen_seq: int = 0
    needs_brief: bool = False
    case: Case | None = None
    updates: list[tuple[int, Update]] = field(default_factory=list)
    last: Update | None = None
    """Sent after the others, and then nothing is left to do."""

    @property
    def unsent(self) -> list[str]:
        return [one.said.text for _, one in self.updates if one.said and one.said.author == Author.CUSTOMER]


class HelpdeskSync:
    def __init__(self, store: Store, briefs: Briefs, voice: Bridge) -> None:
        self._store = store
        self._briefs = briefs
        self._voice = voice
        self._tokens: dict[str, str] = {}

    async def sweep(self) -> None:
        """Do what is due. Any number of workers may do this at once."""
        unstarted, due = await self._store.read(lambda memory: (memory.deliveries.unstarted(), memory.deliveries.due()))
        for tenant, conversation in unstarted:
            with suppress(NotFound):
                await self._store.write(partial(self._start, tenant=tenant, conversation=conversation))
        for delivery in await self._store.read(lambda memory: memory.deliveries.due()) if unstarted else due:
            if round := await self._store.write(partial(self._begin, delivery=delivery)):
                await self._run(round)

    async def check(self, helpdesk: Helpdesk) -> str:
        async with self._client(helpdesk) as client:
            return await client.check()

    def _start(self, memory: Memory, tenant: TenantId, conversation: ConversationId) -> None:
        visit, queue = memory.visits.get(memory.tenants.with_id(tenant), conversation), memory.queue
        if (handover := queue.current(visit)) is None or (name := handover.outside) is None:
            return
        deliveries, helpdesk = memory.deliveries, memory.helpdesks.find(visit.scope, name)
        earlier = deliveries.earlier(visit, name)
        if any(row.live and row.handover_id == handover.id for row in earlier):
            return
        if helpdesk and helpdesk.is_agent:
            # One try for each conversation, or the assistant and the agent could pass a customer to and fro.
            if earlier:
                queue.bring_home(visit)
                return
            queue.take_outside(visit, self._voice.line(memory, visit, "agent_name", name=helpdesk.label))
        elif helpdesk:
            for other in waiting_already(memory, visit, handover):
                if (old := queue.current(other)) and deliveries.pass_on(old, visit, handover):
                    queue.merge(visit, other)
                    return
        deliveries.start(visit, handover, name, f'{helpdesk.endpoint.product} ("{name}")' if helpdesk else name)

    def _begin(self, memory: Memory, delivery: str) -> _Round | None:
        if not (deliveries := memory.deliveries).lease(delivery):
            return None
        row = deliveries.row(delivery)
        tenant = memory.tenants.with_id(row.tenant)
        ticket = Ticket(row.id, row.reference, row.cursor) if row.reference else None
        helpdesk = memory.helpdesks.find(tenant, row.helpdesk)
        return _Round(row.id, tenant, ConversationId(row.subject), helpdesk, ticket, row.unsure)

    async def _run(self, round: _Round) -> None:
        try:
            try:
                async with asyncio.timeout(LEASE.total_seconds() - 5):
                    await self._exchange(round)
            except TimeoutError:
                raise Failure("It did not answer in time.") from None
            except NotFound:
                await self._store.write(partial(_drop, round=round))
        except Failure as failure:
            log.warning("delivery_failed", delivery=round.id, cause=str(failure))
            await self._store.write(partial(_fail, round=round, failure=failure))
        except Exception:
            log.exception("delivery_broke", delivery=round.id)
            await self._store.write(partial(_fail, round=round, failure=Failure("Tellonce met an error. See its log.")))
        else:
            await self._store.write(partial(_rest, round=round))
        self._voice.wake(round.tenant.tenant, round.conversation)

    async def _exchange(self, round: _Round) -> None:
        if (helpdesk := round.helpdesk) is None:
            raise Failure("No helpdesk of that name is set up.", lasting=True)
        if helpdesk.switched_off:
            raise Failure("The endpoint said that it is gone. Save its set-up to switch it on again.", lasting=True)
        await self._plan(round, helpdesk)
        async with self._client(helpdesk) as client:
            if round.case:
                await self._store.write(partial(_mark_unsure, round=round))
                news = await self._take(round, helpdesk, await client.open(round.case, again=round.again))
            elif round.ticket and not (round.last and round.last.change is Change.ERASED):
                news = await self._take(round, helpdesk, await client.news(round.ticket))
            else:
                news = None
            while round.ticket and round.updates and not (news and (news.busy or news.ending)):
                seq, update = round.updates.pop(0)
                await self._store.write(partial(_mark_unsure, round=round))
                news = await client.update(round.ticket, update, again=round.again)
                news = await self._take(round, helpdesk, news, seq)
            if round.last:
                if round.ticket and not (news and news.ending):
                    await self._store.write(partial(_mark_unsure, round=round))
                    await client.update(round.ticket, round.last, again=round.again)
                await self._store.write(partial(_drop, round=round))

    async def _plan(self, round: _Round, helpdesk: Helpdesk) -> None:
        def plan(memory: Memory) -> None:
            row = memory.deliveries.row(round.id)
            if row.erased:
                round.last = Update(f"{row.id}-erased", Change.ERASED)
                return
            visit = memory.visits.get(round.tenant, round.conversation)
            handover, events = memory.queue.get(round.tenant, row.handover_id), outgoing.events_of(memory, visit)
            round.seen_seq, later = handover.last_seq, [event for event in events if event.seq > row.sent_seq]
            if helpdesk.is_agent and (handover.closed_at or handover.outside != helpdesk.name):
                round.last = Update(f"{row.id}-closed", Change.CLOSED)
            elif row.live:
                round.needs_brief = not round.ticket or any(event.kind is Kind.VERIFIED for event in later)
                summary = outgoing.summary_of(memory, visit, brief) if brief else None
                if brief and not round.ticket:
                    opening = [event for event in events if event.seq <= row.opening_seq]
                    round.case = outgoing.case_of(memory, visit, handover, row.id, brief, opening)
                # Its people cannot be asked before their reply is redacted, so a private note tells them after.
                has_notes = isinstance(helpdesk.endpoint, Chatwoot | Zendesk)
                round.updates = [
                    *outgoing.updates_in(
                        later, handover, row.id, summary, brought_home=row.brought_home, tell_removals=has_notes
                    )
                ]
                round.last = Update(f"{row.id}-closed", Change.CLOSED) if handover.closed_at else None

        brief = None
        await self._store.read(plan)
        said = round.unsent
        if helpdesk.is_agent and said and await self._voice.wants_person(round.tenant.tenant, round.conversation, said):
            await self._store.write(lambda m: m.queue.bring_home(m.visits.get(round.tenant, round.conversation)))
            round.updates, round.last = [], Update(f"{round.id}-closed", Change.CLOSED)
        elif round.needs_brief:
            brief = await self._briefs.read(round.tenant, round.conversation)
            await self._store.read(plan)

    async def _take(self, round: _Round, helpdesk: Helpdesk, news: Incoming, sent_seq: int = 0) -> Incoming:
        # What the customer has said meanwhile is passed on, and reopens it there.
        if news.ending in (Ending.DONE, Ending.RESOLVED) and round.unsent:
            news = replace(news, ending=None)

        def take(memory: Memory) -> None:
            row = _locked(memory, round)[0]
            if sent_seq or not row.reference:
                row.unsure = False
            row.reference, row.cursor = news.ticket.reference, news.ticket.cursor
            row.sent_seq = max(row.sent_seq, sent_seq)
            if not row.erased:
                take_news(memory, self._voice, helpdesk, row, news)

        if sent_seq or news != (round.ticket and Incoming(round.ticket, busy=news.busy)):
            await self._store.write(take)
        round.ticket = news.ticket
        return news

    @asynccontextmanager
    async def _client(self, helpdesk: Helpdesk) -> AsyncIterator[Client]:
        endpoint, credentials = helpdesk.endpoint, helpdesk.credentials
        async with self._store.outbound.async_client(timeout=endpoint.timeout_seconds) as http:
            requests = HttpClient(http, self._store.clock.now())
            if isinstance(endpoint, Chatwoot):
                yield ChatwootClient(requests, endpoint, credentials.token)
            elif isinstance(endpoint, Zendesk):
                yield ZendeskClient(requests, endpoint, credentials.token, self._tokens)
            elif isinstance(endpoint, Webhook):
                yield WebhookClient(requests, endpoint, credentials.signing_secret)
            else:
                # The SDK takes a second to import, and most companies have no other agent.
                from handover.helpdesks.a2a import AgentClient

                yield AgentClient(requests, endpoint, credentials.token)


def _locked(memory: Memory, round: _Round) -> tuple[DeliveryRow, Visit | None, Handover | None]:
    """Return the delivery under its conversation's lock, and its handover if that is still open."""
    visit = None
    with suppress(NotFound):
        visit = memory.visits.get(round.tenant, round.conversation)
    row, current = memory.deliveries.row(round.id), memory.queue.current(visit) if visit else None
    return row, visit, current if current and current.id == row.handover_id else None


def _mark_unsure(memory: Memory, round: _Round) -> None:
    row = _locked(memory, round)[0]
    if row.erased and not (round.last and round.last.change is Change.ERASED):
        raise Failure("The customer was erased while it was being sent.")
    row.unsure = row.tried = True


def _drop(memory: Memory, round: _Round) -> None:
    row, visit, handover = _locked(memory, round)
    row.live = row.unsure = False
    if row.erased and visit and handover:
        memory.queue.bring_home(visit)


def _rest(memory: Memory, round: _Round) -> None:
    row, visit, handover = _locked(memory, round)
    row.seen_seq, pause = max(row.seen_seq, round.seen_seq), None
    if visit and handover and round.helpdesk and row.live:
        queue, events = memory.queue, memory.log.events(visit, row.opening_seq)
        if row.brought_home:
            queue.send_outside(visit, row.helpdesk)
        row.brought_home = False
        waited = _waited(memory, row, events, for_each=round.helpdesk.is_agent)
        if (
            waited
            and handover.outside == row.helpdesk
            and waited >= timedelta(minutes=round.helpdesk.endpoint.answer_minutes)
        ):
            queue.bring_home(visit)
        quiet = memory.now - (events[-1].at if events else row.at)
        asking = round.helpdesk.is_agent and waited is not None
        pause = ASK_AGENT_EVERY if asking else min(max(quiet / 10, ASK_EVERY[0]), ASK_EVERY[1])
    memory.deliveries.rest(row, pause or ASK_EVERY[0])


def _waited(memory: Memory, row: DeliveryRow, events: list[Event], *, for_each: bool) -> timedelta | None:
    """Return for how long an answer has been owed. An agent owes one for each message, and a helpdesk a first."""
    since: datetime | None = row.at
    for event in (event for event in events if event.kind is Kind.MESSAGE):
        if event.author is Author.REP:
            since = None
        elif event.author is Author.CUSTOMER and for_each:
            since = since or event.at
    return memory.now - since if since else None


def _fail(memory: Memory, round: _Round, failure: Failure) -> None:
    row, visit, handover = _locked(memory, round)
    is_agent = round.helpdesk is not None and round.helpdesk.is_agent
    for_good = failure.lasting or (is_agent and row.attempts + 1 >= AGENT_TRIES)
    memory.deliveries.fail(row, failure, for_good=for_good)
    if failure.status == GONE and round.helpdesk and isinstance(round.helpdesk.endpoint, Webhook):
        memory.helpdesks.switch_off(round.tenant, row.helpdesk)
    # A long Retry-After would put the next look past the customer's patience.
    overdue = row.due_at is None or row.due_at - (row.failing_since or memory.now) > HOME_AFTER
    if overdue and visit and handover and handover.outside == row.helpdesk:
        memory.queue.bring_home(visit)
        row.brought_home = True
    if is_agent and overdue:
        row.live, row.due_at = False, None
