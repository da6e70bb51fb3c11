"""Finishes what an erasure leaves for later."""

from app.worker.handlers import Handler
from handover.store import Store
from memory.db.outbox import Job, JobKind
from memory.kit.ids import CustomerId
from memory.privacy.purge import NIGHTLY


class ErasureJobs:
    def __init__(self, store: Store) -> None:
        self._store = store

    def handlers(self) -> list[Handler]:
        return [Handler(JobKind.UNTANGLE, self._untangle), Handler(JobKind.PURGE, self._purge)]

    async def _untangle(self, job: Job) -> None:
        await self._store.write(lambda memory: memory.erasure.untangle(job.tenant, CustomerId(job.subject)))

    async def _purge(self, job: Job) -> None:
        await self._store.in_thread(lambda: self._store.purge(thorough=job.subject == NIGHTLY))
