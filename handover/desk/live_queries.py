"""Live queries: a read becomes a stream of its changing results, for a socket."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import TypeVar

from handover.store import Memory, Store

Value = TypeVar("Value")


async def changing(
    store: Store,
    read: Callable[[Memory], Value],
    *topics: str,
    every: float = 3,
    rest: Callable[[Value], float] = lambda _: 0,
) -> AsyncGenerator[Value, None]:
    """Yield what `read` gives now, and whenever it differs after one of the topics was touched.

    `rest` gives the seconds to let pass after a read, in which many changes then cause one read.
    """
    woken = asyncio.Event()

    async def listen(topic: str) -> None:
        async with aclosing(store.pubsub.watch(topic, every=every)) as changes:
            async for _ in changes:
                woken.set()

    listeners = [asyncio.create_task(listen(topic)) for topic in topics]
    try:
        last: list[Value] = []
        while await woken.wait():
            woken.clear()
            if [value := await store.read(read)] != last:
                last = [value]
                yield value
            await asyncio.sleep(rest(value))
    finally:
        for listener in listeners:
            listener.cancel()
        await asyncio.gather(*listeners, return_exceptions=True)
