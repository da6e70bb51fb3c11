"""Turns the caller's audio into turns of text."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from pipecat.frames.frames import (
    Frame,
    InputAudioRawFrame,
    VADUserStartedSpeakingFrame,
    VADUserStoppedSpeakingFrame,
)
from pipecat.processors.frame_processor import FrameDirection

from channels.voice.frames import Means, TurnEnded, TurnStarted
from channels.voice.speech import Recogniser
from channels.voice.speech.activity import START_SECONDS, STOP_SECONDS
from channels.voice.stage import Stage
from channels.voice.transcripts import as_typed, is_hesitation, patience
from memory.conversations.events import Expecting

_LEAD_IN_SECONDS = START_SECONDS + 0.4
# Whisper takes 30 seconds at most, so a long turn is recognised in pieces, parted at a pause where there is one.
_PIECE_SECONDS, _LONGEST_PIECE_SECONDS = 12, 27
_MAX_PIECES = 5
_SHORTEST_MISSED_SECONDS = 0.5


class Listener(Stage):
    """Recognition starts at each pause and runs while the pause is waited out. If the caller goes on, that reading is
    thrown away and the turn is read again as a whole, so digits in groups and sentences in halves arrive in one piece.
    """

    def __init__(self, recogniser: Recogniser, rate: int, expecting: Callable[[], Expecting]) -> None:
        super().__init__()
        self._recogniser = recogniser
        self._rate = rate
        self._expecting = expecting
        self._lead_in = bytearray()
        self._audio = bytearray()
        self._pieces: list[str] = []
        self._in_turn = False
        self._speaking = False
        self._voiced = 0.0
        self._silent = 0.0
        self._more_silence = asyncio.Event()
        self._closing: asyncio.Task[None] | None = None

    async def handle(self, frame: Frame, direction: FrameDirection) -> None:
        match frame:
            case InputAudioRawFrame():
                await self._take(frame.audio)
            case VADUserStartedSpeakingFrame():
                await self._voice_started()
            case VADUserStoppedSpeakingFrame():
                await self._voice_stopped()
            case _:
                await self.push_frame(frame, direction)

    async def _take(self, audio: bytes) -> None:
        if not self._speaking:
            self._lead_in += audio
            del self._lead_in[: -2 * int(_LEAD_IN_SECONDS * self._rate)]
            self._silent += self._seconds(audio)
            self._more_silence.set()
            return
        self._audio += audio
        self._voiced += self._seconds(audio)
        if self._seconds(self._audio) >= _LONGEST_PIECE_SECONDS:
            await self._settle_piece()

    async def _voice_started(self) -> None:
        await self.stop(self._closing)
        self._speaking = True
        self._audio += self._lead_in
        self._lead_in.clear()
        if not self._in_turn:
            self._in_turn = True
            await self.push_frame(TurnStarted(Means.VOICE))

    async def _voice_stopped(self) -> None:
        if self._seconds(self._audio) >= _PIECE_SECONDS:
            await self._settle_piece()
        self._speaking = False
        self._silent = STOP_SECONDS
        self._closing = self.spawn(self._close_turn)

    async def _settle_piece(self) -> None:
        self._pieces.append(await self._read_audio())
        self._audio.clear()
        if len(self._pieces) >= _MAX_PIECES:
            await self._end_turn(as_typed(" ".join(self._pieces).strip(), self._expecting()))
            self._in_turn = True
            await self.push_frame(TurnStarted(Means.VOICE))

    async def _close_turn(self) -> None:
        text = as_typed(" ".join([*self._pieces, await self._read_audio()]).strip(), self._expecting())
        wait = patience(text, self._expecting())
        # Silence is counted in audio, so that a late packet is not taken for a pause. Some lines send none when quiet.
        with suppress(TimeoutError):
            async with asyncio.timeout(wait + 0.5):
                while self._silent < wait:
                    self._more_silence.clear()
                    await self._more_silence.wait()
        await self._end_turn(text)

    async def _read_audio(self) -> str:
        if not self._audio:
            return ""
        return await self._recogniser.transcribe(bytes(self._audio), self._rate, self._expecting())

    async def _end_turn(self, text: str) -> None:
        missed = not text and self._voiced >= _SHORTEST_MISSED_SECONDS
        self._audio.clear()
        self._pieces.clear()
        self._in_turn = False
        self._voiced = 0
        await self.push_frame(TurnEnded(Means.VOICE, "" if is_hesitation(text) else text, missed))

    def _seconds(self, audio: bytes | bytearray) -> float:
        return len(audio) / 2 / self._rate
