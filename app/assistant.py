"""The assistant as the channels see it."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from datetime import timedelta

import structlog

from app.bridges.voice.handover import QueueCallHandover
from app.dialogue.engine import Engine
from app.dialogue.spoken import playback
from app.dialogue.spoken.corrections import hear_or_revise
from app.dialogue.spoken.speculation import Speculation
from app.server.backlog import Backlog
from channels.port import Arrival, ConversationHandle, Unclaimed
from handover.store import Memory, Store
from memory.config.agents import DEFAULT_AGENT
from memory.conversations.events import Author, Channel, Event, Hearing
from memory.conversations.follow import follow
from memory.identity.addresses import parse_address
from memory.identity.scopes import CustomerScope, TenantScope
from memory.identity.site_tokens import CLOCK_SKEW_SECONDS, Bearer
from memory.identity.visits import Proof, Visit
from memory.kit.errors import NotFound, Refused, Unavailable
from memory.kit.ids import ConversationId, TenantId

log = structlog.get_logger()

# A browser that was offline when its conversation ended can still fetch the last words.
READABLE_AFTER_END = timedelta(hours=1)


@dataclass
class _Running:
    task: asyncio.Task[None]
    again: bool = False


class Assistant:
    def __init__(self, store: Store, engine: Engine, backlog: Backlog, *, recall: bool = True) -> None:
        """Without `recall` a conversation sees nothing of earlier ones, which is the baseline for measuring memory."""
        self._store = store
        self._engine = engine
        self._recall = recall
        self.backlog = backlog
        self.call_handover = QueueCallHandover(store, engine)
        self._running: dict[ConversationId, _Running] = {}

    async def open(self, arrival: Arrival) -> ConversationHandle:
        with self.backlog.counting():
            return await self._store.write(lambda memory: self._open(memory, arrival))

    async def resume(
        self, tenant: str, ticket: str, site_token: str | None, *, mine: bool = False
    ) -> ConversationHandle | None:
        def check(memory: Memory) -> tuple[ConversationHandle | None, Visit | None]:
            scope = memory.tenants.named(tenant)
            bearer = memory.site_tokens.check(scope, site_token) if site_token else None
            if (visit := _resumable(memory, scope, ticket)) is None:
                return None, None
            if isinstance(visit.scope, CustomerScope):
                if not (bearer.customer in visit.scope.linked if bearer else visit.proof is not Proof.SITE_TOKEN):
                    _leave(memory, visit)
                    return None, None
                # Going on with a chat is no sign that somebody who was erased wants a record again.
                if site_token and bearer and not bearer.erased:
                    memory.site_tokens.prove(scope, site_token)
                return _handle(memory, memory.visits.again(visit), bearer), None
            if not site_token or not bearer or bearer.stale:
                return _handle(memory, visit), None
            if visit.ended_at or not (mine or any(one.author is Author.CUSTOMER for one in memory.log.events(visit))):
                return None, None
            if not mine:
                raise Unclaimed("That chat began before you signed in. Say in the chat whether it is yours.")
            customer = memory.site_tokens.prove(scope, site_token)
            verified = memory.visits.verify(visit, customer, Proof.SITE_TOKEN) if customer else None
            return _handle(memory, verified or visit, bearer), verified

        handle, newly_verified = await self._store.write(check)
        if newly_verified:
            await self._store.in_thread(lambda: self._engine.welcome(newly_verified))
        return handle

    async def check_token(self, handle: ConversationHandle, site_token: str | None) -> float | None:
        def check(memory: Memory) -> float | None:
            visit = memory.visits.with_ticket(handle.ticket)
            if visit.proof is not Proof.SITE_TOKEN or not isinstance(visit.scope, CustomerScope):
                return None
            tenant = memory.tenants.with_id(visit.scope.tenant)
            bearer = memory.site_tokens.check(tenant, site_token) if site_token else None
            if bearer is None or bearer.customer not in visit.scope.linked:
                raise Refused("This chat now needs a sign-in that this page does not have. Reload the page.")
            return (bearer.expires_at - memory.now).total_seconds() + CLOCK_SKEW_SECONDS

        return await self._store.read(check)

    async def hear(self, handle: ConversationHandle, text: str, key: str, hearing: Hearing | None = None) -> Event:
        def append(memory: Memory) -> tuple[Visit, Event]:
            visit = memory.visits.with_ticket(handle.ticket)
            return visit, hear_or_revise(memory, visit, text, key, hearing or Hearing())

        with self.backlog.counting():
            visit, event = await self._store.write(append)
        self.wake(visit.scope.tenant, handle.conversation, urgent=visit.channel is Channel.PHONE)
        return event

    def speculating(
        self, handle: ConversationHandle, text: str, hearing: Hearing
    ) -> AbstractContextManager[Awaitable[str | None] | None]:
        """Work that may be wasted gets only spare capacity."""
        if self.backlog.size or len(self._running) > 1 or handle.conversation in self._running:
            return nullcontext()
        return self._engine.speculations.on(handle.conversation, Speculation(handle.ticket, text, hearing))

    def follow(self, handle: ConversationHandle, after: int = 0) -> AsyncGenerator[Event, None]:
        return follow(self._store, handle.conversation, lambda memory: memory.visits.with_ticket(handle.ticket), after)

    async def cut_short(self, handle: ConversationHandle, seq: int, heard: str) -> None:
        def cut(memory: Memory) -> None:
            visit = memory.visits.with_ticket(handle.ticket)
            playback.cut_short(memory, visit, self._engine.services.languages.of(memory, visit), seq, len(heard))

        await self._store.write(cut)

    async def never_played(self, handle: ConversationHandle, after: int) -> None:
        def cut(memory: Memory) -> None:
            with suppress(NotFound):
                visit = memory.visits.with_ticket(handle.ticket)
                playback.never_played(memory, visit, self._engine.services.languages.of(memory, visit), after)

        await self.settled(handle.conversation)
        await self._store.write(cut)

    async def end(self, handle: ConversationHandle) -> None:
        def close(memory: Memory) -> None:
            with suppress(NotFound):
                _leave(memory, memory.visits.with_ticket(handle.ticket))

        await self.settled(handle.conversation)
        await self._store.write(close)

    def wake(self, tenant: TenantId, conversation: ConversationId, *, urgent: bool = False) -> None:
        """Have the conversation's pending messages answered, one at a time. If `urgent`, they wait behind no others."""
        if running := self._running.get(conversation):
            running.again = True
        else:
            self._running[conversation] = _Running(
                asyncio.create_task(self._answer(tenant, conversation, urgent=urgent))
            )

    def in_hand(self) -> list[ConversationId]:
        return list(self._running)

    async def settled(self, conversation: ConversationId | None = None) -> None:
        """Wait until this process has no turn in hand, for one conversation or for any."""
        while tasks := [running.task for key, running in self._running.items() if conversation in (None, key)]:
            await asyncio.wait(tasks)

    async def _answer(self, tenant: TenantId, conversation: ConversationId, *, urgent: bool) -> None:
        running = self._running[conversation]
        try:
            running.again = True
            while running.again:
                running.again = False
                await self._engine.answer(tenant, conversation, nullcontext if urgent else self.backlog.in_line)
        except (NotFound, Unavailable):
            pass
        except Exception:
            # The message stays pending, and the worker wakes the conversation again.
            log.exception("turn_not_taken", conversation=conversation)
        finally:
            del self._running[conversation]

    def _open(self, memory: Memory, arrival: Arrival) -> ConversationHandle:
        tenant = memory.tenants.named(arrival.tenant)
        if arrival.key and (known := memory.visits.with_key(tenant, arrival.key)):
            return _handle(memory, known)
        customer = memory.site_tokens.prove(tenant, arrival.site_token) if arrival.site_token else None
        if (agent := arrival.agent or DEFAULT_AGENT) not in memory.agents.current(tenant).agents:
            raise NotFound("This company has no agent of that name.")
        claimed = None
        with suppress(Refused):
            claimed = parse_address(arrival.claimed or "", memory.tenants.describe(tenant).region)
        visit = memory.visits.start(
            tenant,
            arrival.channel,
            policy_version=memory.policies.version(tenant),
            claimed=claimed,
            key=arrival.key,
            confined=not self._recall,
            agent=agent,
            agents_version=memory.agents.version(tenant),
        )
        if customer:
            visit = memory.visits.verify(visit, customer, Proof.SITE_TOKEN)
        self._engine.greet(memory, visit)
        return _handle(
            memory, visit, memory.site_tokens.check(tenant, arrival.site_token) if arrival.site_token else None
        )


def _resumable(memory: Memory, tenant: TenantScope, ticket: str) -> Visit | None:
    try:
        visit = memory.visits.with_ticket(ticket)
    except NotFound:
        return None
    long_over = visit.ended_at and memory.now - visit.ended_at > READABLE_AFTER_END
    return (
        visit if visit.scope.tenant == tenant.tenant and not long_over and memory.visits.is_resumable(visit) else None
    )


def _leave(memory: Memory, visit: Visit) -> None:
    memory.log.end(visit)
    if visit.proof:
        memory.visits.revoke_ticket(visit)
    memory.queue.touch(visit)


def _handle(memory: Memory, visit: Visit, bearer: Bearer | None = None) -> ConversationHandle:
    left = (bearer.expires_at - memory.now).total_seconds() if bearer and visit.proof is Proof.SITE_TOKEN else None
    return ConversationHandle(
        visit.conversation, memory.visits.ticket(visit), memory.tenants.describe(visit.scope).name, left
    )
