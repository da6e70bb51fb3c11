"""What a feature gives the worker for each of its kinds of job."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta

from memory.db.outbox import Job, JobKind
from memory.kit.backoff import Backoff

USUAL_RETRIES = Backoff(timedelta(seconds=2), max_attempts=12)


@dataclass(frozen=True)
class Handler:
    """`run` raises to be tried again, and must do no harm when it is run twice."""

    kind: JobKind
    run: Callable[[Job], Awaitable[None]]
    retries: Backoff = USUAL_RETRIES
