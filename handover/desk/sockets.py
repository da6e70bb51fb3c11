"""The desk's sockets, which only report. What a rep does goes through the routes."""

from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import aclosing, suppress

from fastapi import WebSocket, WebSocketDisconnect, status
from pydantic_core import to_json

from channels.web.sockets import send_text, until_first
from handover.staff_sessions import Sessions
from memory.identity.staff import NotSignedIn
from memory.kit.errors import Refused


class Feed:
    """It checks the session before each frame, so that signing out stops a socket that is already open."""

    def __init__(self, socket: WebSocket, sessions: Sessions) -> None:
        self._socket = socket
        self._sessions = sessions

    async def run(
        self, *jobs: Callable[[], Coroutine[object, object, None]], **streams: AsyncGenerator[object, None]
    ) -> None:
        """Send each value of each stream as `{"type": name, name: value}`, until the rep leaves or is refused."""
        await self._send(type="ready")
        relays = [self._relay(name, stream) for name, stream in streams.items()]
        beside = [self._answer_pings(), self._sessions.until_signed_out(self._socket), *(job() for job in jobs)]
        await until_first(*beside, *relays)

    async def __aenter__(self) -> "Feed":
        await self._socket.accept()
        return self

    async def __aexit__(self, _: object, error: BaseException | None, __: object) -> bool:
        if isinstance(error, Refused):
            code = "signed_out" if isinstance(error, NotSignedIn) else "refused"
            with suppress(WebSocketDisconnect, RuntimeError):
                await self._socket.send_json({"type": "refused", "code": code, "message": str(error)})
                await self._socket.close(status.WS_1008_POLICY_VIOLATION)
        return isinstance(error, Refused | WebSocketDisconnect)

    async def _relay(self, name: str, stream: AsyncGenerator[object, None]) -> None:
        async with aclosing(stream):
            async for value in stream:
                await self._send(type=name, **{name: value})

    async def _answer_pings(self) -> None:
        while (await self._socket.receive())["type"] != "websocket.disconnect":
            await self._send(type="pong")

    async def _send(self, **frame: object) -> None:
        await self._sessions.staff(self._socket)
        await send_text(self._socket, to_json(frame).decode())
