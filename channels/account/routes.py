"""The customer's page, and the routes behind it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Header
from fastapi.responses import HTMLResponse
from pydantic import JsonValue

from channels.account.view import Account, account_of
from channels.port import Assistant
from channels.web.pages import no_store, page
from memory.facts.facts import FactStatus
from memory.privacy.erasure import Receipt
from memory.privacy.self_service import NotVerified, SelfService

STAFF_ONLY = ("private_note",)
"""Tables that stand only in the copy that the company makes."""


def account_routes(assistant: Assistant, self_service: SelfService) -> APIRouter:
    async def proved(
        tenant: str, x_ticket: Annotated[str, Header()] = "", x_site_token: Annotated[str | None, Header()] = None
    ) -> str:
        """Ask for all that resuming the chat would: a signed-in customer's ticket is no use without their token."""
        if await assistant.resume(tenant, x_ticket, x_site_token) is None:
            raise NotVerified("That chat has ended. Start a new one and prove who you are, then come back here.")
        return x_ticket

    api = APIRouter(prefix="/api/{tenant}", dependencies=[Depends(no_store)])
    Ticket = Annotated[str, Depends(proved)]

    @api.get("/memory")
    async def overview(ticket: Ticket) -> Account:
        return account_of(await self_service.overview(ticket))

    @api.patch("/memory")
    async def switch_memory(ticket: Ticket, on: Annotated[bool, Body(embed=True)]) -> None:
        await self_service.switch_memory(ticket, on=on)

    @api.delete("/memory")
    async def delete_everything(ticket: Ticket) -> Receipt:
        return await self_service.delete_everything(ticket)

    @api.put("/memory/field/{field}")
    async def correct(ticket: Ticket, field: str, value: Annotated[str, Body(embed=True)]) -> FactStatus:
        return (await self_service.correct(ticket, field, value)).status

    @api.delete("/memory/{what}/{name}")
    async def delete(ticket: Ticket, what: Literal["field", "item", "conversation"], name: str) -> Receipt:
        return await self_service.delete(ticket, what, name)

    @api.post("/addresses/remove")
    async def remove_address(ticket: Ticket, address: Annotated[str, Body(embed=True, max_length=320)]) -> None:
        await self_service.remove_address(ticket, address)

    @api.get("/export")
    async def export(ticket: Ticket) -> dict[str, JsonValue]:
        return {name: rows for name, rows in (await self_service.export(ticket)).items() if name not in STAFF_ONLY}

    router = APIRouter(prefix="/account", include_in_schema=False)
    router.include_router(api)

    # Any site may frame the page: it has no cookie, and shows only what the framing widget's own ticket opens.
    @router.get("")
    async def account_page() -> HTMLResponse:
        return page("account/index.html", framed_by="*")

    return router
