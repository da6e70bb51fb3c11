"""What a process does when more comes in than it can answer: calls first, then chats under way, then new ones."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from app.dialogue.engine import Stage

READ_AT_ONCE, FINISHED_AT_ONCE = 3, 4
"""Together fewer than the store has threads, so that a call, a receipt or a rep's request always finds one."""


class Backlog:
    """Counts the customers' work that waits for this process. A turn that waits for a language model is not counted."""

    def __init__(self, limit: int) -> None:
        self.size = 0
        self._limit = limit
        self._behind_from = max(limit // 8, 1)
        self._places = {"read": asyncio.Semaphore(READ_AT_ONCE), "finish": asyncio.Semaphore(FINISHED_AT_ONCE)}

    @property
    def is_behind(self) -> bool:
        return self.size >= self._behind_from

    @property
    def is_full(self) -> bool:
        return self.size >= self._limit

    @property
    def has_room_for_mail(self) -> bool:
        """Mail stops well short of the backlog at which it would turn a visitor away."""
        return self.size < max(self._behind_from // 4, 1)

    @property
    def room_for_abandoned(self) -> int:
        """How many turns of a failed process to take over now. There is always room for some, or they could starve."""
        return max(self._limit // 2 - self.size, self._behind_from)

    @contextmanager
    def counting(self) -> Iterator[None]:
        self.size += 1
        try:
            yield
        finally:
            self.size -= 1

    @asynccontextmanager
    async def in_line(self, sandbox: Stage) -> AsyncIterator[None]:
        """Wait for a place among the turns that are at this stage, in the order of arrival."""
        with self.counting():
            await self._places[sandbox].acquire()
        try:
            yield
        finally:
            self._places[sandbox].release()
