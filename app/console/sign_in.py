"""Signing in and out, for the console and the desk, and the links with which staff choose a password."""

import asyncio
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Request, Response

from app.admin.staff import can_mail, mail
from app.console.access import Console
from app.console.setup.schemas import Short
from handover.store import Memory
from memory.access.roster import Member, PasswordLink
from memory.db.rate_limits import Rate
from memory.identity.scopes import Role, StaffScope
from memory.identity.staff import password_hash
from memory.kit.errors import TooMany

LINKS_PER_ADDRESS = "30 per 15 minutes"
RESETS_PER_ACCOUNT = "3/hour"


@dataclass(frozen=True)
class Me:
    id: str
    name: str
    role: Role
    company: str
    tenant: str
    timezone: str
    today: date


@dataclass(frozen=True)
class Holder:
    member: Member
    company: str


def add_to(api: APIRouter, console: Console) -> None:
    store, settings, sender = console.store, console.application.settings, console.application.sender
    Rep = Annotated[StaffScope, Depends(console.rep)]
    per_address = Rate(store.limits, "password-links/address", LINKS_PER_ADDRESS)
    per_account = Rate(store.limits, "password-links/account", RESETS_PER_ACCOUNT)

    async def throttled(request: Request) -> None:
        if await per_address.wait(request.client.host if request.client else ""):
            raise TooMany("Too many attempts from here. Try again in 15 minutes.")

    @api.post("/session")
    async def sign_in(request: Request, response: Response, email: Short, password: Short, code: Short = "") -> Me:
        return await signed_in(await console.sessions.sign_in(request, response, email, password, code))

    @api.get("/session")
    async def signed_in(by: Rep) -> Me:
        tenant = await store.read(lambda memory: memory.tenants.describe(by))
        today = store.clock.now().astimezone(tenant.timezone).date()
        return Me(by.staff, by.name, by.role, tenant.name, tenant.slug, tenant.timezone.key, today)

    @api.delete("/session")
    async def sign_out(request: Request, response: Response) -> None:
        await console.sessions.sign_out(request, response)

    @api.get("/password/by-mail")
    async def resets_are_mailed() -> bool:
        return can_mail(settings, sender)

    @api.post("/password/forgot", dependencies=[Depends(throttled)])
    async def forgot_password(email: Short, later: BackgroundTasks) -> None:
        """All the work follows the answer, so that neither it nor its timing tells who is on the staff."""

        def links(memory: Memory) -> list[tuple[PasswordLink, str]]:
            return [(link, memory.tenants.describe(staff).name) for staff, link in memory.roster.links_for(email)]

        async def send() -> None:
            if can_mail(settings, sender) and not await per_account.wait(email.strip().lower()):
                for link, company in await store.write(links):
                    await mail(link, company, settings, sender)

        later.add_task(send)

    @api.post("/password/link", dependencies=[Depends(throttled)])
    async def link_holder(token: Short) -> Holder:
        def read(memory: Memory) -> Holder:
            staff = memory.roster.holder(token)
            return Holder(memory.roster.get(staff, staff.staff), memory.tenants.describe(staff).name)

        return await store.read(read)

    @api.post("/password", dependencies=[Depends(throttled)])
    async def choose_password(request: Request, response: Response, token: Short, password: Short) -> None:
        """It signs in somebody who has no second factor. A link never stands in for one."""
        holder = await link_holder(token)
        hashed = await asyncio.to_thread(password_hash, password)
        staff = await store.write(lambda memory: memory.roster.use_link(token, hashed))
        if holder.member.second_factor:
            await console.sessions.sign_out(request, response)
        else:
            await console.sessions.start(request, response, staff)
