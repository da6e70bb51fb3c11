"""The console's page, and every view's routes under one prefix."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, Depends, FastAPI
from fastapi.responses import HTMLResponse

from app.console import replay, sign_in
from app.console.access import Console
from app.console.oversight import routes as oversight
from app.console.procedures import routes as procedures
from app.console.setup import (
    account,
    change_log,
    channels,
    files,
    gaps,
    helpdesks,
    imports,
    keys,
    knowledge,
    language_model,
    onboarding,
    publishing,
    staff,
    testing,
)
from app.evaluation.preview_runner import PreviewRunner
from app.wiring import Application
from channels.web.pages import no_store, page
from channels.web.routing import add_routes
from handover.staff_sessions import SameOrigin


def add_console(app: FastAPI, application: Application) -> None:
    console, previews = Console(application), PreviewRunner(application)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await previews.close()

    api = APIRouter(
        prefix="/console/api",
        dependencies=[Depends(SameOrigin(application.settings.public_url)), Depends(no_store)],
        include_in_schema=False,
    )
    for routes in (
        sign_in,
        account,
        onboarding,
        staff,
        files,
        knowledge,
        publishing,
        channels,
        keys,
        imports,
        change_log,
    ):
        routes.add_to(api, console)
    gaps.add_to(api, console)
    procedures.add_to(api, console)
    testing.add_to(api, console, previews)
    language_model.add_to(api, console, previews)
    replay.add_to(api, console, previews)
    helpdesks.add_to(api, console)
    oversight.add_to(api, console)
    add_routes(app, api)

    router = APIRouter(prefix="/console", include_in_schema=False, lifespan=lifespan)

    @router.get("")
    async def console_page() -> HTMLResponse:
        return page("console/index.html")

    app.include_router(router)
