"""Adds a large router to the server."""

from fastapi import APIRouter, FastAPI


def add_routes(app: FastAPI, *routers: APIRouter) -> None:
    """Serve these routes as they are. Each router has its whole prefix and its guards, and no lifespan.

    `include_router` builds every route over again for each level of nesting, the last time during the first request.
    """
    for router in routers:
        app.router.routes.extend(router.routes)
