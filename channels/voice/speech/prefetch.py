"""Has the first sound of a likely reply ready before that reply is known."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass

from channels.voice.speech.interfaces import Voice


@dataclass(frozen=True)
class _Begun:
    sentence: str
    speed: float
    first: asyncio.Future[bytes]
    rest: AsyncGenerator[bytes, None]


class Prefetching:
    """A voice that plays what it has begun only if it is then asked for that very sentence."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._begun: _Begun | None = None

    async def hold_ready(self, sentence: str, speed: float) -> None:
        """Keep the sentence's first sound until this is cancelled."""
        rest = self._voice.stream(sentence, speed, True)
        self._begun = begun = _Begun(sentence, speed, asyncio.ensure_future(anext(rest, b"")), rest)
        try:
            await asyncio.Future()
        finally:
            if self._begun is begun:
                self._begun = None
                begun.first.cancel()
                await asyncio.gather(begun.first, return_exceptions=True)
                await rest.aclose()

    async def stream(self, sentence: str, speed: float, awaited: bool) -> AsyncGenerator[bytes, None]:
        begun = self._begun
        if begun and (begun.sentence, begun.speed) == (sentence, speed):
            self._begun = None
        else:
            begun = None
        async with aclosing(begun.rest if begun else self._voice.stream(sentence, speed, awaited)) as sound:
            if begun:
                yield await begun.first
            async for piece in sound:
                yield piece
