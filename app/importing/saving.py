"""An import is checked whole, then saved in short transactions, so that conversations go on beside it."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count, islice
from typing import Protocol, TypeVar

from app.importing.progress import Progress, Step
from app.importing.reading import Options
from app.importing.report import LeftOut, Report
from handover.store import Memory, Store
from memory.kit.errors import Refused, Unavailable

BATCH_SECONDS = 0.25
BATCH_ROWS = 500
PREFETCH_ROWS = 50
PAUSE_SECONDS = 0.02


class _Numbered(Protocol):
    @property
    def line(self) -> int: ...


Row = TypeVar("Row", bound=_Numbered)
Prefetcher = Callable[[Memory, Sequence[Row]], None]


class _Undo(Exception):
    pass


def save(
    store: Store,
    report: Report,
    options: Options,
    rows: Sequence[Row],
    *,
    check: Callable[[Memory, Row], object],
    put: Callable[[Memory, Row], None],
    prepare: Callable[[Row], None] | None = None,
    prefetch: Prefetcher[Row] | None = None,
) -> None:
    """`check` only reads, and refuses what `put` would. `prepare` does a row's slow work, while others can write.
    `prefetch` reads at once what the next rows will ask for.

    `put` must leave a row that is already saved as it is: that is what makes an import that was killed repeatable.
    It must keep nothing that it has read for the next transaction, since a customer may be erased in between.
    """
    if not options.dry_run and not options.skip_refused:
        _check(store, report, options, rows, check, prefetch)
        if report.refused:
            return
    done, step = 0, Step.TRYING if options.dry_run else Step.SAVING
    ready: deque[Row] = deque()
    while done < len(rows):
        if not ready:
            ready.extend(rows[done : done + BATCH_ROWS])
            if prepare and not options.dry_run:
                for row in ready:
                    prepare(row)
        with _batch(store, options, done) as memory:
            first = not done
            for row in _for_a_moment(memory, ready, prefetch):
                with report.row(row.line):
                    put(memory, row)
                done += 1
            if options.by and done == len(rows):
                memory.change_log.add(options.by, "imports", f"Imported {report.of}: {report.totals}")
            elif options.by and first:
                memory.change_log.add(options.by, "imports", f"Began to import {len(rows):,} {report.of}")
        options.progress(Progress(step, done, len(rows)))
    report.saved = not options.dry_run


def _check(
    store: Store,
    report: Report,
    options: Options,
    rows: Sequence[Row],
    check: Callable[[Memory, Row], object],
    prefetch: Prefetcher[Row] | None,
) -> None:
    waiting = deque(rows)
    while waiting:
        # A long read would keep an erasure from clearing the database's files.
        with store.reading() as memory:
            for row in _for_a_moment(memory, waiting, prefetch):
                try:
                    with suppress(LeftOut):
                        check(memory, row)
                except Refused as refusal:
                    report.refused[row.line].append(str(refusal))
        options.progress(Progress(Step.CHECKING, len(rows) - len(waiting), len(rows)))


def _for_a_moment(memory: Memory, rows: deque[Row], prefetch: Prefetcher[Row] | None) -> Iterator[Row]:
    until = time.monotonic() + BATCH_SECONDS
    for taken in count():
        if prefetch and taken % PREFETCH_ROWS == 0:
            prefetch(memory, list(islice(rows, PREFETCH_ROWS)))
        yield rows.popleft()
        if not rows or time.monotonic() >= until:
            return


@contextmanager
def _batch(store: Store, options: Options, done: int) -> Iterator[Memory]:
    """A dry run does the same writes and undoes them, so that its report is the one that the import would give."""
    if done:
        time.sleep(PAUSE_SECONDS)
    asked = time.monotonic()
    try:
        with suppress(_Undo), store.writing() as memory:
            memory.lock_everything()
            others_write = time.monotonic() - asked > PAUSE_SECONDS / 4
            yield memory
            if options.dry_run:
                raise _Undo
    except Unavailable as error:
        if done and not options.dry_run:
            raise Unavailable(
                f"{error} The first {done:,} rows are saved, and importing again adds the rest."
            ) from error
        raise
    if done and others_write:
        time.sleep(BATCH_SECONDS)
