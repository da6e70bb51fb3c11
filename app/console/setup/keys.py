"""Site keys, API keys and the connector's secret."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from app.console.access import Console
from app.console.setup.schemas import Given, Id
from handover.store import Memory
from memory.access.api_keys import ApiKey, Permission
from memory.identity.scopes import StaffScope
from memory.kit.errors import NotFound
from memory.records.connector import signing_secret


@dataclass(frozen=True)
class Listed:
    id: str
    created_at: datetime | None


@dataclass(frozen=True)
class Keys:
    site: list[Listed]
    api: list[ApiKey]


@dataclass(frozen=True)
class Secret:
    id: str
    secret: str


class NewKey(Given):
    name: str
    permissions: set[Permission]


class Rotation(Given):
    overlap_hours: int = Field(ge=0, le=24 * 30)


def add_to(api: APIRouter, console: Console) -> None:
    store = console.store
    Admin = Annotated[StaffScope, Depends(console.admin)]

    @api.get("/keys")
    async def keys(by: Admin) -> Keys:
        return await store.read(
            lambda m: Keys([Listed(key.kid, key.created_at) for key in m.site_tokens.keys(by)], m.api_keys.all(by))
        )

    @api.post("/keys/site")
    async def new_site_key(by: Admin) -> Secret:
        key = await store.write(lambda memory: memory.site_tokens.new_key(by))
        return Secret(key.kid, key.secret)

    @api.post("/keys/site/{kid}/reveal")
    async def reveal_site_key(by: Admin, kid: Id) -> Secret:
        def reveal(memory: Memory) -> Secret:
            if (key := next((key for key in memory.site_tokens.keys(by) if key.kid == kid), None)) is None:
                raise NotFound("There is no such site key.")
            memory.change_log.add(by, "keys", f"Looked at the secret of the site key {kid}")
            return Secret(kid, key.secret)

        return await store.write(reveal)

    @api.delete("/keys/site/{kid}")
    async def revoke_site_key(by: Admin, kid: Id) -> None:
        await store.write(lambda memory: memory.site_tokens.revoke(by, kid))

    @api.post("/keys/api")
    async def new_api_key(by: Admin, given: NewKey) -> Secret:
        key, secret = await store.write(lambda memory: memory.api_keys.new(by, given.name, given.permissions))
        return Secret(key.id, secret)

    @api.post("/keys/api/{key}/rotate")
    async def rotate_api_key(by: Admin, key: Id, given: Rotation) -> Secret:
        new, secret = await store.write(lambda m: m.api_keys.rotate(by, key, timedelta(hours=given.overlap_hours)))
        return Secret(new.id, secret)

    @api.delete("/keys/api/{key}")
    async def revoke_api_key(by: Admin, key: Id) -> None:
        await store.write(lambda memory: memory.api_keys.revoke(by, key))

    @api.post("/keys/connector/reveal")
    async def reveal_connector_secret(by: Admin) -> Secret:
        def reveal(memory: Memory) -> Secret:
            memory.change_log.add(by, "keys", "Looked at the connector's secret")
            return Secret("connector", signing_secret(memory.secret, by.tenant))

        return await store.write(reveal)
