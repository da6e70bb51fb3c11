"""Setting up the company's own language model, testing the one in use, and today's tokens."""

import asyncio
from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import BaseModel, StringConstraints

from app.console.access import Console
from app.console.setup.merging import Edited, overtaken
from app.evaluation.model_check import ModelCheck
from app.evaluation.preview_runner import PreviewRunner
from handover.store import Memory
from memory.config.llm_connections import Connection, ModelSettings
from memory.config.llm_spending import Day
from memory.identity.scopes import StaffScope
from memory.kit.errors import Conflict, Refused
from memory.kit.urls import ServiceUrl


class Typed(ModelSettings):
    url: ServiceUrl


class Given(Edited):
    settings: Typed
    key: Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[!-~]*$", max_length=4000)] | None = None
    """None keeps the stored one, and an empty one removes it."""
    revision: str | None = None
    """What the form was opened with."""


class Own(BaseModel):
    settings: ModelSettings
    has_key: bool
    revision: str | None


class Installed(BaseModel):
    """Its address and key are not a tenant's to see."""

    model: str
    daily_tokens: int | None


class Overview(BaseModel):
    own: Own | None
    installed: Installed | None
    today: Day | None
    outcomes: dict[str, int]
    failing_since: datetime | None


def add_to(api: APIRouter, console: Console, previews: PreviewRunner) -> None:
    store, llms = console.store, console.application.llms
    Admin = Annotated[StaffScope, Depends(console.admin)]

    @api.get("/model")
    async def overview(by: Admin) -> Overview:
        return await store.read(lambda memory: _overview(memory, by, llms.installed))

    @api.put("/model")
    async def save(by: Admin, given: Given) -> None:
        def write(memory: Memory) -> None:
            connections, settings = memory.llm_connections, given.settings
            old = connections.own(by)
            if given.revision != (old.revision if old else None) and not given.overwrite:
                raise overtaken("the language model", _named(old.settings) if old else None)
            connections.put(by, settings, given.key)
            did, key = "Changed" if old else "Set up", ", with a new key" if old and given.key else ""
            memory.change_log.add(by, "model", f"{did} the language model: {_named(settings)}{key}")

        await asyncio.to_thread(store.outbound.check, given.settings.base)
        await store.write(write)

    @api.delete("/model")
    async def remove(by: Admin, revision: str = "") -> None:
        def write(memory: Memory) -> None:
            if (old := memory.llm_connections.own(by)) is None:
                return
            if old.revision != revision:
                raise Conflict(f"Since you opened this, a colleague saved {_named(old.settings)}. Reload the page.")
            memory.llm_connections.remove(by)
            memory.change_log.add(by, "model", f"Removed the language model: {_named(old.settings)}")

        await store.write(write)

    @api.post("/model/check")
    async def check(by: Admin) -> ModelCheck:
        if (connection := await store.read(lambda memory: llms.connection(memory, by))) is None:
            raise Refused("No language model is set up.")
        found = await previews.check_model(by, connection)
        # What a provider says can name the installation's account.
        return found if connection.is_own else replace(found, provider_said="")


def _overview(memory: Memory, by: StaffScope, installed: Connection | None) -> Overview:
    own = memory.llm_connections.own(by)
    today = memory.llm_spending.today(by, in_use) if (in_use := own or installed) else None
    outcomes: Counter[str] = Counter()
    for usage in memory.llm_calls.usage(by, today.ends_at - timedelta(1)) if today else ():
        outcomes[usage.outcome] += usage.calls
    theirs = installed.settings if installed else None
    return Overview(
        own=Own(settings=own.settings, has_key=bool(own.key), revision=own.revision) if own else None,
        installed=Installed(model=theirs.model, daily_tokens=theirs.daily_tokens) if theirs else None,
        today=today,
        outcomes=dict(outcomes.most_common()),
        failing_since=memory.llm_calls.failing_since(by, memory.now - timedelta(1)) if today else None,
    )


def _named(settings: ModelSettings) -> str:
    return f"{settings.model} at {settings.base}"
