"""Wakes whoever waits on a topic, such as a conversation, once a transaction that touched it has committed."""

import asyncio
import contextlib
import threading
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Iterable

# Another process, such as the command line, can write without waking this one.
LOOK_AGAIN_SECONDS = 3.0


class Changes:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: dict[str, set[Callable[[], object]]] = defaultdict(set)

    def publish(self, topics: Iterable[str]) -> None:
        with self._lock:
            wakers = [wake for topic in topics for wake in self._waiting.get(topic, ())]
        for wake in wakers:
            # The waiter's event loop may have closed since it subscribed.
            with contextlib.suppress(RuntimeError):
                wake()

    async def watch(self, topic: str) -> AsyncGenerator[None, None]:
        """Yield at once, and again whenever the topic may have changed."""
        changed = asyncio.Event()
        loop = asyncio.get_running_loop()

        def wake() -> None:
            loop.call_soon_threadsafe(changed.set)

        with self._lock:
            self._waiting[topic].add(wake)
        try:
            while True:
                changed.clear()
                yield
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_AGAIN_SECONDS):
                        await changed.wait()
        finally:
            with self._lock:
                self._waiting[topic].discard(wake)
                if not self._waiting[topic]:
                    del self._waiting[topic]
