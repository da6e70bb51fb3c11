"""Publish and subscribe: wakes whoever waits on a topic once a transaction that touched it has committed."""

import asyncio
import contextlib
import secrets
import threading
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Iterable, Mapping
from typing import Any

import psycopg
import structlog
from sqlmodel import Session

from memory.db.engine import Database

# On SQLite another process, such as the command line, writes without waking this one.
LOOK_AGAIN_SECONDS = 3.0
RECONNECT_SECONDS = 0.5
CHANNEL = "tellonce"

Payload = list[Any] | None
"""What a writer in this process added under a topic. With None, the waiter must look for itself."""


class PubSub:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._process = secrets.token_hex(4)
        self._lock = threading.Lock()
        self._waiting: dict[str, set[Callable[[Payload], object]]] = defaultdict(set)

    def announce(self, session: Session, topics: Iterable[str]) -> None:
        """Have PostgreSQL tell the other processes when, and only if, the transaction commits."""
        if not self._database.is_sqlite and (notices := [f"{self._process} {topic}" for topic in topics]):
            session.connection().exec_driver_sql(
                f"SELECT pg_notify('{CHANNEL}', notice) FROM unnest(%s::text[]) AS notice", (notices,)
            )

    def publish(self, topics: Iterable[str], news: Mapping[str, list[Any]] | None = None) -> None:
        with self._lock:
            wakers = [(topic, wake) for topic in topics for wake in self._waiting.get(topic, ())]
        for topic, wake in wakers:
            # The waiter's event loop may have closed since it subscribed.
            with contextlib.suppress(RuntimeError):
                wake(news.get(topic) if news else None)

    async def listen(self) -> None:
        """Pass on what other processes announce, until cancelled."""
        while not self._database.is_sqlite:
            try:
                async with await psycopg.AsyncConnection.connect(self._database.dsn, autocommit=True) as connection:
                    await connection.execute(f"LISTEN {CHANNEL}")
                    # Whatever was announced while nobody listened is lost.
                    self.publish(list(self._waiting))
                    async for notice in connection.notifies():
                        process, _, topic = notice.payload.partition(" ")
                        if process != self._process:
                            self.publish([topic])
            except psycopg.OperationalError:
                structlog.get_logger().warning("database_unreachable")
                # The pool's connections died with this one, and each would fail whoever used it next.
                self._database.close()
                await asyncio.sleep(RECONNECT_SECONDS)

    async def watch(self, topic: str, every: float = LOOK_AGAIN_SECONDS) -> AsyncGenerator[Payload, None]:
        """Yield at once, whenever the topic may have changed, and at least `every` so many seconds."""
        changed = asyncio.Event()
        loop = asyncio.get_running_loop()
        heard: Payload = None

        def hear(news: Payload) -> None:
            nonlocal heard
            heard = None if heard is None or news is None else heard + news
            changed.set()

        def wake(news: Payload) -> None:
            loop.call_soon_threadsafe(hear, news)

        with self._lock:
            self._waiting[topic].add(wake)
        try:
            while True:
                changed.clear()
                told, heard = heard or None, []
                yield told
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(min(every, LOOK_AGAIN_SECONDS) if self._database.is_sqlite else every):
                        await changed.wait()
        finally:
            with self._lock:
                self._waiting[topic].discard(wake)
                if not self._waiting[topic]:
                    del self._waiting[topic]
