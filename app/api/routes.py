"""Puts the API's routes under one prefix."""

from dataclasses import dataclass
from urllib.parse import unquote

from fastapi import APIRouter, Depends, FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

from app.api import company, conversations, customers, facts, issues, privacy
from app.api.access import MEMORY_OFF, Gate
from app.api.schemas import Refusal
from app.wiring import Application
from channels.web.pages import no_store
from channels.web.routing import add_routes

PREFIX = "/api/v1"
REFUSALS = {
    400: "The policy or a rule refuses it.",
    401: "The key is missing, unknown or revoked.",
    403: "The key lacks the permission.",
    404: "The key's tenant has no such thing.",
    409: "It is no longer possible, or the idempotency key was used for something else.",
    413: "The body is too large.",
    422: "The request is malformed.",
    MEMORY_OFF: "The customer has switched memory off.",
    429: "A limit was reached.",
}


def add_api(app: FastAPI, application: Application) -> None:
    gate = Gate(application.store, application.settings.api_requests_per_minute)
    api = APIRouter(
        prefix=PREFIX,
        dependencies=[Depends(no_store)],
        responses={status: {"model": Refusal, "description": why} for status, why in REFUSALS.items()},
        generate_unique_id_function=lambda route: route.name,
    )
    customers.add_to(api, gate)
    conversations.add_to(api, gate, application.assistant)
    for routes in (facts, issues, privacy, company):
        routes.add_to(api, gate)
    add_routes(app, api)
    app.add_middleware(_EscapedSlashes)


@dataclass(frozen=True)
class _EscapedSlashes:
    """Routing follows decoding, so a request to erase the customer "bob/memory" would erase the memory of "bob"."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and f"{PREFIX}/" in scope["path"]:
            segments = (unquote(segment) for segment in scope["raw_path"].split(b"/"))
            scope = {**scope, "path": "/".join(s.replace("%", "%25").replace("/", "%2F") for s in segments)}
        await self.app(scope, receive, send)
