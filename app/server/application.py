"""The web application: every package's routes, and what holds for all of them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import uvicorn
from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.api.routes import add_api
from app.assist.client import StaffCalls
from app.assist.desk import ModelAtDesk
from app.bridges.sms import sms_routes
from app.bridges.voice.routes import telephony_routes
from app.console.routes import add_console
from app.metrics import Timing
from app.server.chat_capacity import ChatCapacity
from app.server.health import probe_routes
from app.server.middleware import (
    MAX_BODY_BYTES,
    Admission,
    BodyLimit,
    Connections,
    DefaultHeaders,
    WidgetOrigins,
    safe_headers,
)
from app.wiring import Application
from channels.account.routes import account_routes
from channels.chat.call_in import call_in_routes
from channels.chat.routes import ChatLimits, chat_routes
from channels.mail.routes import mail_routes
from handover.desk.removals import WouldRemove
from handover.desk.routes import add_desk
from handover.desk.widget import WidgetSide
from handover.helpdesks.routes import helpdesk_routes
from memory.identity.staff import CodeNeeded, NotSignedIn
from memory.kit.errors import Changed, Conflict, NotFound, Refused, TooMany
from memory.privacy.self_service import NotVerified

if TYPE_CHECKING:
    from channels.voice import Speech

# A proxy must be the one to close an idle connection, or a POST that it sends just then gets a 502.
# Caddy keeps one for 2 minutes, and Google's balancer for 10.
KEEP_ALIVE_SECONDS = 620
STATUS = {NotSignedIn: 401, NotVerified: 403, NotFound: 404, Conflict: 409, CodeNeeded: 428, TooMany: 429}


def create_app(
    application: Application,
    *,
    speech: "Speech | None" = None,
    demo: APIRouter | None = None,
    chat_limits: ChatLimits | None = None,
    works: bool = True,
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        worker = asyncio.create_task(application.worker.run() if works else application.store.pubsub.listen())
        yield
        await application.assistant.settled()
        worker.cancel()
        with suppress(asyncio.CancelledError):
            await worker

    # The stock pages for reading the API description load their scripts from another site.
    app = FastAPI(title="Tellonce", lifespan=lifespan, docs_url=None, redoc_url=None)
    settings, app.state.connections = application.settings, Connections(application.settings.max_connections)
    # The last to be added is the first to see a request.
    app.add_middleware(BodyLimit)
    app.add_middleware(WidgetOrigins, application.store, settings.public_url)
    app.add_middleware(Admission, app.state.connections)
    app.add_middleware(DefaultHeaders, safe_headers(settings.public_url))
    app.add_middleware(Timing, application.metrics)
    app.add_middleware(ProxyHeadersMiddleware, [str(network) for network in settings.trusted_proxies])
    app.add_exception_handler(Refused, _refused)
    app.add_exception_handler(RequestValidationError, _invalid)

    app.include_router(probe_routes(application, app.state.connections))
    add_api(app, application)
    add_console(app, application)
    app.include_router(helpdesk_routes(application.store, application.helpdesk_bridge, application.settings.public_url))
    if application.mail:
        app.include_router(mail_routes(application.mail.links))
    helpers, calls = WidgetSide(application.store), application.settings.voice
    capacity = ChatCapacity(application.assistant, app.state.connections, application.metrics)
    app.include_router(
        chat_routes(application.assistant, helpers, capacity, application.store.limits, chat_limits, calls=calls)
    )
    app.include_router(account_routes(application.assistant, application.self_service))
    assistance = ModelAtDesk(
        application.store, StaffCalls(application.store, application.llms), application.models.entailment
    )
    add_desk(app, application.desk, assistance, application.settings.public_url)
    if application.settings.voice:
        app.include_router(call_in_routes(application.assistant, application.store, application.settings.twilio_number))
    app.include_router(sms_routes(application.store, settings))
    app.include_router(telephony_routes(application, speech, demo=demo is not None))
    if demo:
        app.include_router(demo)
    else:
        app.add_api_route("/", lambda: RedirectResponse("/desk"), include_in_schema=False)
    # The widget's modules are imported by the company's own site, on another origin.
    for_any_site = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-cache"}
    app.mount("/static", DefaultHeaders(_Assets(StaticFiles(packages=[("static", ".")])), for_any_site))
    return app


def server_config(app: FastAPI, host: str, port: int) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        host,
        port,
        ws_max_size=MAX_BODY_BYTES,
        # Compression would cost each open chat a third of a megabyte, for messages of a few words.
        ws_per_message_deflate=False,
        proxy_headers=False,
        server_header=False,
        log_config=None,
        access_log=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=10,
    )


async def _refused(_: Request, error: Exception) -> JSONResponse:
    status = next((status for kind, status in STATUS.items() if isinstance(error, kind)), 400)
    removal = {"removal": asdict(error.removal)} if isinstance(error, WouldRemove) else {}
    now = {"now": error.now} if isinstance(error, Changed) else {}
    return JSONResponse({"detail": str(error).encode(errors="replace").decode(), **removal, **now}, status)


async def _invalid(request: Request, error: Exception) -> JSONResponse:
    """The stock answer echoes the input, which may be a password."""
    faults = error.errors()[:10] if isinstance(error, RequestValidationError) else []
    detail = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in faults)
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, 422)


@dataclass(frozen=True)
class _Assets:
    """A page is served only by its own route, which gives it its policy."""

    files: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"].endswith((".py", ".pyc", ".html")):
            return await JSONResponse({"detail": "Not Found"}, 404)(scope, receive, send)

        return await self.files(scope, receive, send)
