"""Uses the pause at the end of a turn to prepare its answer. Nothing is said or stored until the turn has ended."""

import asyncio
from collections.abc import Callable
from functools import partial

from pipecat.frames.frames import Frame
from pipecat.processors.frame_processor import FrameDirection

from channels.port import ConversationHandle
from channels.voice.pipeline.frames import TurnPaused, TurnResumed, TurnStarted
from channels.voice.pipeline.processor import Processor
from channels.voice.speech.pace import Pace
from channels.voice.speech.prefetch import Prefetching
from channels.voice.speech.text_normalisation import sentences
from channels.voice_port import PhoneAssistant
from memory.conversations.events import Hearing


class SpeculationProcessor(Processor):
    def __init__(
        self, assistant: PhoneAssistant, line: ConversationHandle, voice: Prefetching | None, pace: Callable[[], Pace]
    ) -> None:
        """A hosted voice is not given, since it must not be sent words that may never be said."""
        super().__init__(queued=False)
        self._assistant, self._line, self._voice, self._pace = assistant, line, voice, pace
        self._preparing: asyncio.Task[None] | None = None

    async def handle(self, frame: Frame, direction: FrameDirection) -> None:
        if not isinstance(frame, TurnPaused | TurnResumed):
            await self.push_frame(frame, direction)
        if isinstance(frame, TurnStarted | TurnPaused | TurnResumed):
            await self.stop(self._preparing)
        if isinstance(frame, TurnPaused):
            self._preparing = self.spawn(partial(self._prepare, frame))

    async def _prepare(self, turn: TurnPaused) -> None:
        """What is made lasts until the caller is heard again."""
        with self._assistant.speculating(self._line, turn.text, Hearing(turn.confidence, turn.continues)) as likely:
            reply = await likely if likely else None
            if self._voice and (first := next(iter(sentences(reply or "")), None)):
                await self._voice.hold_ready(first.spoken, self._pace().speed)
            await asyncio.Future()
