"""Reads a call's turns with a recogniser that takes whole recordings."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from channels.voice.speech.interfaces import Recogniser
from channels.voice.transcripts import CONVERSING, Transcript
from memory.conversations.events import Expecting

# Whisper takes 30 seconds at most, so a long turn is recognised in pieces, parted at a pause where there is one.
_PIECE_SECONDS, _LONGEST_PIECE_SECONDS = 12, 27
# Less than this is quick to read again, and is heard better with what follows it.
_SHORTEST_SETTLED_SECONDS = 2


@dataclass
class _Piece:
    audio: bytearray
    transcript: Transcript | None = None


class BatchReader:
    """When the caller goes on, their words are read again with the new ones, so that digits in groups and sentences in
    halves arrive in one piece. Whole sentences are settled meanwhile, so a long turn's end waits only for its last.
    """

    def __init__(
        self, recogniser: Recogniser, rate: int, is_whole: Callable[[Transcript], bool] = lambda _: False
    ) -> None:
        self._recogniser, self._rate, self._is_whole = recogniser, rate, is_whole
        self._pieces: list[_Piece] = []
        self._paused = self._is_dictation = False
        self._settling: asyncio.Task[None] | None = None

    async def add(self, audio: bytes) -> None:
        limit = _PIECE_SECONDS if self._paused else _LONGEST_PIECE_SECONDS
        last = self._pieces[-1] if self._pieces else None
        if last is None or self._seconds(last.audio) >= limit or (last.transcript and self._settles(last)):
            self._pieces.append(_Piece(bytearray()))
        self._paused = False
        self._pieces[-1].audio += audio
        self._pieces[-1].transcript = None

    async def read(self, expecting: Expecting) -> Transcript:
        self._paused, self._is_dictation = True, expecting not in CONVERSING
        self._stop_settling()
        while piece := next((piece for piece in self._pieces if piece.transcript is None), None):
            if self._is_dictation or self._seconds(piece.audio) < _SHORTEST_SETTLED_SECONDS:
                await self._read(piece, expecting)
            else:
                # This outlives the pause, since its words may be kept.
                self._settling = asyncio.create_task(self._read(piece, expecting))
                await asyncio.shield(self._settling)
        return joined([piece.transcript for piece in self._pieces if piece.transcript])

    def clear(self) -> None:
        self._stop_settling()
        self._pieces = []

    def _stop_settling(self) -> None:
        if self._settling and not self._settling.cancel() and not self._settling.cancelled():
            # A failure is of no more interest, and unless it is fetched asyncio logs it with its message.
            self._settling.exception()
        self._settling = None

    async def _read(self, piece: _Piece, expecting: Expecting) -> None:
        read = _Piece(piece.audio.copy())
        read.transcript = await self._recogniser.transcribe(bytes(read.audio), self._rate, expecting)
        if len(piece.audio) == len(read.audio):
            piece.transcript = read.transcript
        elif self._settles(read):
            del piece.audio[: len(read.audio)]
            self._pieces.insert(next(place for place, one in enumerate(self._pieces) if one is piece), read)

    def _settles(self, piece: _Piece) -> bool:
        is_long = self._seconds(piece.audio) >= _SHORTEST_SETTLED_SECONDS and not self._is_dictation
        return is_long and piece.transcript is not None and self._is_whole(piece.transcript)

    def _seconds(self, audio: bytearray) -> float:
        return len(audio) / 2 / self._rate


def joined(parts: list[Transcript]) -> Transcript:
    worded = [part for part in parts if part.text]
    text = ""
    for part in worded:
        # A piece that was read by itself ends in a full stop, even where the sentence goes on.
        text = f"{text.removesuffix('.') if part.text[0].islower() else text} {part.text}"
    return Transcript(text.lstrip(), min((part.confidence for part in worded), default=1.0))
