"""Shares the processor between the models of all calls."""

import asyncio
import itertools
import os
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from enum import IntEnum, auto
from functools import partial
from queue import PriorityQueue
from typing import Any, TypeVar, TypeVarTuple

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Priority(IntEnum):
    ANSWERING = auto()
    """A caller hears silence until this is done."""
    HEARING = auto()
    AHEAD = auto()
    """The caller has something else to listen to meanwhile."""


class CpuScheduler:
    """Runs as many urgent jobs at once as there are cores, since more would only slow each other down.

    A job cannot be paused, so work that is done ahead has threads of its own, which the system makes give way.
    """

    def __init__(self) -> None:
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.count = min(max(2, usable), 16)
        self._threads = ThreadPoolExecutor(self.count, thread_name_prefix="speech")
        self._ahead = ThreadPoolExecutor(self.count, thread_name_prefix="speech-ahead", initializer=_give_way)
        self._jobs: PriorityQueue[tuple[Priority, int, Future[Any], Callable[[], Any]]] = PriorityQueue()
        self._order = itertools.count()

    @property
    def busy(self) -> bool:
        """Whether an urgent job is waiting or running."""
        return self._jobs.unfinished_tasks > 0

    @property
    def full(self) -> bool:
        return self._jobs.unfinished_tasks >= self.count

    async def run(self, priority: Priority, work: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """A job that is cancelled before its turn is never begun."""
        if priority is Priority.AHEAD:
            return await asyncio.wrap_future(self._ahead.submit(work, *arguments))
        outcome: Future[_Result] = Future()
        self._jobs.put((priority, next(self._order), outcome, partial(work, *arguments)))
        self._threads.submit(self._run_most_urgent)
        return await asyncio.wrap_future(outcome)

    def _run_most_urgent(self) -> None:
        _, _, outcome, work = self._jobs.get()
        try:
            if outcome.set_running_or_notify_cancel():
                outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)
        finally:
            self._jobs.task_done()


def _give_way() -> None:
    # Only on Linux is niceness a thread's own.
    if sys.platform == "linux":
        os.nice(6)
