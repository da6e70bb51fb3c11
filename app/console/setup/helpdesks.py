"""Connecting helpdesks and other agents, and what could not be delivered to them."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import BaseModel

from app.console.access import Console
from app.console.setup.merging import Edited, merged_fields
from handover.helpdesks.deliveries import Delivery
from handover.helpdesks.port import Failure
from handover.helpdesks.settings import Credentials, Endpoint, Helpdesk, Webhook
from handover.store import Memory
from memory.identity.scopes import StaffScope
from memory.kit.errors import Conflict, Refused


class Shown(BaseModel):
    name: str
    label: str
    endpoint: Endpoint
    has_token: bool
    has_signing_secret: bool
    switched_off: bool
    teams: list[str]
    callback: str


class Overview(BaseModel):
    helpdesks: list[Shown]
    troubled: list[Delivery]


class Given(Edited):
    endpoint: Endpoint
    was: Endpoint | None = None
    """What the form was opened with."""
    credentials: Credentials = Credentials()
    is_new: bool = False


class Saved(BaseModel):
    signing_secret: str | None
    """A webhook's, when it has just been made. It is never shown again."""


def add_to(api: APIRouter, console: Console) -> None:
    store = console.store
    Supervisor = Annotated[StaffScope, Depends(console.supervisor)]
    Admin = Annotated[StaffScope, Depends(console.admin)]

    def shown(memory: Memory, by: StaffScope, helpdesk: Helpdesk) -> Shown:
        base = (console.application.settings.public_url or "").rstrip("/")
        return Shown(
            name=helpdesk.name,
            label=helpdesk.label,
            endpoint=helpdesk.endpoint,
            has_token=bool(helpdesk.credentials.token),
            has_signing_secret=bool(helpdesk.credentials.signing_secret),
            switched_off=helpdesk.switched_off,
            teams=memory.helpdesks.teams(by, helpdesk.name),
            callback=f"{base}/helpdesks/{memory.tenants.describe(by).slug}/{helpdesk.name}",
        )

    @api.get("/helpdesks")
    async def overview(by: Supervisor) -> Overview:
        return await store.read(
            lambda memory: Overview(
                helpdesks=[shown(memory, by, helpdesk) for helpdesk in memory.helpdesks.all(by)],
                troubled=memory.deliveries.troubled(by),
            )
        )

    @api.put("/helpdesks/{name}")
    async def save(by: Admin, name: str, given: Given) -> Saved:
        endpoint, credentials = given.endpoint, given.credentials

        def write(memory: Memory) -> Saved:
            helpdesks = memory.helpdesks
            if (old := helpdesks.find(by, name)) and given.is_new:
                raise Conflict(f'There is already a helpdesk "{name}". Choose another name.')
            wanted = endpoint
            if old and given.was and type(old.endpoint) is type(endpoint):
                was, mine, theirs = (one.model_dump(mode="json") for one in (given.was, endpoint, old.endpoint))
                wanted = endpoint.model_validate(
                    merged_fields(was=was, mine=mine, theirs=theirs, overwrite=given.overwrite)
                )
            new = helpdesks.put(by, name, wanted, credentials)
            memory.deliveries.retry_all(by, name)
            memory.change_log.add(by, "helpdesks", f'{"Changed" if old else "Connected"} the helpdesk "{name}"')
            secret = new.credentials.signing_secret
            known = secret in (credentials.signing_secret, old and old.credentials.signing_secret)
            return Saved(signing_secret=secret if isinstance(endpoint, Webhook) and not known else None)

        await asyncio.to_thread(store.outbound.check, str(endpoint.url))
        return await store.write(write)

    @api.delete("/helpdesks/{name}")
    async def remove(by: Admin, name: str) -> None:
        def write(memory: Memory) -> None:
            memory.helpdesks.remove(by, name)
            memory.deliveries.give_up(by, name)
            memory.change_log.add(by, "helpdesks", f'Removed the helpdesk "{name}"')

        await store.write(write)

    @api.post("/helpdesks/{name}/check")
    async def check(by: Admin, name: str) -> str:
        try:
            return await console.application.helpdesk_sync.check(await store.read(lambda m: m.helpdesks.get(by, name)))
        except Failure as failure:
            raise Refused(str(failure)) from None
