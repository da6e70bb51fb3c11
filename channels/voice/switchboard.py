"""Admits calls up to a limit, and holds an answered call's place until its media stream arrives."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from channels.port import Arrival, Assistant, Line
from channels.voice.options import VoiceOptions
from memory.errors import Conflict, Refused, TooMany

_CALLS_REMEMBERED = 10_000


@dataclass(frozen=True)
class _Answered:
    line: Line
    expiry: asyncio.Task[None]
    token: str = field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)


class Switchboard:
    def __init__(self, assistant: Assistant, options: VoiceOptions) -> None:
        self._assistant, self._options = assistant, options
        self._live = 0
        self._answered: dict[tuple[str, str], _Answered] = {}
        self._spent: OrderedDict[tuple[str, str], None] = OrderedDict()
        self._answering = asyncio.Lock()

    @asynccontextmanager
    async def direct(self, arrival: Arrival) -> AsyncIterator[Line]:
        """Take a place for a call whose socket is already open."""
        async with self._place():
            yield await self._assistant.open(arrival)

    async def answer(self, call_id: str, arrival: Arrival) -> str:
        """Take a place and return the token that claims it. Asking again for the same call gives the same token."""
        key = (arrival.tenant, call_id)
        async with self._answering:
            if key in self._spent:
                raise Conflict("This call has already been connected, or has expired.")
            if key not in self._answered:
                # The arrival carries no key. A signed webhook never expires, and with one, a copy that is replayed
                # after a restart would be given the first caller's conversation.
                async with self.direct(arrival) as line:
                    self._answered[key] = _Answered(line, asyncio.create_task(self._expire(key)))
            return self._answered[key].token

    @asynccontextmanager
    async def claim(self, tenant: str, call_id: str, token: str) -> AsyncIterator[Line]:
        key = (tenant, call_id)
        answered = self._answered.get(key)
        if not answered or not secrets.compare_digest(answered.token.encode(), token.encode()):
            raise Refused("The stream token is wrong, expired or already used, or belongs to another call.")
        self._spend(key).expiry.cancel()
        async with self._place():
            yield answered.line

    async def close(self) -> None:
        for answered in [self._spend(key) for key in list(self._answered)]:
            answered.expiry.cancel()
            await self._assistant.end(answered.line)

    @asynccontextmanager
    async def _place(self) -> AsyncIterator[None]:
        if self._live + len(self._answered) >= self._options.max_calls:
            raise TooMany(self._options.prompts.busy)
        self._live += 1
        try:
            yield
        finally:
            self._live -= 1

    async def _expire(self, key: tuple[str, str]) -> None:
        await asyncio.sleep(self._options.connect_seconds)
        await self._assistant.end(self._spend(key).line)

    def _spend(self, key: tuple[str, str]) -> _Answered:
        self._spent[key] = None
        if len(self._spent) > _CALLS_REMEMBERED:
            self._spent.popitem(last=False)
        return self._answered.pop(key)
