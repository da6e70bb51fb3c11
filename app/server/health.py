"""Liveness, readiness and metrics, for a supervisor, a load balancer and Prometheus."""

import asyncio
import secrets
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from app.server.middleware import Connections
from app.wiring import Application
from memory.kit.errors import Unavailable

READY_WITHIN_SECONDS = 3.0


def probe_routes(application: Application, connections: Connections) -> APIRouter:
    router, metrics = APIRouter(), application.metrics

    @router.get("/healthz")
    async def healthz() -> dict[str, str]:
        """Whether the process is alive. Restarting it would not bring a database back, so that is not asked."""
        return {"status": "ok"}

    @router.get("/readyz", responses={503: {"description": "It is stopping, or cannot write to the database."}})
    async def readyz() -> dict[str, str]:
        """Whether a balancer should send it new work."""
        if application.draining.is_set():
            raise HTTPException(503, "This server is stopping.")
        try:
            # The store's own threads may all be waiting for the database.
            await asyncio.to_thread(application.store.database.check_writable, READY_WITHIN_SECONDS)
        except Unavailable as error:
            raise HTTPException(503, str(error)) from error
        return {"status": "ready"}

    @router.get("/metrics", include_in_schema=False)
    async def scrape(authorization: Annotated[str, Header()] = "") -> Response:
        if (token := application.settings.metrics_token) is None:
            raise HTTPException(404, "Metrics are off. Set TELLONCE_METRICS_TOKEN.")
        if not secrets.compare_digest(authorization.encode(), f"Bearer {token.get_secret_value()}".encode()):
            raise HTTPException(401, "Send TELLONCE_METRICS_TOKEN as a bearer token.", {"WWW-Authenticate": "Bearer"})
        for kind in ("request", "socket", "call"):
            metrics.connections.labels(kind).set(connections.open[kind])
        metrics.backlog.set(application.assistant.backlog.size)
        try:
            await application.store.read(metrics.read)
            metrics.database_up.set(1)
        except Unavailable:
            metrics.database_up.set(0)
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    return router
