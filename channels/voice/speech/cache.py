"""Keeps the sound of words that are the same for every caller.

Only fixed sentences and fixed openings are kept, so no audio about a customer outlives its call.
"""

import asyncio
import hashlib
import secrets
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path

from channels.voice.speech.cpu_scheduler import Priority
from channels.voice.speech.interfaces import Synthesiser

_MAX_BYTES = 8 * 2**20


class FixedAudio:
    """What was last used stays in memory. With a folder that is this voice's own, all of it outlives a restart."""

    def __init__(self, synthesiser: Synthesiser, folder: Path | None = None) -> None:
        self._synthesiser, self._folder = synthesiser, folder
        self._kept: OrderedDict[tuple[str, int, float], bytes] = OrderedDict()

    async def synthesise(
        self, text: str, rate: int, speed: float = 1, priority: Priority = Priority.ANSWERING
    ) -> bytes:
        if (audio := await self.kept(text, rate, speed)) is None:
            audio = await self._synthesiser.synthesise(text, rate, speed, priority)
            await self.keep(text, rate, speed, audio)
        return audio

    async def kept(self, text: str, rate: int, speed: float) -> bytes | None:
        key = (text, rate, speed)
        if key not in self._kept and self._folder:
            with suppress(OSError):
                self._remember(key, await asyncio.to_thread((self._folder / _file_name(*key)).read_bytes))
        if key in self._kept:
            self._kept.move_to_end(key)
        return self._kept.get(key)

    async def keep(self, text: str, rate: int, speed: float, audio: bytes) -> None:
        self._remember((text, rate, speed), audio)
        if self._folder:
            await asyncio.to_thread(_save, self._folder / _file_name(text, rate, speed), audio)

    def _remember(self, key: tuple[str, int, float], audio: bytes) -> None:
        self._kept[key] = audio
        while sum(map(len, self._kept.values())) > _MAX_BYTES:
            self._kept.popitem(last=False)


def _file_name(text: str, rate: int, speed: float) -> str:
    return hashlib.sha256(f"{rate} {speed:g} {text}".encode()).hexdigest()[:32] + ".pcm"


def _save(path: Path, audio: bytes) -> None:
    # A cache that cannot be written costs time, and must not cost a call.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{secrets.token_hex(4)}")
        draft.write_bytes(audio)
        draft.replace(path)
