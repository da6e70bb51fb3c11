"""Work to do after a commit. A job holds the id of its subject and no content."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlmodel import col, select

from memory.db.tables import JobRow
from memory.db.transaction import Condition, Transaction
from memory.identity.scopes import AnyScope
from memory.kit.backoff import Backoff
from memory.kit.ids import TenantId, new_id

TOPIC = "outbox"
LEASE = timedelta(seconds=20)


class JobKind(StrEnum):
    SEND_CODE = "send_code"
    CLOSE_CONVERSATION = "close_conversation"
    PURGE = "purge"
    CARRY_OUT = "carry_out"
    TELL_TASK_CLOSED = "tell_task_closed"
    WRITE_NOTE = "write_note"
    SUMMARISE = "summarise"
    TELL_MOVE = "tell_move"
    FOLLOW_UP = "follow_up"
    TELL_INCIDENT = "tell_incident"
    UNTANGLE = "untangle"


@dataclass(frozen=True)
class Job:
    id: str
    tenant: TenantId
    kind: JobKind
    subject: str


class Outbox:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def add(self, scope: AnyScope, kind: JobKind, subject: str, *, at: datetime | None = None) -> None:
        self.add_for(scope.tenant, kind, subject, at=at)

    def add_for(self, tenant: TenantId, kind: JobKind, subject: str, *, at: datetime | None = None) -> None:
        self._tx.add(JobRow(id=new_id("job"), tenant_id=tenant, kind=kind, subject=subject, run_at=at or self._tx.now))
        self._tx.touched.add(TOPIC)

    def add_purge(self, scope: AnyScope) -> None:
        """Have deleted text removed from the database's files."""
        now = self._tx.now
        # On PostgreSQL that rewrites tables under a lock, so it waits for the night and serves a whole day's erasures.
        night = (now + timedelta(hours=21)).replace(hour=3, minute=0, second=0, microsecond=0)
        at = now if self._tx.database.is_sqlite else night
        if not self._tx.count(JobRow, JobRow.kind == JobKind.PURGE, JobRow.attempts == 0, JobRow.run_at <= at):
            self.add(scope, JobKind.PURGE, "database", at=at)

    def any_due(self, but: Collection[JobKind] = ()) -> bool:
        return self._tx.first(JobRow, *self._due(but)) is not None

    def counts(self) -> tuple[int, int]:
        """Return how many jobs are due, and how many have failed for good."""
        return self._tx.count(JobRow, *self._due(())), self._tx.count(JobRow, JobRow.status == "failed")

    def renew(self, jobs: Collection[str]) -> None:
        self._tx.lease(JobRow, "run_at", LEASE, col(JobRow.id).in_(jobs))

    def take(self, but: Collection[JobKind] = ()) -> Job | None:
        """Lease the job that has been due longest. If its worker dies, it falls due again when the lease ends."""
        due = select(JobRow).where(*self._due(but)).order_by(col(JobRow.run_at))
        if (row := self._tx.session.exec(due.limit(1).with_for_update(skip_locked=True)).first()) is None:
            return None
        self._tx.lease(JobRow, "run_at", LEASE, col(JobRow.id) == row.id, attempts=row.attempts + 1)
        return Job(row.id, TenantId(row.tenant_id), JobKind(row.kind), row.subject)

    def done(self, job: Job) -> None:
        self._tx.delete(JobRow, col(JobRow.id) == job.id)

    def failed(self, job: Job, retries: Backoff, *, for_good: bool = False) -> None:
        if row := self._tx.first(JobRow, JobRow.id == job.id):
            row.status = "failed" if for_good or retries.is_spent(row.attempts) else "due"
            row.run_at = self._tx.now + retries.pause(row.attempts)

    def _due(self, but: Collection[JobKind]) -> tuple[Condition, ...]:
        return JobRow.status == "due", JobRow.run_at <= self._tx.now, col(JobRow.kind).not_in(but)
