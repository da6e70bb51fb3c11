"""The log of changes."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from app.console.access import Console
from memory.audit.change_log import Change
from memory.identity.scopes import StaffScope


@dataclass(frozen=True)
class Changes:
    areas: list[str]
    changes: list[Change]


def add_to(api: APIRouter, console: Console) -> None:
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]

    @api.get("/changes")
    async def changes(
        by: Supervisor,
        area: Annotated[str, Query(pattern=r"^[\w -]{0,40}$")] = "",
        before: Annotated[int | None, Query(ge=1, lt=2**31)] = None,
    ) -> Changes:
        return await console.store.read(
            lambda memory: Changes(memory.change_log.areas(by), memory.change_log.page(by, area=area, before=before))
        )
