"""The base of this channel's processors."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from pipecat.frames.frames import Frame
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor


class Processor(FrameProcessor):
    """A processor whose tasks end with the call, and whose failures end the call instead of leaving it mute."""

    def __init__(self, *, queued: bool = True) -> None:
        super().__init__(enable_direct_mode=not queued)
        self._tasks: set[asyncio.Task[None]] = set()

    async def handle(self, frame: Frame, direction: FrameDirection) -> None:
        """Consume the frame or push it on."""
        raise NotImplementedError

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        await self.handle(frame, direction)

    def spawn(self, work: Callable[[], Coroutine[Any, Any, None]]) -> asyncio.Task[None]:
        async def reporting() -> None:
            try:
                await work()
            except Exception as error:
                await self.push_error(type(error).__name__, error)

        task = asyncio.create_task(reporting(), name=self.name)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def stop(self, *tasks: asyncio.Task[None] | None) -> None:
        if running := [task for task in tasks if task and task.cancel()]:
            await asyncio.wait(running)

    async def cleanup(self) -> None:
        await super().cleanup()  # type: ignore[no-untyped-call]
        while self._tasks:
            await self.stop(*self._tasks)
            await asyncio.sleep(0)
