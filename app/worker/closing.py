"""Ends idle conversations, and summarises or discards each one that has ended."""

import asyncio
from datetime import timedelta

from app.assistant import Assistant
from app.dialogue.llm.summaries import Summariser
from app.worker.handlers import Handler
from handover.store import Memory, Store
from memory.conversations.events import Channel
from memory.conversations.log import IDLE_WITH_A_PERSON
from memory.db.outbox import Job, JobKind
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Proof
from memory.kit.errors import Conflict
from memory.kit.ids import ConversationId
from memory.records.records import SystemOfRecord

MAIL_IDLE_WITH_A_PERSON = timedelta(days=14)


class ConversationCloser:
    def __init__(self, store: Store, assistant: Assistant, records: SystemOfRecord, summariser: Summariser) -> None:
        self._store = store
        self._assistant = assistant
        self._records = records
        self._summariser = summariser

    def handlers(self) -> list[Handler]:
        return [
            Handler(JobKind.CLOSE_CONVERSATION, self._close),
            Handler(JobKind.WRITE_NOTE, lambda job: asyncio.to_thread(self._write_note, job)),
        ]

    async def _close(self, job: Job) -> None:
        await self._assistant.settled(ConversationId(job.subject))
        await self._store.write(lambda memory: _close(memory, job))
        await self._summariser.queue(job)

    def _write_note(self, job: Job) -> None:
        with self._store.reading() as memory:
            scope = memory.visits.get(memory.tenants.with_id(job.tenant), ConversationId(job.subject)).scope
            summary = next((s for s in memory.summaries.of(scope) if s.conversation == job.subject), None)
        if summary and isinstance(scope, CustomerScope):
            self._records.write_note(scope, job.subject, "\n".join(line.text for line in summary.lines))


def end_idle(memory: Memory) -> None:
    for tenant, conversation, quiet_for in memory.log.idle():
        visit = memory.visits.get(memory.tenants.with_id(tenant), conversation)
        patience = MAIL_IDLE_WITH_A_PERSON if visit.channel is Channel.EMAIL else IDLE_WITH_A_PERSON
        if quiet_for > patience or memory.queue.current(visit) is None:
            memory.log.end(visit)
            # Whoever entered the code has left, and the ticket alone would show their chat to the next person.
            if visit.proof not in (None, Proof.SITE_TOKEN):
                memory.visits.revoke_ticket(visit)


def _close(memory: Memory, job: Job) -> None:
    visit = memory.visits.get(memory.tenants.with_id(job.tenant), ConversationId(job.subject))
    if memory.log.next_pending(visit):
        raise Conflict("A turn is still to be taken.")
    if not isinstance(visit.scope, CustomerScope):
        return
    if memory.queue.current(visit):
        memory.queue.touch(visit)
    # A conversation that was erased while it went on has only kept its numbering.
    kept = memory.customers.remembers(visit.scope) and not memory.log.is_blank(visit)
    if not kept or memory.visits.is_off_record(visit):
        # While a brief waits in the queue, its conversation stays. Finishing it there queues this job again.
        if (handover := memory.queue.of(visit)) and not handover.closed_at:
            return
        if later := memory.follow_ups.unsent_until(visit):
            memory.outbox.add(visit.scope, JobKind.CLOSE_CONVERSATION, visit.conversation, at=later)
            return
        if not (kept and memory.visits.is_kept(visit)):
            memory.erasure.discard(visit)
            return
        memory.erasure.discard_off_record(visit, visit.scope)
        visit = memory.visits.again(visit)
    # What a thread told after its last link was pressed is only a claim, and stays out.
    memory.summaries.write(visit if memory.mail_threads.of(visit) else memory.visits.join(visit))
    if (connector := memory.agents.current(visit.scope).connector) and connector.notes:
        memory.outbox.add(visit.scope, JobKind.WRITE_NOTE, visit.conversation)
