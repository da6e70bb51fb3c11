"""Plays the console's previews and cases, one at a time, on a thread that serves no customer.

A preview is kept between requests only to save playing its script again. Another process, or this one after the draft
has changed, plays it from the start.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from app.admin.draft import Configuration, configuration, stamp
from app.evaluation.cases import Case, Cast
from app.evaluation.model_check import ModelCheck, check_model
from app.evaluation.preview import Played, Preview, Script
from app.evaluation.results import CaseResult
from app.evaluation.runner import play
from app.evaluation.sandbox import Sandbox
from app.wiring import Application
from memory.config.llm_connections import Connection
from memory.identity.scopes import StaffScope
from memory.kit.errors import TooMany

Result = TypeVar("Result")

MAX_KEPT = 4
MAX_WAITING = 8
KEPT_SECONDS = 600


@dataclass(frozen=True)
class _Kept:
    stamp: str
    preview: Preview
    loop: asyncio.Runner
    resources: ExitStack


class PreviewRunner:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="preview")
        self._kept: dict[str, _Kept] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._waiting = 0

    async def show(self, by: StaffScope, script: Script) -> list[Played]:
        if timer := self._timers.get(by.staff):
            timer.cancel()
        self._timers[by.staff] = asyncio.get_running_loop().call_later(
            KEPT_SECONDS, self._thread.submit, self._drop, by.staff
        )
        return await self._in_turn(lambda: self._show(by, script))

    async def run(
        self, by: StaffScope, cast: Cast, case: Case, *, on: Configuration | None = None
    ) -> tuple[str, CaseResult]:
        """Return the stamp of the draft on which the case ran, and its result. `on` stands in for the draft."""

        def run() -> tuple[str, CaseResult]:
            draft, settings, models = on or self._draft(by), self._application.settings, self._application.models
            with TemporaryDirectory(prefix="tellonce-") as folder:
                llms = self._application.llms.lent(by)
                playing = play(cast, case, Path(folder), settings, models, memory=True, configuration=draft, llms=llms)
                return draft.stamp, asyncio.run(playing)

        return await self._in_turn(run)

    async def check_model(self, by: StaffScope, connection: Connection) -> ModelCheck:
        settings, models, llms = self._application.settings, self._application.models, self._application.llms
        return await self._in_turn(lambda: asyncio.run(check_model(connection, settings, models, llms.lent(by))))

    async def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        for staff in list(self._timers):
            await asyncio.wrap_future(self._thread.submit(self._drop, staff))
        self._thread.shutdown()

    async def _in_turn(self, work: Callable[[], Result]) -> Result:
        if self._waiting >= MAX_WAITING:
            raise TooMany("Too many tests are waiting to be played. Try again in a moment.")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            self._waiting -= 1

    def _show(self, by: StaffScope, script: Script) -> list[Played]:
        with self._application.store.reading() as memory:
            now = stamp(memory, by)
        if (kept := self._kept.get(by.staff)) and not (kept.stamp == now and kept.preview.leads_to(script)):
            self._drop(by.staff)
        kept = self._kept[by.staff] = self._kept.pop(by.staff) if by.staff in self._kept else self._open(by, script)
        if len(self._kept) > MAX_KEPT:
            self._drop(next(iter(self._kept)))
        try:
            kept.loop.run(kept.preview.catch_up(script))
        except BaseException:
            self._drop(by.staff)
            raise
        return deepcopy(kept.preview.played)

    def _open(self, by: StaffScope, script: Script) -> _Kept:
        draft = self._draft(by)
        with ExitStack() as stack:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="tellonce-")))
            application, llms = self._application, self._application.llms.lent(by)
            sandbox = Sandbox(script, folder, application.settings, application.models, configuration=draft, llms=llms)
            stack.callback(sandbox.close)
            loop = stack.enter_context(asyncio.Runner())
            return _Kept(draft.stamp, Preview(sandbox, script), loop, stack.pop_all())

    def _draft(self, by: StaffScope) -> Configuration:
        with self._application.store.reading() as memory:
            return configuration(memory, by)

    def _drop(self, staff: str) -> None:
        if kept := self._kept.pop(staff, None):
            kept.resources.close()
