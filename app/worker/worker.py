"""Work that no request waits for: the outbox, embedding, idle conversations and retention."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import aclosing
from datetime import timedelta

import structlog

from app.assistant import Assistant
from app.worker.closing import end_idle
from app.worker.handlers import Handler
from app.worker.job_runner import JobRunner
from app.worker.turn_leases import RENEW_SECONDS, TurnLeases
from handover.analytics.daily_counts import update_daily_counts
from handover.store import Store
from memory.conversations.events import Channel
from memory.db.backups.expiry import expire_backups
from memory.db.rate_limits import SharedCounts
from memory.kit.errors import Unavailable
from memory.recall import index
from memory.store import EMBEDDING_BATCH

log = structlog.get_logger()

SWEEP_SECONDS = 5
RETENTION_SECONDS = 3600
# Recall embeds what it finds unembedded, so writes can wait for a batch.
EMBEDDING_PAUSE_SECONDS = 0.5
ABANDONED_AFTER = timedelta(seconds=5)


class Worker:
    def __init__(self, store: Store, assistant: Assistant, handlers: Iterable[Handler]) -> None:
        self._store = store
        self._assistant = assistant
        self._periodic: list[tuple[float, Callable[[], Awaitable[None]], str | None, int]] = []
        self.leases = TurnLeases(store.limits, assistant.in_hand)
        self._jobs = JobRunner(store, handlers)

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
            await self._store.write(end_idle)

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

    async def _on_change(self, topic: str, work: Callable[[], Awaitable[None]], every: float, pause: float = 0) -> None:
        async with aclosing(self._store.pubsub.watch(topic, every)) as changes:
            async for _ in changes:
                await _guarded(work)
                await asyncio.sleep(pause)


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
