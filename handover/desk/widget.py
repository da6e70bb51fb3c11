"""The customer's side of the desk, which the chat channel serves."""

import asyncio
from collections.abc import AsyncGenerator, Collection
from contextlib import aclosing, suppress
from dataclasses import dataclass
from datetime import datetime

from handover.desk.live_queries import changing
from handover.desk.typing_and_receipts import set_away, typing_topic
from handover.queue.queue import Handover, queue_topic
from handover.store import Memory, Store
from memory.conversations.attachments.uploads import Upload
from memory.conversations.events import Author, Event
from memory.identity.visits import Visit
from memory.kit.errors import Unavailable
from memory.kit.ids import MessageId


@dataclass(frozen=True)
class Standing:
    waiting: bool = False
    left_message: bool = False
    place: int | None = None
    typing: bool = False


class WidgetSide:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def watch(self, ticket: str) -> AsyncGenerator[Standing, None]:
        """For as long as this runs, the customer counts as being there."""

        def read(memory: Memory) -> tuple[Standing, datetime | None]:
            visit = memory.visits.with_ticket(ticket)
            handover = memory.queue.current(visit)
            return (_standing(memory, visit, handover), handover.away_since) if handover else (Standing(), None)

        visit = await self._store.read(lambda memory: memory.visits.with_ticket(ticket))
        topics, shown = (queue_topic(visit.scope), typing_topic(visit.conversation)), None
        try:
            async with aclosing(changing(self._store, read, *topics, every=5, rest=lambda r: _by_place(r[0]))) as reads:
                async for standing, away_since in reads:
                    if away_since:
                        await self._store.write(lambda memory: set_away(memory, visit, away=False))
                    if standing != shown:
                        yield (shown := standing)
        finally:
            with suppress(Unavailable):
                await asyncio.shield(self._store.write(lambda memory: set_away(memory, visit, away=True)))

    async def typing(self, ticket: str, *, on: bool) -> None:
        def write(memory: Memory) -> None:
            if (visit := memory.visits.with_ticket(ticket)).held_by:
                memory.typing.set(visit, Author.CUSTOMER, on=on)

        await self._store.write(write)

    async def seen(self, ticket: str, messages: Collection[MessageId]) -> None:
        def write(memory: Memory) -> None:
            visit = memory.visits.with_ticket(ticket)
            for message in messages:
                memory.follow_ups.seen(visit, message)

        await self._store.write(write)

    async def attach(self, ticket: str, upload: Upload, key: str) -> Event:
        def write(memory: Memory) -> Event:
            visit = memory.visits.with_ticket(ticket)
            if visit.held_by:
                memory.queue.touch(visit)
            return memory.attachments.add(visit, upload, key)

        return await self._store.write(write)

    async def file(self, ticket: str, seq: int) -> Upload:
        return await self._store.read(lambda memory: memory.attachments.open(memory.visits.with_ticket(ticket), seq))

    async def awaits_rating(self, ticket: str) -> bool:
        rating = await self._store.read(lambda memory: memory.ratings.of(memory.visits.with_ticket(ticket)))
        return rating is not None and rating.score is None

    async def rate(self, ticket: str, score: int, comment: str) -> None:
        await self._store.write(lambda m: m.ratings.answer(m.visits.with_ticket(ticket), score, comment))


def _standing(memory: Memory, visit: Visit, handover: Handover) -> Standing:
    if handover.in_queue and handover.is_message:
        return Standing(waiting=True, left_message=True)
    if handover.in_queue:
        prospect = memory.queue.prospect(visit)
        return Standing(waiting=True, place=None if prospect.nobody_there else prospect.place)
    return Standing(waiting=not visit.held_by, typing=memory.typing.holds(visit.conversation, Author.REP))


def _by_place(standing: Standing) -> float:
    """Each change of the queue wakes all who wait in it, and those far back can hear of it later."""
    return min(10, (standing.place or 0) / 5)
