"""The desk's page, and the routes behind it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Query, Request, Response, WebSocket
from fastapi.responses import HTMLResponse

from handover.attention import Matter
from handover.desk import Desk
from handover.feeds import Feed
from handover.sessions import SameOrigin, Sessions
from handover.sources import Source
from memory.conversations.events import Event
from memory.identity.scopes import StaffScope
from memory.ids import ConversationId
from static.pages import no_store, page

Short = Annotated[str, Body(max_length=320)]


@dataclass(frozen=True)
class SignedIn:
    name: str
    company: str


def desk_routes(desk: Desk, public_url: str | None = None) -> APIRouter:
    sessions = Sessions(desk)
    api = APIRouter(prefix="/api", dependencies=[Depends(SameOrigin(public_url)), Depends(no_store)])
    Rep = Annotated[StaffScope, Depends(sessions.staff)]

    @api.post("/session")
    async def sign_in(request: Request, response: Response, email: Short, password: Short) -> SignedIn:
        return await signed_in(await sessions.sign_in(request, response, email, password))

    @api.get("/session")
    async def signed_in(rep: Rep) -> SignedIn:
        return SignedIn(rep.name, await desk.company(rep))

    @api.delete("/session")
    async def sign_out(request: Request, response: Response) -> None:
        await sessions.sign_out(request, response)

    @api.websocket("/queue")
    async def watch_queue(socket: WebSocket) -> None:
        async with Feed(socket, sessions) as feed:
            await feed.run(queue=desk.watch_queue(await sessions.staff(socket)))

    @api.websocket("/conversations/{conversation}")
    async def watch_conversation(
        socket: WebSocket, conversation: ConversationId, after: Annotated[int, Query(ge=0, lt=2**31)] = 0
    ) -> None:
        async with Feed(socket, sessions) as feed:
            rep = await sessions.staff(socket)
            await feed.run(event=desk.follow(rep, conversation, after), brief=desk.watch_brief(rep, conversation))

    @api.get("/conversations/{conversation}/source")
    async def source(rep: Rep, conversation: ConversationId, id: str) -> Source:
        return await desk.source(rep, conversation, id)

    @api.post("/conversations/{conversation}/claim")
    async def claim(rep: Rep, conversation: ConversationId) -> None:
        await desk.claim(rep, conversation)

    @api.post("/conversations/{conversation}/messages")
    async def say(rep: Rep, conversation: ConversationId, text: Annotated[str, Body()], key: Short) -> Event:
        return await desk.say(rep, conversation, text, key)

    @api.post("/conversations/{conversation}/finish")
    async def finish(rep: Rep, conversation: ConversationId) -> None:
        await desk.finish(rep, conversation)

    @api.get("/matters")
    async def matters(rep: Rep) -> list[Matter]:
        return await desk.matters(rep)

    @api.post("/matters/{matter}")
    async def settle(rep: Rep, matter: str, accept: Annotated[bool, Body(embed=True)]) -> None:
        await desk.settle(rep, matter, accept=accept)

    router = APIRouter(prefix="/desk", include_in_schema=False)
    router.include_router(api)

    @router.get("")
    async def desk_page() -> HTMLResponse:
        return page("desk/index.html", framed_by="'self'")

    return router
