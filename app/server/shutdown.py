"""Graceful shutdown: the HTTP server lets its calls finish before it stops."""

import socket
import time
from types import FrameType

import structlog
import uvicorn
from fastapi import FastAPI

from app.server.application import server_config
from app.server.middleware import Connections
from app.wiring import Application


class DrainingServer(uvicorn.Server):
    """It goes on serving while it drains, since a carrier asks over HTTP what a call should do next.

    Chats need no such wait: their turns are finished, and their clients reconnect and resume.
    """

    def __init__(self, app: FastAPI, application: Application, listening: socket.socket) -> None:
        super().__init__(server_config(app, *listening.getsockname()[:2]))
        self._application = application
        self._connections: Connections = app.state.connections
        self._deadline: float | None = None

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if self._deadline is None:
            self._deadline = time.monotonic() + self._application.settings.drain_seconds
        else:
            self.should_exit = True

    async def on_tick(self, counter: int) -> bool:
        if self._deadline is not None:
            calls = self._connections.open["call"]
            if not self._application.draining.is_set():
                structlog.get_logger().info("draining", calls=calls)
                self._application.draining.set()
            self.should_exit |= not calls or time.monotonic() > self._deadline
        return await super().on_tick(counter)
