"""Middleware: limits on bodies and connections, the widget's origins, and default headers."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from fastapi import HTTPException, status
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from handover.staff_sessions import SameOrigin
from handover.store import Memory, Store
from memory.conversations.attachments.uploads import MAX_FILE_BYTES
from memory.kit.errors import NotFound, Unavailable

MAX_BODY_BYTES = 1_048_576
UPLOADS = {
    r"/(chat|desk/api)/.+/files": MAX_FILE_BYTES,
    r"/console/api/customers/[^/]+/documents": MAX_FILE_BYTES,
    r"/console/api/uploads/.+": 25 * 2**20,
}
_WIDGET = re.compile(r"/(?:chat|call-in)/([^/]+)")
_CALL = re.compile(r"/voice/|/desk/api/calls/")
_PROBES = ("/healthz", "/readyz", "/metrics")


@dataclass(frozen=True)
class BodyLimit:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        limit = next((size for path, size in UPLOADS.items() if re.fullmatch(path, scope["path"])), MAX_BODY_BYTES)
        too_large = f"A request's body may have at most {limit:,} bytes."
        if int(Headers(scope=scope).get("content-length", 0)) > limit:
            return await _refuse(scope, receive, send, 413, too_large)
        size = 0

        async def counting() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > limit:
                raise HTTPException(413, too_large)
            return message

        return await self.app(scope, counting, send)


class WidgetOrigins:
    """The widget runs on the company's own sites. Its routes use no cookie, so any site may, until some are listed."""

    def __init__(self, app: ASGIApp, store: Store, public_url: str | None) -> None:
        self._app = app
        self._store = store
        self._own = SameOrigin(public_url)
        self._across = CORSMiddleware(app, ["*"], ["GET", "POST"], ["*"], expose_headers=["Retry-After"])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (widget := _WIDGET.match(scope.get("path", ""))):
            return await self._app(scope, receive, send)

        def listed(memory: Memory) -> tuple[str, ...]:
            with suppress(NotFound):
                return memory.origins.allowed(memory.tenants.named(widget[1]))
            return ()

        try:
            await self._own(connection := HTTPConnection(scope))
        except HTTPException:
            origin = connection.headers.get("origin")
            if (allowed := await self._store.read(listed)) and origin not in allowed:
                cause = "The chat is not allowed on this site. An admin can add it in the console, under Widget."
                return await _refuse(scope, receive, send, 403, cause)
        return await self._across(scope, receive, send)


@dataclass
class Connections:
    """The requests and sockets that this process has in hand, by kind."""

    limit: int
    open: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Admission:
    """Counts connections, and turns them away past the limit or while the database is down."""

    app: ASGIApp
    connections: Connections

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] in _PROBES:
            return await self.app(scope, receive, send)
        if self.connections.open.total() >= self.connections.limit:
            cause = f"This server holds its limit of {self.connections.limit:,} connections. Try again in a moment."
            return await _refuse(scope, receive, send, 503, cause)
        kind = "request" if scope["type"] == "http" else "call" if _CALL.match(scope["path"]) else "socket"
        self.connections.open[kind] += 1
        try:
            await self.app(scope, receive, send)
        except* Unavailable as errors:
            # The answer may have begun, or the socket have closed, and then the client learns of it from that.
            with suppress(RuntimeError, OSError):
                await _refuse(scope, receive, send, 503, str(errors.exceptions[0]))
        finally:
            self.connections.open[kind] -= 1


@dataclass(frozen=True)
class DefaultHeaders:
    """A route's own header stands."""

    app: ASGIApp
    headers: Mapping[str, str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                given = MutableHeaders(scope=message)
                for name, value in self.headers.items():
                    given.setdefault(name, value)
            await send(message)

        return await self.app(scope, receive, with_headers if scope["type"] == "http" else send)


def safe_headers(public_url: str | None) -> dict[str, str]:
    https = {"Strict-Transport-Security": "max-age=31536000"} if (public_url or "").startswith("https:") else {}
    return https | {
        "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }


async def _refuse(scope: Scope, receive: Receive, send: Send, code: int, cause: str) -> None:
    if scope["type"] == "http":
        return await JSONResponse({"detail": cause}, code, {"Retry-After": "1"} if code == 503 else {})(
            scope, receive, send
        )
    closing = status.WS_1013_TRY_AGAIN_LATER if code == 503 else status.WS_1008_POLICY_VIOLATION
    return await send({"type": "websocket.close", "code": closing, "reason": cause})
