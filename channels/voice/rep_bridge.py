"""Joins a rep's browser to a call, in whichever processes the two sockets are.

The process that holds a call listens for the others on a port of its own. A rep's audio always goes that way, also
within one process. Frames are mono 16-bit audio at the call's rate.
"""

import asyncio
import logging
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from http import HTTPStatus

import numpy as np
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.http11 import Request, Response

from channels.voice.pipeline.serializer import MAX_FRAME_BYTES
from channels.web.sockets import until_first
from memory.kit.errors import Refused

REPLACED = 4000
_KEY, _STAFF = "X-Call-Key", "X-Staff"
_BACKLOG = 50
# The far end plays all that it is sent, so after a stall the delay would stay for the rest of the call.
_CATCH_UP_SECONDS, _MOST_BEHIND_SECONDS = 0.25, 2.0
_QUIET = 300
# At its finest level the library logs the frames.
_NO_LOG = logging.Logger("patch", logging.CRITICAL)


class RepBridge:
    """The place on one call where a rep's audio plugs in. A second connection takes the place of the first."""

    def __init__(self) -> None:
        self.joined = asyncio.Event()
        self.parted = asyncio.Event()
        """Set once a rep's audio has been there and gone."""
        self.staff: str | None = None
        """Whose audio came last. After a transfer, that of the rep before may linger for a moment."""
        self._line: tuple[int, Callable[[bytes], Awaitable[None]]] | None = None
        self._rep: ServerConnection | None = None
        self._overheard: asyncio.Queue[bytes] = asyncio.Queue(_BACKLOG)

    def open(self, rate: int, play: Callable[[bytes], Awaitable[None]]) -> None:
        self._line = (rate, play)

    def overhear(self, audio: bytes) -> None:
        if self._rep and not self._overheard.full():
            self._overheard.put_nowait(audio)

    async def serve(self, rep: ServerConnection, staff: str | None) -> None:
        self.staff = staff
        earlier, self._rep, self._overheard = self._rep, rep, asyncio.Queue(_BACKLOG)
        self.joined.set()
        self.parted.clear()
        try:
            if earlier:
                await earlier.close(REPLACED)
            with suppress(ConnectionClosed):
                await until_first(self._to_caller(rep), self._to_rep(rep, self._overheard), rep.wait_closed())
        finally:
            if self._rep is rep:
                self._rep = None
                self.joined.clear()
                self.parted.set()

    async def close(self) -> None:
        if self._rep:
            await self._rep.close()

    async def _to_rep(self, rep: ServerConnection, overheard: asyncio.Queue[bytes]) -> None:
        while True:
            await rep.send(await overheard.get())

    async def _to_caller(self, rep: ServerConnection) -> None:
        played_until = 0.0
        async for audio in rep:
            if not self._line or not isinstance(audio, bytes) or not audio or len(audio) % 2:
                continue
            rate, play = self._line
            behind = max(0, played_until - time.monotonic())
            quiet = np.abs(np.frombuffer(audio, np.int16).astype(np.int32)).max() < _QUIET
            if behind < (_CATCH_UP_SECONDS if quiet else _MOST_BEHIND_SECONDS):
                played_until = time.monotonic() + behind + len(audio) / 2 / rate
                await play(audio)


class Peers:
    """Where the other processes connect to this one."""

    def __init__(self, host: str) -> None:
        self._host = host
        self._patches: dict[str, RepBridge] = {}
        self.address: str | None = None

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        try:
            host = socket.gethostbyname(socket.gethostname()) if self._host == "auto" else self._host
            server = await serve(
                self._serve,
                host,
                0,
                process_request=self._admit,
                max_size=MAX_FRAME_BYTES,
                compression=None,
                close_timeout=1,
                logger=_NO_LOG,
            )
        except OSError as error:
            raise Refused(f"TELLONCE_PEER_HOST, {self._host}, is no address of this machine: {error}") from error
        async with server:
            host, port = next(iter(server.sockets)).getsockname()[:2]
            self.address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
            yield

    @contextmanager
    def offering(self, key: str, rep_bridge: RepBridge) -> Iterator[None]:
        self._patches[key] = rep_bridge
        try:
            yield
        finally:
            del self._patches[key]

    def _admit(self, connection: ServerConnection, request: Request) -> Response | None:
        keys = request.headers.get_all(_KEY)
        known = len(keys) == 1 and keys[0] in self._patches
        return None if known else connection.respond(HTTPStatus.NOT_FOUND, "This process holds no such call.")

    async def _serve(self, connection: ServerConnection) -> None:
        if connection.request and (rep_bridge := self._patches.get(connection.request.headers[_KEY])):
            await rep_bridge.serve(connection, connection.request.headers.get(_STAFF))


async def reach(peer: str, key: str, staff: str) -> ClientConnection:
    # The database names the process a moment before that process is ready for the key.
    for pause in (0, 0.1, 0.5, 2):
        await asyncio.sleep(pause)
        with suppress(OSError, WebSocketException):
            return await connect(
                f"ws://{peer}/",
                additional_headers={_KEY: key, _STAFF: staff},
                proxy=None,
                compression=None,
                open_timeout=3,
                close_timeout=1,
                logger=_NO_LOG,
            )
    raise Refused("The server that holds this call is out of reach, so type to the caller. Check TELLONCE_PEER_HOST.")
