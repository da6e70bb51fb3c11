"""Briefs for those who read them: the system of record is asked outside any transaction, and seldom."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from datetime import datetime, timedelta

from handover.brief.builder import write_brief
from handover.brief.lines import Brief
from handover.brief.sources import Source, open_source
from handover.store import Memory, Store
from memory.identity.scopes import CustomerScope, Operator, Scope
from memory.identity.visits import Visit
from memory.kit.errors import NotFound
from memory.kit.ids import ConversationId
from memory.records.records import Record, RecordsDown, SystemOfRecord

RECORDS_FRESH_FOR = timedelta(seconds=30)
LOOK_AGAIN_SECONDS = 15


@dataclass(frozen=True)
class _Fetched:
    cause: tuple[Scope, list[str]]
    """Whose records they are, and how their actions stood. When either changes, so may the records."""
    records: list[Record] | None
    at: datetime


class Briefs:
    def __init__(self, store: Store, records: SystemOfRecord) -> None:
        self._store = store
        self._records = records

    async def read(self, by: Operator, conversation: ConversationId) -> Brief:
        return (await self._read(by, conversation, None))[0]

    async def watch(self, by: Operator, conversation: ConversationId) -> AsyncGenerator[Brief, None]:
        """Yield the brief now, and again whenever it differs."""
        last, fetched = None, None
        async with aclosing(self._store.pubsub.watch(conversation, every=LOOK_AGAIN_SECONDS)) as changes:
            async for _ in changes:
                brief, fetched = await self._read(by, conversation, fetched)
                if brief != last:
                    yield (last := brief)

    async def source(self, by: Operator, conversation: ConversationId, source: str) -> Source:
        visit = await self._store.read(lambda memory: _handed_over(memory, by, conversation))
        records = await self._fetch(visit.scope) if source.startswith("record:") else []
        return await self._store.read(lambda m: open_source(m, records, by, m.visits.again(visit), source))

    async def _read(self, by: Operator, conversation: ConversationId, known: _Fetched | None) -> tuple[Brief, _Fetched]:
        def write(memory: Memory) -> Brief | tuple[Scope, list[str]]:
            """Return the brief, or else what the records must be fetched for."""
            visit = _handed_over(memory, by, conversation)
            cause = (visit.scope, [str(action.status) for action in memory.actions.all(visit.scope)])
            if known is None or known.cause != cause or not (handover := memory.queue.of(visit)):
                return cause
            return write_brief(memory, visit, handover, known.records)

        if known and known.at + RECORDS_FRESH_FOR < self._store.clock.now():
            known = None
        while not isinstance(found := await self._store.read(write), Brief):
            known = _Fetched(found, await self._fetch(found[0]), self._store.clock.now())
        assert known is not None
        return found, known

    async def _fetch(self, scope: Scope) -> list[Record] | None:
        try:
            return await asyncio.to_thread(self._records.of, scope) if isinstance(scope, CustomerScope) else []
        except RecordsDown:
            return None


def _handed_over(memory: Memory, by: Operator, conversation: ConversationId) -> Visit:
    visit = memory.visits.get(by, conversation)
    if memory.queue.of(visit) is None:
        raise NotFound("This conversation was not handed over.")
    return visit
