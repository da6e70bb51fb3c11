"""Work that no request waits for: the outbox, embedding, idle conversations and retention."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from datetime import timedelta

import structlog

from app.assistant import Assistant
from app.dialogue.llm.summaries import Summariser
from app.dialogue.replies.languages import Languages
from app.notifications.notifier import Notifier
from app.notifications.senders import MessageSender
from app.worker.actions import ActionExecutor
from app.worker.job_runner import JobRunner
from app.worker.turn_leases import RENEW_SECONDS, TurnLeases
from handover.analytics.daily_counts import update_daily_counts
from handover.store import Memory, Store
from memory.conversations.events import Channel
from memory.conversations.log import IDLE_WITH_A_PERSON
from memory.db.backups.expiry import expire_backups
from memory.db.outbox import Job, JobKind
from memory.db.rate_limits import SharedCounts
from memory.identity.addresses import Address
from memory.identity.scopes import CustomerScope
from memory.identity.visits import Proof
from memory.kit.errors import Conflict, Unavailable
from memory.kit.ids import ConversationId, CustomerId
from memory.privacy.purge import NIGHTLY
from memory.recall import index
from memory.records.cards import keep_cards
from memory.records.records import RecordsDown, SystemOfRecord
from memory.store import EMBEDDING_BATCH

log = structlog.get_logger()

SWEEP_SECONDS = 5
RETENTION_SECONDS = 3600
# Recall embeds what it finds unembedded, so writes can wait for a batch.
EMBEDDING_PAUSE_SECONDS = 0.5
MAIL_IDLE_WITH_A_PERSON = timedelta(days=14)
ABANDONED_AFTER = timedelta(seconds=5)


class Worker:
    def __init__(
        self,
        store: Store,
        assistant: Assistant,
        sender: MessageSender,
        records: SystemOfRecord,
        languages: Languages,
        notifier: Notifier,
        summariser: Summariser | None = None,
    ) -> None:
        self._store = store
        self._assistant = assistant
        self._sender = sender
        self._records = records
        self._languages = languages
        self._notifier = notifier
        self._summariser = summariser
        self._periodic: list[tuple[float, Callable[[], Awaitable[None]], str | None, int]] = []
        self.leases = TurnLeases(store.limits, assistant.in_hand)
        self._jobs = JobRunner(store, self._run)
        self._actor = ActionExecutor(store, records, languages)

    def schedule(
        self, seconds: float, work: Callable[[], Awaitable[None]], *, on: str | None = None, at_once: int = 1
    ) -> None:
        """Add work that every worker does so often, and whenever the topic `on` changes. Timed rounds may overlap."""
        self._periodic.append((seconds, work, on, at_once))

    async def run(self) -> None:
        """Work until cancelled."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self._store.pubsub.listen())
            group.create_task(self._jobs.run())
            group.create_task(_every(SWEEP_SECONDS, self._jobs.renew_leases))
            group.create_task(self._on_change(index.TOPIC, self.embed, SWEEP_SECONDS, EMBEDDING_PAUSE_SECONDS))
            group.create_task(_every(SWEEP_SECONDS, self.sweep))
            group.create_task(_every(RENEW_SECONDS, self.leases.renew))
            group.create_task(_every(RETENTION_SECONDS, self.apply_retention))
            for seconds, work, topic, at_once in self._periodic:
                group.create_task(self._on_change(topic, work, seconds) if topic else _every(seconds, work, at_once))

    async def catch_up(self) -> None:
        """Do all that is due now."""
        for work in (
            self.sweep,
            self._assistant.settled,
            self.run_jobs,
            *(step for _, chore, *_ in self._periodic for step in (chore, self._assistant.settled)),
            self.apply_retention,
            self.embed,
            self.run_jobs,
        ):
            await work()

    async def run_jobs(self) -> None:
        await self._jobs.run_due()

    async def embed(self) -> None:
        while await self._store.in_thread(self._store.embed_waiting) == EMBEDDING_BATCH:
            pass

    async def sweep(self) -> None:
        await self._assistant.call_handover.sweep()
        await self._take_over_abandoned()
        if await self._store.read(lambda memory: memory.log.idle()):
            await self._store.write(_end_idle)

    async def _take_over_abandoned(self) -> None:
        abandoned = await self._store.read(lambda memory: memory.log.abandoned(ABANDONED_AFTER))
        room, in_hand = self._assistant.backlog.room_for_abandoned, set(self._assistant.in_hand())
        # A caller is waiting in silence, so calls come first and need no room.
        for tenant, conversation, channel in sorted(abandoned, key=lambda one: one[2] is not Channel.PHONE):
            urgent = channel is Channel.PHONE
            if (urgent or room > 0) and conversation not in in_hand and not await self.leases.is_held(conversation):
                self._assistant.wake(tenant, conversation, urgent=urgent)
                room -= 1

    async def apply_retention(self) -> None:
        def apply() -> None:
            with self._store.reading() as memory:
                tenants = memory.tenants.all()
            for tenant in tenants:
                update_daily_counts(self._store, tenant)
                more = True
                while more:
                    with self._store.writing() as memory:
                        more = memory.retention.apply(tenant)
            expire_backups(self._store)

        def apply_alone() -> None:
            with self._store.database.advisory_lock("retention") as alone:
                if alone:
                    apply()

        await self._store.in_thread(apply_alone)
        if isinstance(self._store.limits, SharedCounts):
            await self._store.limits.expire()

    async def _run(self, job: Job) -> None:
        match job.kind:
            case JobKind.SEND_CODE:
                await self._send_code(job)
            case JobKind.CLOSE_CONVERSATION:
                await self._assistant.settled(ConversationId(job.subject))
                await self._store.write(lambda memory: _close(memory, job))
                if self._summariser:
                    await self._summariser.queue(job)
            case JobKind.SUMMARISE if self._summariser:
                await self._summariser.summarise(job)
            case JobKind.CARRY_OUT:
                await asyncio.to_thread(self._actor.carry_out, job.tenant, job.subject)
            case JobKind.TELL_TASK_CLOSED:
                await asyncio.to_thread(self._actor.tell_task_closed, job.tenant, job.subject)
            case JobKind.WRITE_NOTE:
                await asyncio.to_thread(self._write_note, job)
            case JobKind.TELL_MOVE:
                await self._notifier.tell_move(job)
            case JobKind.FOLLOW_UP:
                await self._notifier.follow_up(job)
            case JobKind.TELL_INCIDENT:
                await self._notifier.tell_incident(job)
            case JobKind.UNTANGLE:
                await self._store.write(lambda memory: memory.erasure.untangle(job.tenant, CustomerId(job.subject)))
            case JobKind.PURGE:
                await self._store.in_thread(lambda: self._store.purge(thorough=job.subject == NIGHTLY))

    async def _send_code(self, job: Job) -> None:
        if message := await asyncio.to_thread(self._code_message, job):
            conversation, to, subject, text = message
            if sid := await self._sender.send(to, subject, text):
                await self._store.write(lambda memory: memory.sent_messages.note(job.tenant, sid, to, conversation))

    def _code_message(self, job: Job) -> tuple[ConversationId, Address, str, str] | None:
        with self._store.reading() as memory:
            tenant = memory.tenants.with_id(job.tenant)
            if (delivery := memory.codes.delivery(tenant, job.subject)) is None:
                return None
        try:
            cards = self._records.look_up(tenant, delivery.to)
        except RecordsDown:
            # Those whom memory knows already can still prove themselves, and the others wait for the next try.
            if delivery.code is None:
                raise
        else:
            keep_cards(self._store, tenant, delivery.to, cards)
        with self._store.reading() as memory:
            if (delivery := memory.codes.delivery(tenant, job.subject)) is None or delivery.code is None:
                return None
            words, company = self._languages.of(memory, delivery.visit), memory.tenants.describe(tenant).name
        subject, text = (
            words.line(key, Channel.EMAIL, company=company, code=delivery.code)
            for key in ("code_subject", "code_message")
        )
        return delivery.visit.conversation, delivery.to, subject, text

    def _write_note(self, job: Job) -> None:
        with self._store.reading() as memory:
            scope = memory.visits.get(memory.tenants.with_id(job.tenant), ConversationId(job.subject)).scope
            summary = next((s for s in memory.summaries.of(scope) if s.conversation == job.subject), None)
        if summary and isinstance(scope, CustomerScope):
            self._records.write_note(scope, job.subject, "\n".join(line.text for line in summary.lines))

    async def _on_change(self, topic: str, work: Callable[[], Awaitable[None]], every: float, pause: float = 0) -> None:
        async with aclosing(self._store.pubsub.watch(topic, every)) as changes:
            async for _ in changes:
                await _guarded(work)
                await asyncio.sleep(pause)


def _end_idle(memory: Memory) -> None:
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


async def _every(seconds: float, work: Callable[[], Awaitable[None]], at_once: int = 1) -> None:
    places = asyncio.Semaphore(at_once)
    async with asyncio.TaskGroup() as rounds:
        while await places.acquire():
            rounds.create_task(_guarded(work)).add_done_callback(lambda _: places.release())
            await asyncio.sleep(seconds)


async def _guarded(work: Callable[[], Awaitable[None]]) -> None:
    try:
        await work()
    except Unavailable:
        pass
    except Exception:
        log.exception("background_work_failed")
