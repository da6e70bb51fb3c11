"""What a rep can see and do."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from handover import attention
from handover.brief import Brief, BriefWriter
from handover.queue import Handover, Queue, Reason, queue_topic
from handover.sources import Source, open_source
from memory.conversations.events import Channel, Event
from memory.conversations.follow import follow
from memory.db.outbox import JobKind
from memory.errors import NotFound
from memory.identity.scopes import CustomerScope, StaffScope
from memory.identity.visits import Visit
from memory.ids import ConversationId, TenantId
from memory.records.records import SystemOfRecord
from memory.store import Memory, Store

Listener = Callable[[TenantId, ConversationId], object]
"""Told that a conversation has a new message to learn from."""


@dataclass(frozen=True)
class Waiting:
    conversation: ConversationId
    name: str | None
    verified: bool
    channel: Channel
    need: str
    reason: Reason
    since: datetime
    held_by: str | None
    mine: bool
    ended: bool
    """The customer has left, and the brief stays until a rep finishes it."""


class Desk:
    def __init__(self, store: Store, records: SystemOfRecord, listener: Listener) -> None:
        self._store = store
        self._records = records
        self._listener = listener

    async def sign_in(self, email: str, password: str) -> str:
        """Return a session token, or raise NotSignedIn."""
        return await self.start_session(await self._store.read(lambda m: m.staff.check_password(email, password)))

    async def start_session(self, staff: StaffScope) -> str:
        return await self._store.write(lambda memory: memory.staff.start_session(staff))

    async def staff(self, token: str) -> StaffScope:
        return await self._store.read(lambda memory: memory.staff.in_session(token))

    async def sign_out(self, token: str) -> None:
        await self._store.write(lambda memory: memory.staff.end_session(token))

    async def company(self, staff: StaffScope) -> str:
        return await self._store.read(lambda memory: memory.tenants.describe(staff).name)

    async def queue(self, staff: StaffScope) -> list[Waiting]:
        return await self._store.read(lambda m: [_waiting(m, staff, h) for h in Queue(m).unfinished(staff)])

    async def watch_queue(self, staff: StaffScope) -> AsyncGenerator[list[Waiting], None]:
        """Yield the queue now, and again whenever it differs."""
        last = None
        async with aclosing(self._store.changes.watch(queue_topic(staff))) as changes:
            async for _ in changes:
                if (queue := await self.queue(staff)) != last:
                    yield (last := queue)

    async def brief(self, staff: StaffScope, conversation: ConversationId) -> Brief:
        return await self._store.read(
            lambda m: BriefWriter(m, *_handed_over(m, staff, conversation)).write(self._records)
        )

    async def source(self, staff: StaffScope, conversation: ConversationId, source: str) -> Source:
        def read(memory: Memory) -> Source:
            return open_source(memory, self._records, staff, _handed_over(memory, staff, conversation)[0], source)

        return await self._store.read(read)

    def follow(self, staff: StaffScope, conversation: ConversationId, after: int = 0) -> AsyncGenerator[Event, None]:
        """Yield the transcript as it grows, up to and including ENDED."""
        return follow(self._store, conversation, lambda memory: _handed_over(memory, staff, conversation)[0], after)

    async def watch_brief(self, staff: StaffScope, conversation: ConversationId) -> AsyncGenerator[Brief, None]:
        """Yield the brief now, and again whenever it differs."""
        last = None
        async with aclosing(self._store.changes.watch(conversation)) as changes:
            async for _ in changes:
                if (brief := await self.brief(staff, conversation)) != last:
                    yield (last := brief)

    async def claim(self, staff: StaffScope, conversation: ConversationId) -> None:
        """Raise Conflict if a colleague has it."""
        await self._store.write(lambda memory: Queue(memory).claim(staff, memory.visits.get(staff, conversation)))

    async def say(self, staff: StaffScope, conversation: ConversationId, text: str, key: str) -> Event:
        def write(memory: Memory) -> Event:
            visit = memory.visits.get(staff, conversation)
            Queue(memory).require_held(staff, visit)
            return memory.log.hear_rep(visit, staff, text, key)

        event = await self._store.write(write)
        self._listener(staff.tenant, conversation)
        return event

    async def finish(self, staff: StaffScope, conversation: ConversationId) -> None:
        """End the conversation, and take it off the queue."""

        def write(memory: Memory) -> None:
            visit = memory.visits.get(staff, conversation)
            Queue(memory).finish(staff, visit)
            if visit.ended_at:
                memory.outbox.add(staff, JobKind.CLOSE_CONVERSATION, conversation)
            memory.log.end(visit)

        await self._store.write(write)

    async def matters(self, staff: StaffScope) -> list[attention.Matter]:
        return await self._store.read(partial(attention.matters, by=staff))

    async def settle(self, staff: StaffScope, matter: str, *, accept: bool) -> None:
        await self._store.write(lambda memory: attention.settle(memory, staff, matter, accept=accept, name=staff.name))


def _handed_over(memory: Memory, staff: StaffScope, conversation: ConversationId) -> tuple[Visit, Handover]:
    visit = memory.visits.get(staff, conversation)
    if (handover := Queue(memory).of(visit)) is None:
        raise NotFound("This conversation was not handed over.")
    return visit, handover


def _waiting(memory: Memory, staff: StaffScope, handover: Handover) -> Waiting:
    visit = memory.visits.get(staff, handover.conversation)
    writer = BriefWriter(memory, visit, handover)
    return Waiting(
        conversation=visit.conversation,
        name=writer.name,
        verified=isinstance(visit.scope, CustomerScope),
        channel=visit.channel,
        need=writer.need,
        reason=handover.reason,
        since=handover.opened_at,
        held_by=handover.staff_name,
        mine=handover.staff == staff.staff,
        ended=visit.ended_at is not None,
    )
