"""What a rep can see and do in a conversation."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import aclosing
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import TypeVar

from handover.brief.lines import Brief
from handover.brief.service import Briefs
from handover.brief.sources import Source
from handover.desk import shift, tasks
from handover.desk.customers import customer_of, open_to_staff
from handover.desk.live_queries import changing
from handover.desk.notes import notes_topic
from handover.desk.outreach import NoticesPromises
from handover.desk.removals import Secrets, ask_about
from handover.desk.row_previews import SharedWords
from handover.desk.typing_and_receipts import SAID, reading_topic, typing_topic
from handover.desk.wrap_up import WrapUp, remember
from handover.follow_ups.incidents import Explains
from handover.queue.queue import Outcome, queue_topic
from handover.routing.reps import Presence
from handover.store import Memory, Store
from memory.audit.access_log import AccessKind
from memory.conversations.events import Author, Channel, Event, Kind
from memory.conversations.follow import follow
from memory.identity.scopes import CustomerScope, Role, Scope, StaffScope
from memory.identity.visits import Visit
from memory.kit.errors import Conflict
from memory.kit.ids import ConversationId, CustomerId, TenantId
from memory.records.records import Record, SystemOfRecord

HEARTBEAT_SECONDS = 15

Result = TypeVar("Result")
Listener = Callable[[TenantId, ConversationId], object]
"""Told that a conversation has a new message to learn from."""


class Desk:
    def __init__(
        self,
        store: Store,
        records: SystemOfRecord,
        listener: Listener,
        explains: Explains,
        promises_in: NoticesPromises,
    ) -> None:
        self.promises_in = promises_in
        self.explains = explains
        self.store = store
        self._briefs = Briefs(store, records)
        self._records = records
        self._listener = listener
        self._row_words = SharedWords()

    async def read(
        self, staff: StaffScope, conversation: ConversationId, work: Callable[[Memory, Visit], Result]
    ) -> Result:
        return await self.store.read(lambda memory: work(memory, open_to_staff(memory, staff, conversation)))

    async def change(
        self, staff: StaffScope, conversation: ConversationId, work: Callable[[Memory, Visit], Result]
    ) -> Result:
        """Do the work under the conversation's lock."""
        return await self.store.write(lambda memory: work(memory, open_to_staff(memory, staff, conversation)))

    async def looked(self, staff: StaffScope, at: AccessKind, customers: Iterable[str | None]) -> None:
        if known := {customer for customer in customers if customer}:
            await self.store.write(lambda memory: memory.access_log.note(staff, at, known))

    async def open(
        self, staff: StaffScope, conversation: ConversationId, at: AccessKind = AccessKind.CONVERSATION
    ) -> None:
        """Check that they may read it, and log that they do."""
        await self.looked(staff, at, [await self.read(staff, conversation, lambda _, visit: customer_of(visit.scope))])

    async def keep_present(self, staff: StaffScope) -> None:
        """Run for as long as their desk is open."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self.store.write(lambda memory: memory.reps.heartbeat(staff))

    async def leave(self, staff: StaffScope) -> None:
        """Their conversations go back to the queue, unless they stay on call."""

        def write(memory: Memory) -> None:
            if memory.reps.get(staff, staff.staff).presence is not Presence.ON_CALL:
                memory.reps.set_presence(staff, Presence.OFFLINE)

        await self.store.write(write)

    async def records(self, scope: Scope) -> list[Record]:
        return await asyncio.to_thread(self._records.of, scope) if isinstance(scope, CustomerScope) else []

    async def queue(self, staff: StaffScope) -> list[shift.Entry]:
        return await self.store.read(shift.Entries(staff).unfinished)

    async def watch_queue(self, staff: StaffScope) -> AsyncGenerator[list[shift.Entry], None]:
        """Yield the queue now, and again whenever it differs."""
        shown: set[CustomerId | None] = set()
        topics = (queue_topic(staff), reading_topic(staff))
        async with aclosing(
            changing(self.store, shift.Entries(staff, self._row_words).unfinished, *topics, every=10, rest=_by_size)
        ) as queues:
            async for queue in queues:
                await self.looked(staff, AccessKind.LIST, (customers := {entry.customer for entry in queue}) - shown)
                shown = customers
                yield queue

    def watch_desk(self, staff: StaffScope) -> AsyncGenerator[shift.DeskSnapshot, None]:
        return changing(self.store, partial(shift.snapshot, by=staff), queue_topic(staff), every=10, rest=lambda _: 0.3)

    async def watch_state(self, staff: StaffScope, conversation: ConversationId) -> AsyncGenerator[shift.State, None]:
        read, shown = partial(shift.state, by=staff, conversation=conversation), None
        async with aclosing(changing(self.store, read, conversation, notes_topic(conversation), every=10)) as states:
            async for state in states:
                # A visitor may turn out to be a customer while the rep looks on.
                if state.entry.customer != shown:
                    await self.looked(staff, AccessKind.CONVERSATION, [shown := state.entry.customer])
                yield state

    def watch_typing(self, conversation: ConversationId) -> AsyncGenerator[bool, None]:
        return changing(self.store, lambda m: m.typing.holds(conversation, Author.CUSTOMER), typing_topic(conversation))

    def follow(self, staff: StaffScope, conversation: ConversationId, after: int = 0) -> AsyncGenerator[Event, None]:
        """Yield the transcript as it grows. Unlike the customer's, it goes on after the end, with late replies."""

        def going_on(memory: Memory) -> Visit:
            return replace(open_to_staff(memory, staff, conversation), ended_at=None)

        return follow(self.store, conversation, going_on, after)

    async def brief(self, staff: StaffScope, conversation: ConversationId) -> Brief:
        return await self._briefs.read(staff, conversation)

    def watch_brief(self, staff: StaffScope, conversation: ConversationId) -> AsyncGenerator[Brief, None]:
        return self._briefs.watch(staff, conversation)

    async def source(self, staff: StaffScope, conversation: ConversationId, source: str) -> Source:
        return await self._briefs.source(staff, conversation, source)

    async def claim(self, staff: StaffScope, conversation: ConversationId) -> None:
        """Raise Conflict if a colleague has it."""
        await self.change(staff, conversation, lambda memory, visit: memory.queue.claim(staff, visit))

    async def say(
        self, staff: StaffScope, conversation: ConversationId, text: str, key: str, secrets: Secrets = Secrets.REMOVE
    ) -> Event:
        def write(memory: Memory, visit: Visit) -> Event:
            memory.queue.take_back(staff, visit)
            memory.queue.require_held(staff, visit)
            if secrets is Secrets.ASK and (preview := memory.log.preview_rep(visit, text, key)):
                written, redacted, kept = preview
                ask_about(written, redacted=redacted, kept=kept)
            event = memory.queue.say(staff, visit, text, key, as_written=secrets is Secrets.KEEP)
            memory.typing.set(visit, Author.REP, on=False)
            memory.queue.touch(visit)
            return event

        event = await self.change(staff, conversation, write)
        self._listener(staff.tenant, conversation)
        return event

    async def hand_back(
        self, staff: StaffScope, conversation: ConversationId, *, seen: int | None = None, answer: bool = False
    ) -> None:
        """With `answer`, the assistant takes up what the customer wrote to the rep and got no reply to."""

        def write(memory: Memory, visit: Visit) -> None:
            _require_seen(memory, visit, seen)
            waiting = _unanswered(memory.log.events(visit)) if answer else []
            memory.queue.hand_back(staff, visit, tell=not waiting)
            memory.log.reopen_turns(visit, waiting)

        await self.change(staff, conversation, write)
        self._listener(staff.tenant, conversation)

    async def snooze(
        self, staff: StaffScope, conversation: ConversationId, length: timedelta, *, seen: int | None = None
    ) -> None:
        def write(memory: Memory, visit: Visit) -> None:
            _require_seen(memory, visit, seen)
            memory.snoozes.snooze(staff, visit, memory.now + length)

        await self.change(staff, conversation, write)

    async def finish(
        self,
        staff: StaffScope,
        conversation: ConversationId,
        outcome: Outcome = Outcome.UNRESOLVED,
        wrap_up: WrapUp | None = None,
        *,
        ask_rating: bool = False,
        seen: int | None = None,
        to_do: str = "",
        due: date | None = None,
    ) -> None:
        """End the conversation, and take it off the queue. `seen` is the last event that the rep had before them."""

        def write(memory: Memory, visit: Visit) -> None:
            _require_seen(memory, visit, seen)
            if staff.role is Role.REP:
                memory.queue.require_held(staff, visit)
            if wrap_up:
                remember(memory, staff, visit, wrap_up)
            # With memory off, the conversation is dropped before an answer could come.
            forgotten = isinstance(visit.scope, CustomerScope) and visit.scope.confined_to
            if ask_rating and visit.channel is Channel.CHAT and not visit.ended_at and not forgotten:
                memory.ratings.ask(staff, visit)
            if outcome is Outcome.FOLLOW_UP:
                memory.desk_tasks.follow_up(staff, visit, to_do, due)
            memory.queue.resolve(staff, visit, outcome)

        await self.change(staff, conversation, write)

    async def matters(self, staff: StaffScope) -> list[tasks.StaffTask]:
        found = await self.store.read(partial(tasks.matters, by=staff))
        await self.looked(staff, AccessKind.LIST, [matter.customer for matter in found])
        return found

    async def settle(
        self, staff: StaffScope, matter: str, *, accept: bool, done: bool = False, attempts: int = 0
    ) -> None:
        await self.store.write(
            lambda memory: tasks.settle(
                memory, staff, matter, accept=accept, name=staff.name, done=done, attempts=attempts
            )
        )


def _require_seen(memory: Memory, visit: Visit, seen: int | None) -> None:
    if seen is not None and any(event.author is Author.CUSTOMER for event in memory.log.events(visit, seen)):
        raise Conflict("They have just written again. Read that first.")


def _unanswered(events: list[Event]) -> list[Event]:
    """What they wrote after a rep last did, and after the last message that the assistant replied to."""
    replied_to = {event.reply_to for event in events if event.author is Author.ASSISTANT}
    answered = {e.seq for e in events if e.id in replied_to or (e.author is Author.REP and e.kind in SAID)}
    last = max(answered, default=0)
    since = (event for event in events if event.seq > last)
    return [event for event in since if event.author is Author.CUSTOMER and event.kind is Kind.MESSAGE and event.text]


def _by_size(queue: list[shift.Entry]) -> float:
    """Every open desk reads the whole queue on each change, so a long one is read less eagerly."""
    return min(2, len(queue) / 50)
