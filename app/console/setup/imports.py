"""Imports. The browser sends the file for the preview and again for the import, so none is kept here."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import StreamingResponse

from app.console.access import Console
from app.console.setup.schemas import Option, form_words, in_form_words, uploaded
from app.importing.columns import MissingColumn
from app.importing.dates import DateOrder
from app.importing.kinds import ImportKind, import_export
from app.importing.progress import Progress
from app.importing.reading import Options
from app.importing.report import Report
from app.importing.values import DecimalMark
from memory.identity.scopes import StaffScope, TenantScope
from memory.kit.errors import Refused, Unavailable

MAX_REFUSALS = 200
LINES = "application/x-ndjson"
PROGRESS_EVERY_SECONDS = 0.5


@dataclass(frozen=True)
class Shown:
    columns: dict[str, str]
    """The field that each column gives, if any."""
    fields: list[str]
    fault: str | None = None
    counts: dict[str, int] = field(default_factory=dict)
    facts: int = 0
    refusals: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    saved: bool = False


def add_to(api: APIRouter, console: Console) -> None:
    Admin = Annotated[StaffScope, Depends(console.admin)]

    @api.get("/imports/kinds")
    async def kinds_of_record(by: Admin) -> list[str]:
        """The published ones, without those that a tool lists."""
        kinds = await console.store.read(lambda memory: memory.agents.current(by).kinds)
        return [name for name, kind in kinds.items() if not kind.source]

    @api.post("/uploads/imports/{what}", response_model=Shown)
    async def import_file(
        by: Admin,
        request: Request,
        what: ImportKind,
        name: Option,
        save: bool = False,
        skip_refused: bool = False,
        mapped: Annotated[str, Query(max_length=8000, description="COLUMN=FIELD, one to a line.")] = "",
        sheet: Option = "",
        encoding: Option = "",
        region: Option = "",
        date_order: DateOrder | None = None,
        decimal: DecimalMark | None = None,
        kind: Option = "",
        closed: Option = "",
    ) -> Shown | StreamingResponse:
        """With `Accept: application/x-ndjson` it answers in lines: any `progress`, then a `result` or a `detail`."""
        file, statuses = await uploaded(request, name), tuple(filter(None, map(str.strip, closed.split(","))))
        reading = (tuple(mapped.splitlines()), sheet or None, encoding or None, region or None)
        options = Options(not save, skip_refused, *reading, date_order, decimal, kind or None, statuses, by)

        latest: list[Progress] = []

        def watch(progress: Progress) -> None:
            latest[:] = [progress]
            if console.application.draining.is_set():
                raise Unavailable("The server is stopping. Import the file again: what is saved is not added twice.")

        def work() -> Shown:
            store, models = console.store, console.application.models
            with store.reading() as memory:
                tenant: TenantScope = memory.tenants.with_id(by.tenant)
            watched = replace(options, progress=watch)
            with in_form_words():
                try:
                    return _shown(import_export(what, store, tenant, file, watched, lambda: models))
                except MissingColumn as missing:
                    return Shown(_columns(missing.report), missing.report.fields, form_words(str(missing)))

        if request.headers.get("accept") == LINES:
            return StreamingResponse(_lines(work, latest), media_type=LINES, headers={"X-Accel-Buffering": "no"})
        return await asyncio.to_thread(work)


async def _lines(work: Callable[[], Shown], latest: list[Progress]) -> AsyncIterator[str]:
    """The lines also keep a proxy from giving up on a long import. It goes on if the browser leaves."""
    running = asyncio.get_running_loop().run_in_executor(None, work)
    while not (await asyncio.wait([running], timeout=PROGRESS_EVERY_SECONDS))[0]:
        yield json.dumps({"progress": asdict(latest[0]) if latest else None}) + "\n"
    try:
        yield json.dumps({"result": asdict(running.result())}) + "\n"
    except (Refused, Unavailable) as error:
        yield json.dumps({"detail": str(error)}) + "\n"


def _shown(report: Report) -> Shown:
    refusals = [form_words(refusal) for refusal in report.refusals[:MAX_REFUSALS]]
    remarks = [form_words(remark) for remark in report.remarks]
    return Shown(_columns(report), report.fields, None, report.counts, report.facts, refusals, remarks, report.saved)


def _columns(report: Report) -> dict[str, str]:
    return report.used | dict.fromkeys(report.unused, "")
