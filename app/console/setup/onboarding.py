"""Onboarding: the company's own details, and how far it is from going live."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from app.console.access import Console
from app.console.setup.merging import Edited, merged_fields
from app.console.setup.schemas import Given, Text
from handover.store import Memory
from memory.config.onboarding import UNNAMED, has_conversations, has_customers
from memory.identity.scopes import StaffScope
from memory.identity.tenants import Tenant


class Company(Given):
    name: Text = Field(max_length=100)
    region: Text = Field(max_length=10)
    timezone: Text = Field(max_length=60)


class EditedCompany(Company, Edited):
    was: Company | None = None
    """What the form was opened with."""


@dataclass(frozen=True)
class Start:
    company: Company
    done: dict[str, bool]


def add_to(api: APIRouter, console: Console) -> None:
    store, application = console.store, console.application
    Admin = Annotated[StaffScope, Depends(console.admin)]

    @api.get("/start")
    async def checklist(by: Admin) -> Start:
        def read(memory: Memory) -> Start:
            tenant, staff = memory.tenants.describe(by), memory.roster.all(by)
            done = {
                "company": tenant.name != UNNAMED,
                "account": any(member.second_factor for member in staff if member.id == by.staff),
                "knowledge": bool(memory.articles.sources(by) or memory.taught.all(by)),
                # `tellonce init` publishes the agents' first version itself.
                "behaviour": memory.agents.version(by) > 1 or memory.policies.version(by) > 0,
                "customers": has_customers(memory, by) or bool(memory.agents.current(by).connector),
                "tested": bool(memory.saved_cases.all(by)),
                "staff": sum(member.active for member in staff) > 1,
                "address": bool(application.settings.public_url),
                "codes": application.sender.reaches("email") or application.sender.reaches("phone"),
                "sites": bool(memory.origins.allowed(by)),
                "conversation": has_conversations(memory, by),
            }
            return Start(_company(tenant), done)

        return await store.read(read)

    @api.put("/company")
    async def change_company(by: Admin, given: EditedCompany) -> None:
        def write(memory: Memory) -> None:
            memory.lock(f"{by.tenant}/company")
            now = _company(memory.tenants.describe(by))
            mine = given.model_dump(include=set(Company.model_fields))
            new = Company.model_validate(
                merged_fields(was=dict(given.was or now), mine=mine, theirs=dict(now), overwrite=given.overwrite)
            )
            memory.tenants.change(by, new.name, region=new.region, timezone=new.timezone)
            memory.change_log.add(by, "company", f"Set the company to {new.name}, {new.region}, {new.timezone}")

        await store.write(write)


def _company(tenant: Tenant) -> Company:
    return Company.model_construct(name=tenant.name, region=tenant.region, timezone=tenant.timezone.key)
