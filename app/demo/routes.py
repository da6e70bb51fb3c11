"""The demo's pages, and the shortcuts that only it has: signing in with no password, and reading others' codes."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Request, Response
from fastapi.responses import HTMLResponse

from app.demo.company import TENANT, seed
from app.demo.inbox import Inbox, InboxMessage
from app.wiring import Application
from channels.port import Arrival
from channels.web.pages import no_store, page
from handover.staff_sessions import SameOrigin, Sessions
from handover.store import Memory
from memory.conversations.events import Channel
from memory.identity.scopes import Role
from memory.kit.errors import NotFound
from memory.records.records import Record

TOKEN_LIFETIME = timedelta(hours=12)


@dataclass(frozen=True)
class Shopper:
    key: str
    name: str
    email: str
    phone: str


@dataclass(frozen=True)
class Colleague:
    key: str
    id: str
    name: str
    role: Role


@dataclass(frozen=True)
class Storefront:
    name: str
    tenant: str
    voice: bool
    customers: list[Shopper]
    staff: list[Colleague]
    articles: list[str]


@dataclass(frozen=True)
class ShopSession:
    token: str
    records: list[Record]


def demo_routes(application: Application, inbox: Inbox) -> APIRouter:
    """Seed the company if that is still to do, and return its routes."""
    demo = seed(application)
    company = demo.company
    api = APIRouter(
        prefix="/demo", dependencies=[Depends(SameOrigin(application.settings.public_url)), Depends(no_store)]
    )

    @api.get("/company")
    async def storefront() -> Storefront:
        shoppers = [Shopper(key, person.name, person.email, person.phone) for key, person in company.customers.items()]
        staff = [Colleague(key, member.staff, member.name, member.role) for key, member in demo.staff.items()]
        titles = [article.title for article in company.articles]
        return Storefront(company.name, TENANT, application.settings.voice, shoppers, staff, titles)

    @api.post("/shop/session", response_model_exclude_defaults=True)
    async def sign_in_to_shop(customer: Annotated[str, Body(embed=True)]) -> ShopSession:
        if (person := company.customers.get(customer)) is None:
            raise NotFound(f"The demo's customers are {', '.join(company.customers)}.")

        def records(memory: Memory) -> list[Record]:
            try:
                return memory.records.of(memory.customers.known_as(demo.tenant, customer))
            except NotFound:
                return []

        expires = application.store.clock.now() + TOKEN_LIFETIME
        token = demo.site_key.sign(customer, expires, name=person.name, email=person.email, phone=person.phone)
        return ShopSession(token, await application.store.read(records))

    @api.post("/desk/session")
    async def sign_in_to_desk(request: Request, response: Response, who: str = "sam") -> None:
        if who not in demo.staff:
            raise NotFound(f"The demo's staff are {', '.join(demo.staff)}.")
        await Sessions(application.store).start(request, response, demo.staff[who])

    @api.post("/shift")
    async def keep_staff_present() -> None:
        """One browser can be only one of them, so the tour stands in for the others' open desks."""

        def write(memory: Memory) -> None:
            for member in demo.staff.values():
                if member.role is not Role.ADMIN:
                    memory.reps.heartbeat(member)

        await application.store.write(write)

    @api.post("/crowd")
    async def let_customers_write_in() -> None:
        for script in company.crowd:
            token = (await sign_in_to_shop(script.customer)).token if script.customer else None
            line = await application.assistant.open(Arrival(TENANT, Channel.CHAT, site_token=token))
            for number, words in enumerate(script.says):
                await application.assistant.hear(line, words, str(number))
                await application.assistant.settled(line.conversation)

    @api.get("/inbox")
    async def letters() -> list[InboxMessage]:
        return list(inbox.letters)

    router = APIRouter(include_in_schema=False)
    router.include_router(api)

    @router.get("/")
    async def tour() -> HTMLResponse:
        return page("demo/index.html")

    @router.get("/demo/shop")
    async def shop() -> HTMLResponse:
        return page("demo/shop.html", framed_by="'self'")

    return router
