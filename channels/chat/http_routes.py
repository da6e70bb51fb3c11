"""The chat's HTTP routes, for what does not fit its socket: files, and the rating that follows the end."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Header, HTTPException, Request, Response, status

from channels.chat.port import Helpers
from channels.chat.protocol import Ack
from channels.chat.throttle import Throttle, Throttles
from channels.port import Assistant
from channels.web.attachments import FileKey, FileName, FileNumber, download, received
from memory.kit.errors import NotFound


def request_routes(assistant: Assistant, helpers: Helpers, throttles: Throttles) -> APIRouter:
    async def admitted(
        tenant: str, x_ticket: Annotated[str, Header()] = "", x_site_token: Annotated[str | None, Header()] = None
    ) -> str:
        """Ask for all that resuming the chat would."""
        if (line := await assistant.resume(tenant, x_ticket, x_site_token)) is None:
            raise NotFound("That chat is over. Start a new one.")
        await _count(throttles.requests, line.conversation)
        return line.ticket

    router = APIRouter(prefix="/chat/{tenant}", include_in_schema=False)
    Ticket = Annotated[str, Depends(admitted)]

    @router.post("/files")
    async def attach(ticket: Ticket, request: Request, name: FileName, key: FileKey) -> Ack:
        await _count(throttles.files, request.client.host if request.client else "")
        return Ack(key=key, seq=(await helpers.attach(ticket, await received(request, name), key)).seq)

    @router.get("/files/{seq}")
    async def file(ticket: Ticket, seq: FileNumber) -> Response:
        return download(await helpers.file(ticket, seq))

    @router.post("/rating")
    async def rate(
        ticket: Ticket, score: Annotated[int, Body(strict=True)], comment: Annotated[str, Body()] = ""
    ) -> None:
        await helpers.rate(ticket, score, comment)

    return router


async def _count(throttle: Throttle, who: str) -> None:
    if refusal := await throttle.refusal(who):
        wait = {"Retry-After": str(refusal.retry_after)}
        raise HTTPException(status.HTTP_429_TOO_MANY_REQUESTS, refusal.message, wait)
