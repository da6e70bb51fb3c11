"""Reads a conversation's log as it grows."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import TypeVar

from memory.conversations.events import Event, Kind
from memory.identity.visits import Visit
from memory.kit.ids import ConversationId
from memory.store import Memory, Store

Unit = TypeVar("Unit", bound=Memory)

QUIET_SECONDS = 120


async def follow(
    store: Store[Unit], conversation: ConversationId, admit: Callable[[Unit], Visit], after: int
) -> AsyncGenerator[Event, None]:
    """Yield each event numbered above `after`, until the conversation ends. `admit` checks the reader's right."""

    def read(memory: Unit) -> tuple[bool, list[Event]]:
        visit = admit(memory)
        return visit.ended_at is not None, memory.log.events(visit, after)

    async with aclosing(store.pubsub.watch(conversation, every=QUIET_SECONDS)) as changes:
        async for news in changes:
            if news and [event.seq for event in news] == list(range(after + 1, after + 1 + len(news))):
                ended, events = any(event.kind is Kind.ENDED for event in news), news
            else:
                ended, events = await store.read(read)
            for event in events:
                after = event.seq
                yield event
            if ended:
                return
