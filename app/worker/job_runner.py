"""Runs the outbox's jobs, several at a time, and retries those that fail."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from contextlib import aclosing
from functools import partial

import structlog

from app.notifications.senders import Undeliverable
from app.worker.handlers import Handler
from handover.store import Store
from memory.db import outbox
from memory.db.outbox import Job, JobKind
from memory.kit.errors import NotFound, Unavailable

log = structlog.get_logger()

# A service that hangs holds only the places of its own kind of job, and codes and actions go on.
AT_ONCE_OF_A_KIND = 4


class JobRunner:
    def __init__(self, store: Store, handlers: Iterable[Handler]) -> None:
        self._store = store
        self._handlers = {handler.kind: handler for handler in handlers}
        if missing := set(JobKind) - set(self._handlers):
            raise ValueError(f"No handler is registered for {', '.join(sorted(missing))}.")
        self._running: dict[str, JobKind] = {}
        self._leases = asyncio.Lock()

    async def run(self) -> None:
        """Work until cancelled. A job that is broken off falls due again when its lease ends."""
        async with asyncio.TaskGroup() as group, aclosing(self._store.pubsub.watch(outbox.TOPIC)) as changes:
            async for _ in changes:
                try:
                    while job := await self._take():
                        group.create_task(self._see_through(job))
                except Unavailable:
                    pass
                except Exception:
                    log.exception("job_not_taken")

    async def run_due(self) -> None:
        while job := await self._take():
            await self._see_through(job)

    async def renew_leases(self) -> None:
        async with self._leases:
            if running := [*self._running]:
                await self._store.write(lambda memory: memory.outbox.renew(running))

    async def _take(self) -> Job | None:
        busy = [kind for kind, jobs in Counter(self._running.values()).items() if jobs >= AT_ONCE_OF_A_KIND]
        if not await self._store.read(lambda memory: memory.outbox.any_due(but=busy)):
            return None
        if job := await self._store.write(lambda memory: memory.outbox.take(but=busy)):
            self._running[job.id] = job.kind
        return job

    async def _see_through(self, job: Job) -> None:
        handler, record = self._handlers[job.kind], partial(outbox.Outbox.done, job=job)
        try:
            await handler.run(job)
        except Exception as error:
            for_good = isinstance(error, Undeliverable | NotFound)
            # Other errors' messages can hold an address, so only their kind is logged.
            log.warning("job_failed", job=job.id, kind=job.kind, error=str(error) if for_good else type(error).__name__)
            record = partial(outbox.Outbox.failed, job=job, retries=handler.retries, for_good=for_good)
        # A renewal that is under way would undo the pause before the next try.
        async with self._leases:
            self._running.pop(job.id, None)
        try:
            await self._store.write(lambda memory: record(memory.outbox))
        except Unavailable:
            log.warning("job_not_settled", job=job.id)
        except Exception:
            log.exception("job_not_settled", job=job.id)
        self._store.pubsub.publish([outbox.TOPIC])
