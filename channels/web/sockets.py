"""What the sockets behind the pages share."""

import asyncio
from collections.abc import Coroutine
from typing import TypeVar

from fastapi import WebSocket, WebSocketDisconnect

Result = TypeVar("Result")


async def until_first(*jobs: Coroutine[object, object, Result]) -> Result:
    """Run the jobs together, and stop the others as soon as one returns or raises."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def send_text(socket: WebSocket, text: str) -> None:
    try:
        await socket.send_text(text)
    except RuntimeError as error:
        # Starlette and uvicorn raise this for a socket that has already closed.
        raise WebSocketDisconnect from error
