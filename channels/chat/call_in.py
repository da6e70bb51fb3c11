"""The route from which the widget gets a call-in code. The code is in no log, so this is the only way to it."""

import phonenumbers
from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from channels.port import Assistant
from memory.kit.errors import Refused, TooMany
from memory.store import Memory, Store

# The widget runs on the company's own site. No cookie is read, so a page gets only what its own ticket opens.
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Content-Type",
    "Access-Control-Allow-Methods": "POST",
    "Cache-Control": "no-store",
}


class _Asking(BaseModel):
    ticket: str = Field(max_length=200)
    site_token: str | None = Field(default=None, max_length=8192)


def call_in_routes(assistant: Assistant, store: Store, default_number: str | None) -> APIRouter:
    router = APIRouter(prefix="/call-in", include_in_schema=False)

    @router.options("/{tenant}")
    async def preflight() -> Response:
        return Response(status_code=204, headers=_HEADERS)

    @router.post("/{tenant}")
    async def issue(tenant: str, asking: _Asking) -> JSONResponse:
        def write(memory: Memory) -> dict[str, object]:
            chat = memory.visits.with_ticket(asking.ticket)
            call_in = memory.codes.call_ins.issue(chat)
            numbers = memory.phone_numbers.all(memory.tenants.named(tenant))
            own = min(numbers, key=lambda number: number.agent != chat.agent, default=None)
            seconds = int((call_in.expires_at - memory.now).total_seconds())
            number = own.number if own else default_number
            return {"code": call_in.code, "expires_in": seconds, "number": number, "written": _written(number)}

        try:
            # As when resuming the chat, a signed-in customer's ticket is no use without their token.
            if await assistant.resume(tenant, asking.ticket, asking.site_token) is None:
                raise Refused("That chat has ended. Start a new one and prove who you are.")
            return JSONResponse(await store.write(write), headers=_HEADERS)
        except Refused as refusal:
            detail = str(refusal).encode(errors="replace").decode()
            return JSONResponse({"detail": detail}, 429 if isinstance(refusal, TooMany) else 403, _HEADERS)

    return router


def _written(number: str | None) -> str | None:
    if number is None:
        return None
    try:
        return phonenumbers.format_number(phonenumbers.parse(number), phonenumbers.PhoneNumberFormat.INTERNATIONAL)
    except phonenumbers.NumberParseException:
        return number
