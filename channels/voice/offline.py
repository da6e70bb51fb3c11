"""Plays a recording down a telephone line to a call's speech recognition, with no socket and no clock."""

import audioop
from dataclasses import dataclass

from pipecat.frames.frames import ErrorFrame, Frame, InputAudioRawFrame
from pipecat.processors.frame_processor import FrameDirection

from channels.voice.pipeline.frames import TurnEnded
from channels.voice.pipeline.stt import SttProcessor
from channels.voice.speech import Speech
from channels.voice.speech.interfaces import SpeechFailed
from channels.voice.speech.pace import Pace
from memory.conversations.events import Expecting

RATE = 8000
_PACKET = 2 * RATE * 32 // 1000
_SECONDS_BEFORE, _MOST_SECONDS_AFTER = 0.5, 4


@dataclass(frozen=True)
class Ending:
    turn: TurnEnded
    at: float
    """The seconds of the recording that had been played."""


async def play(
    speech: Speech, audio: bytes, expecting: Expecting, *, is_consent: bool = False, only_first: bool = False
) -> list[Ending]:
    """Return the turns that had words. The audio, at `RATE`, goes through the carrier's mu-law.

    It stands still while a model runs, so a pause ends a turn as soon as it could on the fastest machine.
    """
    ear = _Ear(speech, RATE, lambda: expecting, lambda: Pace.USUAL, awaits_consent=lambda: is_consent, is_live=False)
    spoken = bytes(int(2 * RATE * _SECONDS_BEFORE)) + audioop.ulaw2lin(audioop.lin2ulaw(audio, 2), 2)
    line, endings = spoken + bytes(2 * RATE * _MOST_SECONDS_AFTER), list[Ending]()
    try:
        for start in range(0, len(line), _PACKET):
            await ear.handle(InputAudioRawFrame(line[start : start + _PACKET], RATE, 1), FrameDirection.DOWNSTREAM)
            await ear.caught_up()
            for frame in ear.take():
                if isinstance(frame, ErrorFrame):
                    raise frame.exception or SpeechFailed(frame.error)
                if isinstance(frame, TurnEnded) and frame.text:
                    endings.append(Ending(frame, (start + _PACKET) / 2 / RATE - _SECONDS_BEFORE))
            if endings and (only_first or (start >= len(spoken) and not ear.in_turn)):
                break
    finally:
        await ear.cleanup()
    return endings


class _Ear(SttProcessor):
    """An STT processor with nothing after it."""

    _pushed: tuple[Frame, ...] = ()

    async def push_frame(self, frame: Frame, direction: FrameDirection = FrameDirection.DOWNSTREAM) -> None:
        self._pushed += (frame,)

    def take(self) -> tuple[Frame, ...]:
        pushed, self._pushed = self._pushed, ()
        return pushed
