"""The desk's page, and the routes behind it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, Depends, FastAPI, Query, Request, Response, WebSocket
from fastapi.responses import HTMLResponse

from channels.web.pages import no_store, page
from channels.web.routing import add_routes
from handover.desk import assistance_routes, conversation_routes, later_routes, shift_routes
from handover.desk.assistance import Assistance
from handover.desk.service import Desk
from handover.desk.sockets import Feed
from handover.staff_sessions import SameOrigin, Sessions
from memory.identity.scopes import Role, StaffScope
from memory.identity.staff import NotSignedIn
from memory.kit.ids import ConversationId

Short = Annotated[str, Body(max_length=320)]


@dataclass(frozen=True)
class SignedIn:
    id: str
    name: str
    role: Role
    company: str


def add_desk(app: FastAPI, desk: Desk, assistance: Assistance, public_url: str | None) -> None:
    def under(path: str) -> APIRouter:
        guards = [Depends(SameOrigin(public_url)), Depends(no_store)]
        return APIRouter(prefix=f"/desk/api{path}", dependencies=guards, include_in_schema=False)

    api, store, sessions = under(""), desk.store, Sessions(desk.store)
    Rep = Annotated[StaffScope, Depends(sessions.staff)]

    async def describe(rep: StaffScope) -> SignedIn:
        return SignedIn(rep.staff, rep.name, rep.role, await store.read(lambda m: m.tenants.describe(rep).name))

    @api.post("/session")
    async def sign_in(
        request: Request, response: Response, email: Short, password: Short, code: Short = ""
    ) -> SignedIn:
        return await describe(await sessions.sign_in(request, response, email, password, code))

    @api.get("/session")
    async def signed_in(rep: Rep) -> SignedIn:
        return await describe(rep)

    @api.delete("/session")
    async def sign_out(request: Request, response: Response) -> None:
        with suppress(NotSignedIn):
            await desk.leave(await sessions.staff(request))
        await sessions.sign_out(request, response)

    @api.websocket("/queue")
    async def watch_queue(socket: WebSocket) -> None:
        async with Feed(socket, sessions) as feed:
            rep = await sessions.staff(socket)
            await store.write(lambda memory: memory.reps.heartbeat(rep))
            await feed.run(lambda: desk.keep_present(rep), queue=desk.watch_queue(rep), snapshot=desk.watch_desk(rep))

    @api.websocket("/conversations/{conversation}")
    async def watch_conversation(
        socket: WebSocket, conversation: ConversationId, after: Annotated[int, Query(ge=0, lt=2**31)] = 0
    ) -> None:
        async with Feed(socket, sessions) as feed:
            rep = await sessions.staff(socket)
            await desk.open(rep, conversation)
            await feed.run(
                state=desk.watch_state(rep, conversation),
                event=desk.follow(rep, conversation, after),
                brief=desk.watch_brief(rep, conversation),
                typing=desk.watch_typing(conversation),
            )

    one_conversation = under("/conversations/{conversation}")
    conversation_routes.add_to(one_conversation, desk, sessions)
    later_routes.add_to(one_conversation, desk, sessions)
    assistance_routes.add_to(api, desk, sessions, assistance)
    shift_routes.add_to(api, desk, sessions)
    add_routes(app, api, one_conversation)

    @app.get("/desk", include_in_schema=False)
    async def desk_page() -> HTMLResponse:
        return page("desk/index.html", framed_by="'self'")
